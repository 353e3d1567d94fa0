"""House edges, and what each change of a rule does to one."""

from dataclasses import replace

from tables.engine.rules import Rules
from tables.engine.variations import differences
from tables.strategy.charts import chart_for, known_edge


def edge_for(rules: Rules) -> float:
    """The house edge. If the rules are new, the calling thread waits for the solver."""
    known = known_edge(rules)
    return chart_for(rules).house_edge if known is None else known


def edge_changes(base: Rules, rules: Rules) -> dict[str, float]:
    """What each rule that differs from `base` adds to the edge. Made in turn, they add up."""
    effects = {}
    for name in differences(rules, base):
        changed = replace(base, **{name: getattr(rules, name)})
        effects[name] = edge_for(changed) - edge_for(base)
        base = changed
    return effects

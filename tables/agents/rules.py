"""The rules that the environment and the judge take."""

from tables.engine.rules import Rules
from tables.engine.shorthand import parse_rules


def checked_rules(rules: Rules | str) -> Rules:
    """Valid rules, from a `Rules`, a name or counters' shorthand."""
    if not isinstance(rules, Rules | str):
        raise TypeError(f'rules is a Rules, or text such as "strip" or "6D H17", not {rules!r}.')
    return parse_rules(rules).rules if isinstance(rules, str) else rules.checked()

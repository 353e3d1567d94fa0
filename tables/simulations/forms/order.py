"""The form for a new run. The rules have their own, beside it."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from hashlib import sha256
from typing import Any

from django import forms

from tables.coach.count_range import CountScale
from tables.coach.count_text import with_side_count
from tables.coach.own_system import NO_EDITS, IndexEdits
from tables.coach.ramps import Ramp
from tables.coach.systems import HI_LO, CountSystem, Rounding
from tables.engine.errors import RefusalError
from tables.engine.parsing import parse_penetration, plain
from tables.engine.rules import MAX_BOXES, STRIP, Rules, ShufflePoint
from tables.simulations.forms.counting import (
    NO_COUNTER,
    SYSTEM_FIELDS,
    Counter,
    read_count,
    typed_count,
    written_for,
)
from tables.simulations.forms.fields import (
    MOST_DOLLARS,
    MenuField,
    NumberField,
    TypedField,
    refused_at,
)
from tables.simulations.forms.stakes import StakesForm
from tables.simulations.order import Method, Order
from tables.simulations.queue import MOST_ROUNDS
from tables.simulator import wording
from tables.simulator.plan import (
    ALL_DEVIATIONS,
    MOST_OTHER_PLAYERS,
    Martingale,
    Plan,
    parse_deviations,
)
from tables.simulator.running import new_seed
from tables.simulator.trips import USUAL_PACE
from tables.strategy.system_forms import OWN_TAGS, TAGS_HELP, count_menu

USUAL_UNIT, USUAL_BANKROLL_UNITS = 10, 100
# The fields that only a counter's plan reads.
COUNT_FIELDS = ("count", "tags", "aces", "rounding", "deviations", *SYSTEM_FIELDS)
USUAL_DEVIATIONS = (0, 5, 10, 18, 20, ALL_DEVIATIONS)
USUAL = {
    "hours": "10",
    "pace": str(USUAL_PACE),
    "boxes": "1",
    "rounding": Rounding.FLOOR.value,
    "others": "0",
    "risk": "5",
    "confidence": "90",
    "spread": "1-12",
    "rounds": "100,000,000",
}
# The fields in each of the page's folds.
BETTING_FIELDS = ("method", "boxes", *COUNT_FIELDS)
TABLE_FIELDS = ("minimum", "limit", "dealt", "others", "pace")
RISK_FIELDS = ("risk", "goal", "confidence", "spread", "rounds", "seed")


def limit_texts(rules: Rules) -> dict[str, str]:
    """What the fields for the table's limits hold for some rules."""
    return {"minimum": f"{rules.min_bet:,}", "limit": f"{rules.max_bet:,}" if rules.max_bet else ""}


def _deviation_choice(how_many: int) -> tuple[int, str]:
    """A line of the menu of deviations."""
    return how_many, {0: "None", ALL_DEVIATIONS: "All"}.get(how_many, f"The top {how_many}")


def _usual_word(name: str, text: str) -> str:
    """A field's text as the form itself writes it, where it can be read."""
    with suppress(RefusalError):
        match name:
            case "deviations":
                return str(parse_deviations(text))
            case "dealt":
                return str(parse_penetration(text))
            case "method" | "rounding":
                return plain(text).lower()
    return text


class OrderForm(StakesForm):
    """Everything but the rules. A field that is not sent has its usual value, or the reader's."""

    method = forms.ChoiceField(choices=[(method.value, method.value) for method in Method])
    boxes = forms.TypedChoiceField(
        label="Boxes",
        choices=[(n, n) for n in range(1, MAX_BOXES + 1)],
        coerce=int,
        help_text="Hands that you play at once, each with the whole bet.",
        error_messages={"invalid_choice": f"Play 1 to {MAX_BOXES} boxes."},
    )
    count = MenuField(str, widget=forms.Select({"autocomplete": "off"}))
    tags = TypedField(
        "Your tags",
        str,
        required=False,
        help_text=TAGS_HELP,
    )
    aces = forms.BooleanField(label="Keep a side count of aces for betting", required=False)
    rounding = forms.ChoiceField(choices=[(each.value, each.label) for each in Rounding])
    ramp = TypedField(
        "Bet ramp",
        str,
        required=False,
        help_text="Counts with bets, as 1:1, 2:4 or 1:$25, 2:$100. Or 1,2,4,8, or 1-12. "
        "2:3x2 is two boxes of 3 units from +2.",
    )
    deviations = MenuField(parse_deviations, help_text="A counter always insures by the index.")
    indices = TypedField(
        "Edited indices",
        IndexEdits.parse,
        required=False,
        help_text="Such as hard-16-10-stand:1, hard-12-4-stand:off. Blank uses the computed ones.",
    )
    # The count that the page's ramp and indices were meant for.
    written_for = forms.CharField(required=False, widget=forms.HiddenInput({"autocomplete": "off"}))
    others = forms.TypedChoiceField(
        label="Other players",
        choices=[(n, n or "None") for n in range(MOST_OTHER_PLAYERS + 1)],
        coerce=int,
    )
    dealt = TypedField(
        "Penetration, %",
        parse_penetration,
        required=False,
        help_text="The part that is dealt, such as 75 or 5/6. Blank shuffles as the rules say.",
    )
    rounds = NumberField(
        "Rounds to deal", 1000, MOST_ROUNDS, help_text="More give a finer estimate."
    )
    seed = NumberField(
        "Seed", 0, 10**15, required=False, help_text="The same seed deals the same cards."
    )

    plan: Plan

    def __init__(
        self,
        data: Mapping[str, Any],
        rules: Rules = STRIP,
        typed: Collection[str] = (),
        counter: Counter = NO_COUNTER,
    ) -> None:
        """Bind to what was sent. A counter's form opens on counting, as a link about it does.

        `typed` names the variations that were given in shorthand.
        """
        self._rules, self._typed = rules, set(typed)
        names = [name for name in OrderForm.base_fields if name in data]
        sent = {name: _usual_word(name, data[name]) for name in names}
        method = Method.COUNT if counter.counts or sent.keys() & COUNT_FIELDS else Method.FLAT
        unit = min(max(USUAL_UNIT, rules.min_bet), rules.max_bet or MOST_DOLLARS)
        money = {"unit": f"{unit:,}", "bankroll": f"{unit * USUAL_BANKROLL_UNITS:,}"}
        texts = USUAL | money | limit_texts(rules) | {"method": method.value} | sent
        texts |= typed_count(sent, next(iter(counter.counts), HI_LO))
        self.system: CountSystem | None = None
        with suppress(RefusalError):
            self.system = read_count(texts)
        # What the ramp and the indices are for this count, until they are typed over.
        self.own_texts = counter.texts(rules, self.system or HI_LO)
        self._left_behind = ""
        texts = self._for_this_count(self.own_texts | texts, data)
        # Whoever has edited an index means to use it, however little it gains.
        texts.setdefault("deviations", str(ALL_DEVIATIONS if texts["indices"] else 0))
        super().__init__(texts)
        self._fill_menus(counter)
        self.name_count(self.system or HI_LO)

    def _for_this_count(self, texts: dict[str, str], data: Mapping[str, Any]) -> dict[str, str]:
        """Replace what a page with no script still showed of another count, unless it was typed."""
        earlier = texts.get("written_for", "")
        if self.system:
            texts["written_for"] = written_for(self.system, self._rules.decks)
        if earlier and earlier != texts["written_for"]:
            self._left_behind = earlier
            shown = data.get("opened_on", "").split()
            texts |= {n: self.own_texts[n] for n in SYSTEM_FIELDS if _digest(n, texts) in shown}
        return texts

    @property
    def opened_on(self) -> str:
        """Marks of the ramp and the indices that the page shows, to tell which are typed over."""
        return " ".join(_digest(name, self.data) for name in SYSTEM_FIELDS)

    def _fill_menus(self, counter: Counter) -> None:
        """Offer the tags that the reader has saved, and any number of deviations in a link."""
        offered = set(USUAL_DEVIATIONS)
        with suppress(RefusalError):
            offered.add(parse_deviations(self.data["deviations"]))
        self.fields["deviations"].widget.choices = list(map(_deviation_choice, sorted(offered)))
        shown = self.system and self.system.key
        saved = (each for each in counter.counts if each.key != shown)
        self.fields["count"].widget.choices = count_menu(saved)

    def name_count(self, system: CountSystem) -> None:
        """Have the labels say which count a system is read at."""
        super().name_count(system)
        self.fields["rounding"].label = f"Round the {system.count_name}"
        self.fields["ramp"].label = f"Bet ramp, by the {system.count_name}"

    def clean(self) -> None:
        """Set `plan`, if the fields make sense together."""
        method = self.cleaned_data.get("method")
        # The page hides the fields of other methods, so a slip in one is no reason to refuse.
        for name in COUNT_FIELDS if method != Method.COUNT else ():
            self.errors.pop(name, None)
        playing = self._counting() if method == Method.COUNT else {}
        if not self.errors:
            self._check_against_typed_rules()
        if not self.errors:
            self.check_stakes()
        if self.errors:
            return
        if not playing:
            playing = self._flat_or_martingale()
        if not self.errors:
            self._set_plan(playing)

    def _counting(self) -> dict[str, Any]:
        """The arguments of a counter's plan. They are whole if the form gains no error."""
        chosen, count, ramp, scale = self.cleaned_data, None, None, None
        with refused_at(self, "tags" if self.data["count"] == OWN_TAGS else "count"):
            count = read_count(self.data)
            scale = CountScale.of(count, self._rules.decks)
        if count and scale:
            with refused_at(self, "aces"):
                count = with_side_count(count) if chosen["aces"] else count
            with refused_at(self, "ramp"):
                text, boxes = chosen["ramp"] or self.own_texts["ramp"], chosen.get("boxes", 1)
                ramp = Ramp.typed(text, unit=chosen.get("unit"), scale=scale, boxes=boxes)
                name = "boxes" if boxes == ramp.most_boxes else "ramp"
                self.check_boxes(name, ramp.most_boxes, self._rules, chosen.get("others", 0))
        if self._left_behind:
            self.add_error(
                None,
                f"The count was {self._left_behind}, and is now {self.data['written_for']}. Its "
                "own ramp and indices replace any that you did not type. Check them, and go on.",
            )
        return {
            "betting": ramp,
            "count": count,
            "rounding": Rounding(chosen.get("rounding", Rounding.FLOOR)),
            "sit_out_below": chosen.get("sit_out_below"),
            "deviations": chosen.get("deviations"),
            "edits": chosen.get("indices") or NO_EDITS,
        }

    def _flat_or_martingale(self) -> dict[str, Any]:
        """The arguments of a plan that starts from one unit, which the table must take."""
        chosen = self.cleaned_data
        if missed := self.limit_missed(1, 1):
            side = "below" if missed[0] == "minimum" else "above"
            unit = wording.Units(1).amount(chosen["unit"])
            self.add_error(missed[0], f"Your unit of {unit} is {side} this. Change one of them.")
        boxes = chosen["boxes"]
        self.check_boxes("boxes", boxes, self._rules, chosen["others"])
        if chosen["method"] == Method.MARTINGALE:
            return {"betting": Martingale.within(self.limits, boxes)}
        return {"betting": Ramp.of({0: 1}, {0: boxes})}

    def _set_plan(self, playing: dict[str, Any]) -> None:
        """Put the game and the player together."""
        chosen, rules = self.cleaned_data, self._rules
        with refused_at(self, None):
            if dealt := chosen["dealt"]:
                rules = rules.adjusted(shuffle_point=ShufflePoint.CUT_CARD, penetration=dealt)
            others = chosen["others"]
            self.plan = Plan(rules=rules, other_players=others, limits=self.limits, **playing)

    def _check_against_typed_rules(self) -> None:
        """Refuse a field that would silently overrule what the typed rules say."""
        rules, chosen = self._rules, self.cleaned_data
        cut = rules.penetration if rules.shuffle_point is ShufflePoint.CUT_CARD else None
        names_shuffle = bool(self._typed & {"penetration", "shuffle_point"})
        disagrees = {
            "dealt": names_shuffle and chosen["dealt"] not in (None, cut),
            "minimum": "min_bet" in self._typed and chosen["minimum"] != rules.min_bet,
            "limit": "max_bet" in self._typed and chosen["limit"] != rules.max_bet,
        }
        for name in filter(disagrees.get, disagrees):
            self.add_error(name, "The rules that you typed say otherwise. Change one of them.")

    def stands_out(self, names: Collection[str]) -> bool:
        """Whether any of some fields is wrong or not as usual, and so must not be folded away."""
        usual = {"dealt": "", "goal": ""} | USUAL | limit_texts(self._rules)
        is_unusual = any(self.data.get(n, usual[n]) != usual[n] for n in usual if n in names)
        return is_unusual or any(name in self.errors for name in names)

    def ramp_reading(self) -> str:
        """How a counter's ramp was read and held to the limits, if the form is valid."""
        if not (self.is_valid() and self.plan.count):
            return ""
        plan, units = self.plan, wording.Units(self.cleaned_data["unit"])
        notes = [f"Read as {wording.ramp_in_words(plan, units)}.", wording.ramp_note(plan, units)]
        if not plan.deviations and any("insure" not in edit.key for edit in plan.edits.edits):
            notes.append("With no deviations, an edited index is used only for insurance.")
        return " ".join(filter(None, notes))

    def order(self) -> Order:
        """What a valid form asks for."""
        chosen = self.cleaned_data
        seed = new_seed() if chosen["seed"] is None else chosen["seed"]
        return Order(self.plan, self.trip, chosen["unit"], chosen["rounds"], seed)


def _digest(name: str, texts: Mapping[str, str]) -> str:
    """A short mark of a field with its text."""
    return sha256(f"{name}={texts[name]}".encode(errors="replace")).hexdigest()[:8]

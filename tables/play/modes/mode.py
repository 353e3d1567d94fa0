"""What sets one kind of table apart from another."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Mode:
    """Where a table's cards come from, whose money is staked, and what is recorded and revealed.

    `kinds` are the values of `Table.kind` that play this way, each of at most 10 characters.
    A table that someone opens for themselves gets the first. `badge` marks the table's pages.
    """

    key: str
    name: str
    kinds: tuple[str, ...]
    badge: str = ""
    # A person names each card, where otherwise the fair shuffle chooses it.
    cards_are_typed: bool
    # Each seat gets a bankroll of its own with no ledger, which goes when the seat does.
    money_is_pretend: bool
    # Rounds enter the history, the statistics and the leaderboard.
    is_recorded: bool
    # Each shoe has a page, with its receipt once it is retired.
    shoes_are_public: bool
    # People other than the host may sit down.
    seats_others: bool

    def __post_init__(self) -> None:
        """Refuse a mode whose rounds the audit could not account for."""
        if self.is_recorded == self.money_is_pretend:
            raise ValueError(f"Mode {self.key} must record its rounds or stake pretend money.")
        if self.cards_are_typed and (self.is_recorded or self.shoes_are_public):
            raise ValueError(f"Mode {self.key} has typed cards, which no receipt can vouch for.")

"""Whether a player can meet a table's smallest bet."""

from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import Rules
from tables.models import Player


def check_minimum(rules: Rules, player: Player | None) -> None:
    """Refuse a smallest bet that is more than the player has, or would start again with.

    With no player, as for a visitor or pretend money, the opening amount is what counts.
    """
    currency = rules.currency
    bankroll = player.bankrolls.filter(currency=currency).first() if player else None
    funds = bankroll.balance if bankroll and not bankroll.is_spent else currency.opening
    if rules.min_bet > funds:
        raise RefusalError(
            f"The smallest bet is {currency.amount(rules.min_bet)}, and you would have only "
            f"{currency.amount(funds)} to play with. Choose a smaller one.",
            Cause.NOT_ENOUGH_MONEY,
        )

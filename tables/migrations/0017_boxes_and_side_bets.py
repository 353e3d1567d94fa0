"""Adds a seat's boxes, the counts of a round with side bets, and their kinds of ledger entry."""

from django.db import migrations, models


class Migration(migrations.Migration):
    """A stored bet with no boxes is one plain box, so no row needs to change."""

    dependencies = [
        ("tables", "0016_pending_plays"),
    ]

    operations = [
        migrations.AddField(
            model_name="roundrecord",
            name="card_counts_text",
            field=models.TextField(
                blank=True, editable=False, help_text="Only for a round with side bets."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="boxes_text",
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="extra_seats_text",
            field=models.CharField(
                blank=True, editable=False, help_text="Held for the next round.", max_length=2
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="last_boxes_text",
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AlterField(
            model_name="ledgerentry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("opening", "Opening"),
                    ("bet", "Bet"),
                    ("double", "Double"),
                    ("split", "Split"),
                    ("insurance", "Insurance"),
                    ("side_bet", "Side bets"),
                    ("side_paid", "Side bets' payout"),
                    ("payout", "Payout"),
                    ("refund", "Refund"),
                    ("reversal", "Side bets' payout taken back"),
                    ("restart", "Restart"),
                    ("adjustment", "Adjustment"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="pendingplay",
            name="seat",
            field=models.PositiveSmallIntegerField(help_text="Their own, which names their boxes."),
        ),
        migrations.AlterField(
            model_name="seat",
            name="departure",
            field=models.CharField(
                blank=True,
                choices=[
                    ("left", "You left the table."),
                    ("timed_out", "You lost your seat: time ran out twice in a row."),
                    ("missed_bets", "You lost your seat: you missed three bets in a row."),
                    ("removed", "The host removed you from this table."),
                    ("suspended", "You lost your seat when your account was suspended."),
                    ("deleting", "You lost your seat when your account was about to be deleted."),
                    (
                        "logged_in",
                        "You gave up this guest's seat when you logged in to an account.",
                    ),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="bet",
            field=models.PositiveBigIntegerField(
                default=0, help_text="All placed on the next round."
            ),
        ),
    ]

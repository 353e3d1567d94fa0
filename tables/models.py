"""Where Django looks for the models under the label `tables`. Each is in its feature's folder."""

import tables.accounts.models
import tables.bank.models
import tables.bots.models
import tables.common.models
import tables.history.models.grades
import tables.history.models.plays
import tables.history.models.summaries
import tables.play.chat.models
import tables.play.models.pending
import tables.play.models.rounds
import tables.play.models.shoes
import tables.play.models.sittings
import tables.play.models.tables
import tables.strategy.models  # noqa: F401

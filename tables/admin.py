"""Where Django looks for the admin's pages. Each is in its feature's folder."""

import tables.accounts.admin.players
import tables.accounts.admin.settings
import tables.bank.admin
import tables.history.admin
import tables.home.admin
import tables.play.admin
import tables.play.chat.admin  # noqa: F401

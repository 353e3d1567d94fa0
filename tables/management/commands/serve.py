"""The released name of `serve`, for programs that import it. The site loads its own first."""

from django.utils.module_loading import import_string

Command = import_string("blackjack_site.management.commands.serve.Command")

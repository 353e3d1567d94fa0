"""The admin's name, and its front page."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from tables.admin.base import may
from tables.models import LedgerEntry, Player, Table
from tables.models.site import SiteSettings
from tables.reports.house import house_results, rounds_today

admin.site.site_header = admin.site.site_title = "Blackjack admin"
admin.site.enable_nav_sidebar = False
admin.site.index_title = "The site today"
admin.site.index_template = "admin/front_page.html"


def front_page(request: HttpRequest) -> HttpResponse:
    """Who is here, how much is being played, and how the house has done."""
    site = SiteSettings.current()
    figures = {
        "online": Player.objects.filter(online_until__gt=timezone.now(), is_active=True).count(),
        "open_tables": Table.objects.filter(closed_at=None).count(),
        "rounds_today": rounds_today(),
        "signups_open": site.signups_open,
        "admits_guests": site.admits_guests,
        "guests": Player.objects.filter(is_guest=True).count(),
        "house": house_results() if may(request, "view", LedgerEntry) else [],
    }
    return admin.site.index(request, figures)

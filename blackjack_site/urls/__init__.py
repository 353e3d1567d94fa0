"""Every address on the site, gathered from one module for each part."""

from django.conf import settings
from django.urls import include, path

urlpatterns = [
    path("", include("blackjack_site.urls.play")),
    path("", include("blackjack_site.urls.players")),
    path("", include("blackjack_site.urls.coach")),
    path("", include("blackjack_site.urls.operations")),
    *(path("", include(f"{app}.urls")) for app in settings.FEATURE_APPS),
    path("accounts/", include("blackjack_site.urls.accounts")),
    path("admin/", include("blackjack_site.urls.admin")),
]

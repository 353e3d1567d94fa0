"""Every address on the site, gathered from one module for each part."""

from django.urls import include, path

urlpatterns = [
    path("", include("blackjack_site.urls.play")),
    path("", include("blackjack_site.urls.players")),
    path("", include("blackjack_site.urls.coach")),
    path("", include("blackjack_site.urls.operations")),
    path("accounts/", include("blackjack_site.urls.accounts")),
    path("admin/", include("blackjack_site.urls.admin")),
]

"""Every address on the site: each feature's, the admin's, and what monitors ask."""

from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from blackjack_site.hosting.health import healthz
from tables.common.features import declared
from tables.home.admin import front_page

urlpatterns = [
    *(path("", include(urls)) for urls in declared("urls")),
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.admin_view(front_page)),
    # The site's own page counts wrong passwords, as Django's does not.
    path("admin/password_change/", RedirectView.as_view(pattern_name="password_change")),
    path("admin/", admin.site.urls),
]

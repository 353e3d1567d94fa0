"""The admin."""

from django.contrib import admin
from django.urls import path
from django.views.generic import RedirectView

from tables.admin.front_page import front_page

urlpatterns = [
    path("", admin.site.admin_view(front_page)),
    # The site's own page counts wrong passwords, as Django's does not.
    path("password_change/", RedirectView.as_view(pattern_name="password_change")),
    path("", admin.site.urls),
]

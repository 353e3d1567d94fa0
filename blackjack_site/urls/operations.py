"""What monitors ask."""

from django.urls import path

from blackjack_site.hosting.health import healthz

urlpatterns = [path("healthz", healthz, name="healthz")]

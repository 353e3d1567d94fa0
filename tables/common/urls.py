"""What a browser asks of the site as a whole."""

from django.urls import path

from tables.common import views

urlpatterns = [path("manifest.webmanifest", views.manifest, name="manifest")]

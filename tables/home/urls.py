"""The lobby, and the way from it to a table."""

from django.urls import path

from tables.home import views

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("play/", views.play, name="play"),
]

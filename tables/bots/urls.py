"""A player's bots, and the routes for the bots themselves."""

from django.urls import include, path

from tables.bots import views

urlpatterns = [
    path("bots/", views.bots_page, name="bots"),
    path("bots/<int:pk>/token/", views.token_page, name="bot_token"),
    path("bots/<int:pk>/new-token/", views.new_token, name="new_bot_token"),
    path("bots/<int:pk>/revoke/", views.revoke, name="revoke_bot_token"),
    path("bots/<int:pk>/delete/", views.delete_page, name="delete_bot"),
    path("api/", include("tables.bots.api")),
]

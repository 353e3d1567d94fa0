"""Tables and their shoes."""

from django.urls import path

from tables.play import invitations, views
from tables.play.admission.views import waiting
from tables.play.shoes import views as shoes

urlpatterns = [
    path("tables/new/", views.new_table, name="new_table"),
    path("tables/<slug:code>/", views.table_page, name="table"),
    path("tables/<slug:code>/join/", invitations.join, name="join_table"),
    path("tables/<slug:code>/shoes/", shoes.table_shoes, name="table_shoes"),
    path("waiting/", waiting, name="waiting"),
    path("connection/", views.connection, name="connection"),
    path("shoes/<int:pk>/", shoes.shoe_page, name="shoe"),
    path("shoes/<int:pk>/receipt.json", shoes.receipt, name="receipt"),
    path("fairness/", shoes.fairness_page, name="fairness"),
]

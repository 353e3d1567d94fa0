"""Strategy charts, the calculator and drills."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []

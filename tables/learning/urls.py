"""The addresses of the first lesson and the counting course."""

from django.urls import include, path

urlpatterns = [
    path("", include("tables.learning.lesson.urls")),
    path("", include("tables.learning.counting.urls")),
]

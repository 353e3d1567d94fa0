"""The addresses of the first lesson, the drill and the counting course."""

from django.urls import include, path

from tables.learning.drill.views import drill

urlpatterns = [
    path("drill/", drill, name="drill"),
    path("", include("tables.learning.lesson.urls")),
    path("", include("tables.learning.counting.urls")),
]

"""The addresses of the path and the first lesson."""

from django.urls import path

from tables.learning.lesson import views

urlpatterns = [
    path("learn/", views.learn, name="learn"),
    path("learn/lesson/", views.lesson, name="lesson"),
    path("learn/lesson/command/", views.command, name="lesson_command"),
]

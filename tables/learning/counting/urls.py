"""The addresses of the counting course."""

from django.urls import path

from tables.learning.counting import drill_views, exam_views, views

urlpatterns = [
    path("counting/", views.course, name="counting"),
    path("counting/exam/table/", exam_views.table, name="counting_exam"),
    path("counting/exam/report/", exam_views.report, name="counting_report"),
    path("counting/<slug:key>/", views.lesson, name="counting_step"),
    path("counting/<slug:key>/drill/", drill_views.drill, name="counting_drill"),
]

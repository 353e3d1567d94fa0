"""The addresses of the first lesson, the drill and the counting course."""

from django.urls import path

from tables.learning import views
from tables.learning.course import views as counting
from tables.learning.drill.views import DrillQuiz
from tables.learning.lesson.views import LessonQuiz
from tables.learning.practice import views as practice

urlpatterns = [
    path("drill/", DrillQuiz.as_view(), name="drill"),
    path("learn/", views.learn, name="learn"),
    path("learn/lesson/", LessonQuiz.as_view(), name="lesson"),
    path("counting/", counting.course, name="counting"),
    path("counting/practice/", practice.ExamQuiz.as_view(), name="counting_practice"),
    path("counting/exam/table/", practice.ExamQuiz.as_view(), name="counting_exam"),
    path("counting/exam/report/", practice.report, name="counting_report"),
    path("counting/<slug:key>/", counting.lesson, name="counting_step"),
    path("counting/<slug:key>/drill/", counting.CountingQuiz.as_view(), name="counting_drill"),
]

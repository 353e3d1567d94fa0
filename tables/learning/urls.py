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
    path("counting/practice/", practice.settings, name="counting_practice"),
    path("counting/practice/table/", practice.TableQuiz.as_view(), name="practice_table"),
    path("counting/practice/report/", practice.report, name="practice_report"),
    path("counting/practice/finish/", practice.finish, name="practice_finish"),
    path("counting/exam/table/", practice.TableQuiz.as_view(is_exam=True), name="counting_exam"),
    path("counting/exam/report/", practice.report, {"is_exam": True}, name="counting_report"),
    path("counting/<slug:key>/", counting.lesson, name="counting_step"),
    path("counting/<slug:key>/drill/", counting.CountingQuiz.as_view(), name="counting_drill"),
]

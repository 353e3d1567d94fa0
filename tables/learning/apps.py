"""The Django app of the first lesson and the counting course."""

from django.apps import AppConfig


class LearningConfig(AppConfig):
    """Registers the learners' progress and its migrations."""

    name = "tables.learning"
    label = "learning"

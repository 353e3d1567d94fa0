from datetime import timedelta

from django.utils import timezone

from tables.coach.rated.rating import Rating
from tables.learning.models import DrillRating


def rate(player, *, difficulty=1400, answers=30, days=1):
    """Give a player a rating from some answers, two in three of them right, over some days."""
    rating, now = Rating(), timezone.now()
    for number in range(answers):
        at = now - timedelta(days=days - 1 - number * days // answers)
        rating = rating.after(difficulty, number % 3 != 2, at)
    DrillRating.objects.update_or_create(DrillRating.fields_of(rating), player=player)
    return rating

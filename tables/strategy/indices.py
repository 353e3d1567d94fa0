"""A count's indices for a rule set, computed once and kept in the database."""

import logging

from django.db import DatabaseError, transaction

from tables.coach.indices import IndexQuestion, Indices
from tables.coach.systems import CountSystem
from tables.engine.rules import Rules
from tables.strategy.computing import compute_once
from tables.strategy.models import StoredIndices
from tables.strategy.solver import INDICES

logger = logging.getLogger(__name__)

MOST_STORED = 300


def indices_for(rules: Rules, system: CountSystem) -> Indices:
    """The indices, the greatest gain first. If they are new, the calling thread waits."""
    question = IndexQuestion(rules, system)
    if stored := StoredIndices.objects.filter(key=question.key).first():
        return Indices.from_json(stored.indices)
    return compute_once(question.key, INDICES, question, store_indices)


def store_indices(indices: Indices) -> None:
    """Cache some indices, and drop the oldest past the limit."""
    row = StoredIndices(key=indices.key, indices=indices.to_json())
    try:
        with transaction.atomic():
            StoredIndices.objects.bulk_create([row], ignore_conflicts=True)
            oldest = StoredIndices.objects.order_by("-id").values("id")[MOST_STORED:]
            StoredIndices.objects.filter(id__in=oldest).delete()
    except DatabaseError as error:
        logger.warning("Indices could not be cached: %s", error)

"""The pages of work: setting it, an assignment's own page, and the steps that start there."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.views.decorators.cache import never_cache

from tables.accounts.memberships import check_may_read
from tables.clubs.access import Confirmation, for_leaders, for_members, show, telling_refusal
from tables.clubs.models.assignments import Assignment
from tables.clubs.models.clubs import Member
from tables.clubs.work import limits, queries, services
from tables.clubs.work.forms import AssignmentForm, DueForm, EditAssignmentForm
from tables.clubs.work.homework import HomeworkTopic, weak_squares
from tables.clubs.work.queries import Task, Turnout
from tables.common.due_times import end_of_day
from tables.engine.describe import highlights
from tables.engine.errors import RefusalError
from tables.strategy.links import drill_address
from tables.strategy.my_game import my_game
from tables.strategy.rules_form import RulesForm, query_without_limits
from tables.tournaments.models import Tournament
from tables.tournaments.queries.recaps import hardest, recaps
from tables.tournaments.topics import square_of
from tables.tournaments.views.screens import tv_link

HARDEST_SHOWN = 6
DAYS_MORE = 3


def _find(reader: Member, assignment_id: int) -> Assignment:
    """One of the club's own assignments."""
    return get_object_or_404(queries.assignments(), club=reader.club_id, pk=assignment_id)


def _sent(request: HttpRequest) -> Any:
    """What was posted, if this is a post."""
    return request.POST if request.method == "POST" else None


@for_leaders
def new_page(request: HttpRequest, reader: Member) -> HttpResponse:
    """Set work. The query may choose a `topic` and `squares`, or an assignment to be `like`."""
    club, query, sent = reader.club, request.GET, _sent(request)
    like_id = query.get("like", "")
    like = _find(reader, int(like_id)) if like_id.isdecimal() and len(like_id) < 10 else None
    initial = AssignmentForm.settings_of(like) if like else {}
    if query.get("topic") in HomeworkTopic.values:
        initial |= {"topic": query["topic"], "squares": query.get("squares", "").split(",")}
    form = AssignmentForm(sent, club, initial)
    # A class keeps to its game, whatever its teacher last played.
    earlier = like or club.assignments.filter(kind__in=["homework", "chart"]).order_by("pk").last()
    usual = earlier.rules if earlier else my_game(request)
    rules_form = RulesForm(sent if sent and form.needs_rules else query_without_limits(usual))
    if all([form.is_valid(), rules_form.is_valid()]):
        try:
            services.check_may_set(reader)
            return redirect(services.create(reader, form.work(rules_form.chosen)))
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
    return show(
        request,
        reader,
        "work/new.html",
        form=form,
        rules_form=rules_form,
        weak=weak_squares(club, rules_form.chosen if rules_form.is_valid() else usual),
        limits=limits,
    )


@never_cache
@for_members
def assignment_page(request: HttpRequest, reader: Member, assignment_id: int) -> HttpResponse:
    """A member's own part in an assignment, or for a leader everyone's."""
    assignment = _find(reader, assignment_id)
    homework = assignment.tournament
    context: dict[str, Any] = {
        "assignment": assignment,
        "tournament": homework,
        "entry": homework and homework.entry_of(reader.player_id),
        "highlights": highlights(assignment.rules) if homework else (),
    }
    if not reader.is_leader:
        task = queries.own_task(assignment, reader)
        return show(request, reader, "work/own.html", task=task, **context)
    rows = queries.mark_rows(assignment)
    return show(
        request,
        reader,
        "work/overview.html",
        task=Task(assignment, turnout=Turnout.of([row.mark for row in rows])),
        not_done=[row for row in rows if not row.mark.state.is_done],
        tv_link=homework and tv_link(request, homework),
        done=[row for row in rows if row.mark.state.is_done],
        **context,
        **(_hardest_hands(assignment, homework) if homework else {}),
    )


def _hardest_hands(assignment: Assignment, homework: Tournament) -> dict[str, Any]:
    """The hands whose mistakes cost most, and the ways to practise them."""
    hands = hardest(recaps(homework), HARDEST_SHOWN)
    squares = list(dict.fromkeys(square_of(hand.cards, hand.up_card) for hand in hands))
    keys = ",".join(cell.key for cell in squares)
    query = {"like": assignment.pk, "topic": HomeworkTopic.CHOSEN, "squares": keys}
    return {
        "hardest": hands,
        "drill": drill_address(assignment.rules, squares),
        "more_homework": reverse("club_new_assignment", args=[assignment.club.code], query=query),
    }


@for_members
def start(request: HttpRequest, reader: Member, assignment_id: int) -> HttpResponse:
    """Begin homework, and go to its felt."""
    assignment = _find(reader, assignment_id)
    if request.method == "POST" and assignment.tournament and not reader.is_leader:
        with telling_refusal(request):
            services.begin(reader, assignment.pk)
            return redirect(assignment.tournament)
    return redirect(assignment)


@for_leaders
def edit_page(request: HttpRequest, reader: Member, assignment_id: int) -> HttpResponse:
    """Change the title or the due time."""
    assignment = _find(reader, assignment_id)
    form = EditAssignmentForm(_sent(request), assignment)
    if form.is_valid():
        title, due_at = form.cleaned_data["title"], form.cleaned_data["due"]
        try:
            services.edit(reader, assignment.pk, title=title, due_at=due_at)
            return redirect(assignment)
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
    text = "A new due time is for everyone, except those who were given a later one."
    back = assignment.get_absolute_url()
    asked = Confirmation("Edit the assignment", text, "Save", back, is_dangerous=False)
    return show(request, reader, "confirm.html", asked=asked, form=form)


@for_leaders
def delete_page(request: HttpRequest, reader: Member, assignment_id: int) -> HttpResponse:
    """Ask, and then delete an assignment."""
    assignment = _find(reader, assignment_id)
    if request.method == "POST":
        with telling_refusal(request):
            services.delete(reader, assignment.pk)
            messages.success(request, f"“{assignment.title}” is deleted.")
        return redirect(reader.club)
    text = "Everyone's marks for it are erased, and this can't be undone. " + (
        "Their hands go too, and anyone who is playing it is stopped."
        if assignment.tournament
        else "They keep what they have learned."
    )
    back = assignment.get_absolute_url()
    asked = Confirmation(f"Delete “{assignment.title}”?", text, "Delete", back)
    return show(request, reader, "confirm.html", asked=asked)


@for_leaders
def more_time_page(
    request: HttpRequest, reader: Member, assignment_id: int, member_id: int
) -> HttpResponse:
    """Give one member a later due time, or say why that can't be done."""
    assignment = _find(reader, assignment_id)
    member = get_object_or_404(reader.club.members.learners(), pk=member_id)
    task = queries.own_task(assignment, member)
    offered = end_of_day(DAYS_MORE, max(task.due_at, timezone.now()))
    form = DueForm(_sent(request), initial={"due": offered})
    form.fields["due"].label = "New due time"
    if form.is_valid() and not task.is_done:
        due_at = form.cleaned_data["due"]
        try:
            services.give_more_time(reader, assignment.pk, member.pk, due_at)
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
        else:
            until = date_format(timezone.localtime(due_at), "D j M, H:i")
            messages.success(request, f"{member.name} has until {until}.")
            return redirect(assignment)
    context = {"assignment": assignment, "member": member, "task": task, "form": form}
    return show(request, reader, "work/more_time.html", **context)


@login_required
def homework_page(request: HttpRequest, code: str) -> HttpResponseBase:
    """Lead from a homework's tournament to its assignment."""
    assignment = get_object_or_404(queries.assignments(), tournament__code=code.lower())
    check_may_read(assignment.club_id, request.user.pk)
    return redirect(assignment)

"""Inviting people who have an account."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.clubs.access import for_leaders, show
from tables.clubs.models.clubs import Member
from tables.clubs.pupils.forms import InviteForm
from tables.clubs.pupils.inviting import InviteAnswer, invite
from tables.engine.errors import RefusalError


@for_leaders
def invite_page(request: HttpRequest, reader: Member) -> HttpResponse:
    """Take usernames. Those that could not be invited stay in the box, each with its reason."""
    form = InviteForm(request.POST if request.method == "POST" else None)
    failed = []
    if form.is_valid():
        try:
            results = invite(reader, form.cleaned_data["logins"])
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
        else:
            failed = [each for each in results if each.answer is not InviteAnswer.INVITED]
            if count := len(results) - len(failed):
                who = "1 person is" if count == 1 else f"{count} people are"
                messages.success(request, f"{who} invited. It shows in their lobby.")
            if not failed:
                return redirect("club_members", reader.club.code)
            form = InviteForm(initial={"logins": "\n".join(each.login for each in failed)})
    return show(request, reader, "pupils/invite.html", form=form, failed=failed)

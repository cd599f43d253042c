"""Making accounts and passwords, and the slips that have them."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import invitations, limits
from accounts.models import Player
from accounts.requests import Request
from leaderboard.classes import pupils, slips
from leaderboard.classes.choosing import for_teachers, named_group, ticked
from leaderboard.classes.forms import NamesForm
from leaderboard.groups.finding import owned_group_or_404
from leaderboard.groups.members import Refused
from leaderboard.groups.models import Group

_NAMES_IN_A_MESSAGE = 5


@for_teachers
@limits.for_each_account(limits.SETS_OF_SLIPS)
def add(request: Request, teacher: Player, code: str) -> HttpResponse:
    group = owned_group_or_404(request, code)
    if not teacher.may_add_pupils:
        raise Http404
    form = NamesForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        key = slips.sent_key(request)
        try:
            listed = pupils.add(teacher, group, form.cleaned_data["names"], key)
        except Refused as why:
            form.add_error("names", str(why))
        else:
            _tell_of_earlier(request, [p for p in listed if not slips.known_password(p, [key])])
            return _to_slips(request, listed, group, key)
    return render(request, "leaderboard/classes/add.html", {"group": group, "form": form})


@for_teachers
@limits.for_each_account(limits.SETS_OF_SLIPS)
def passwords(request: Request, teacher: Player) -> HttpResponse:
    chosen = ticked(request, teacher)
    if request.method != "POST":
        return render(request, "leaderboard/classes/passwords.html", {"chosen": chosen})
    key = slips.sent_key(request)
    pupils.give_passwords(teacher, chosen, key)
    return _to_slips(request, chosen, named_group(request, teacher), key)


@for_teachers
def show(request: Request, teacher: Player) -> HttpResponse:
    keys, site = slips.kept_keys(request), invitations.sites(request)[0]
    known = {pupil: slips.known_password(pupil, keys) for pupil in ticked(request, teacher)}
    context = {
        "group": named_group(request, teacher),
        "slips": [(pupil, password) for pupil, password in known.items() if password],
        "without": [pupil for pupil, password in known.items() if not password],
        "site": site,
        "is_local": invitations.is_local(site),
        "qr": invitations.qr_svg(f"{site}/"),
    }
    return render(request, "leaderboard/classes/slips.html", context)


def _tell_of_earlier(request: Request, earlier: list[Player]) -> None:
    if not earlier:
        return
    names = [pupil.enrolment.name for pupil in earlier[:_NAMES_IN_A_MESSAGE]]
    text = _(
        "Already in this class, so not added again: %(names)s. To add a second pupil of one name,"
        " put the name on the list twice."
    )
    more = ["…"] if len(earlier) > len(names) else []
    messages.info(request, text % {"names": ", ".join(names + more)})


def _to_slips(
    request: Request, chosen: Iterable[Player], group: Group | None, key: str
) -> HttpResponse:
    query = {"class": [group.code] if group else [], "pupil": [pupil.pk for pupil in chosen]}
    response = redirect(reverse("classes:slips", query=query))
    slips.keep_key(request, response, key)
    return response

"""Deleting a player and all that they played.

One short write ends the account and frees its name and address. The rows then go in small
transactions, so that games go on. If the site stops half-way, its next start deletes the rest.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from allauth.account.adapter import get_adapter
from allauth.account.forms import ReauthenticateForm
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts import database
from accounts.models import Player, Status, name_columns
from accounts.signals import player_changed, player_deleting
from accounts.sso import confirmation, links
from accounts.superusers import LAST_SUPERUSER, leaves_no_superuser
from accounts.two_step import authenticators

_LONGEST_PAUSE_SECONDS = 0.1

logger = logging.getLogger(__name__)

HAS_PUPILS = gettext_lazy(
    "This account has pupils, who need a teacher. Delete their accounts first, or have an admin"
    " hand them to another teacher."
)


class HasPupils(Exception):
    """Nothing was deleted."""


@transaction.atomic
def mark_deleted(player: Player) -> None:
    """From here on nobody can sign in as the player, and no ranking or replay shows their games."""
    stored = Player.everyone.filter(pk=player.pk)
    # Nobody can choose a name with a space.
    name = f"deleted {player.pk}"
    if stored.update(
        status=Status.DELETED,
        username=name,
        **name_columns(name),
        email="",
        teacher=None,
        password=make_password(None),
    ):
        # After the write, whose lock keeps new pupils from coming.
        if player.pupils.exists():
            raise HasPupils
        EmailAddress.objects.filter(user=player).delete()
        links.past_and_present(player).delete()
        authenticators.remove([player])
        player_changed.send(Player, player=stored.get())


def erase(player: Player) -> None:
    """Call it outside a transaction, which would make one step of its many."""
    mark_deleted(player)
    player_deleting.send(Player, player=player)
    Player.everyone.filter(pk=player.pk).delete()


def in_steps(steps: Iterator[None]) -> None:
    """`steps` yields after each small transaction. A large one would keep everyone from moving."""
    began = time.monotonic()
    for _step in steps:
        give_way_to_moves(began)
        began = time.monotonic()


def give_way_to_moves(began: float) -> None:
    """Call it between two transactions of a long run, with the monotonic time of the first."""
    # SQLite has no queue for its lock: a move that waits only looks again now and then, and would
    # miss it for seconds. So it is left free for as long as it was held.
    if database.has_one_writer():
        time.sleep(min(time.monotonic() - began, _LONGEST_PAUSE_SECONDS))


def finish_interrupted() -> None:
    for player in Player.everyone.filter(status=Status.DELETED).order_by("pk"):
        logger.info("Finishing the deletion of player %d, which was interrupted.", player.pk)
        erase(player)


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@confirmation.in_place_of_password
def delete_account(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    if player.is_pupil:
        return render(request, "accounts/ask_teacher.html", status=403)
    # allauth's form, so that wrong passwords count towards its limit on failed sign-ins.
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=player)
    form.fields["password"].help_text = form.fields["password"].label_suffix = ""
    if not player.has_usable_password():
        del form.fields["password"]
    if form.is_valid() and leaves_no_superuser([player]):
        form.add_error("password" if form.fields else None, LAST_SUPERUSER)
    if form.is_valid():
        with suppress(HasPupils):
            erase(player)
            get_adapter().logout(request)
            messages.success(request, _("Your account and all its games are deleted."))
            return redirect("landing")
    context = {"form": form, "obstacle": HAS_PUPILS if player.pupils.exists() else ""}
    return render(request, "accounts/delete_account.html", context)

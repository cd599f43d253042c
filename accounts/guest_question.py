"""Asking whoever signs in whether the browser's guest is them, as a computer may be shared.

The guest stays in the session until the answer is yes, and is back when the account's session ends.
"""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.db.models import ForeignObjectRel
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render, resolve_url
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts import guests, merging, visitors
from accounts.models import Player
from accounts.requests import Request

# In the session. accounts/slots.html reads it too.
UNANSWERED = "guest_question"


def follow_sign_up(request: Request, account: Player) -> None:
    if not (guests.is_kept(request) and (guest := guests.in_browser(request))):
        return
    # Promised now, because the address may be confirmed in another browser.
    merging.promise(guest, account)
    # What is played here until then may be somebody else's.
    guests.leave(request)
    if settings.ACCOUNT_EMAIL_VERIFICATION == "mandatory":
        messages.info(request, _("What you played here as a guest goes into your new account."))


def follow_sign_in(request: Request, account: Player) -> None:
    request.player = account
    _merge_promised(request, account)
    if guests.SESSION_KEY not in request.session:
        return
    request.session.set_expiry(None)
    if (guest := guests.in_browser(request)) and _has_anything(guest):
        request.session[UNANSWERED] = True
    else:
        del request.session[guests.SESSION_KEY]


def before(request: Request, address: str) -> str:
    """Where a sign-in leads: to the question, if there is one, and from there to `address`."""
    if UNANSWERED in request.session:
        return reverse("guest_question", query={"next": address})
    return address


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def ask(request: Request) -> HttpResponse:
    if request.method == "POST":
        return answer(request, is_yes=request.POST.get("answer") == "yes")
    if not (guest := guests.in_browser(request)):
        request.session.pop(UNANSWERED, None)
        return HttpResponseRedirect(_next(request))
    return render(request, "accounts/guest_question.html", {"guest": guest, "next": _next(request)})


def asked_about(request: Request) -> Player | None:
    """The guest whom the posted answer is about, unless the page is older than this session."""
    guest = guests.in_browser(request)
    return guest if guest and request.POST.get("guest", str(guest.pk)) == str(guest.pk) else None


def answer(request: Request, *, is_yes: bool) -> HttpResponse:
    if request.player and (guest := asked_about(request)):
        if is_yes:
            merging.promise(guest, request.player)
            _merge_promised(request, request.player)
            del request.session[guests.SESSION_KEY]
        request.session.pop(UNANSWERED, None)
    return HttpResponseRedirect(_next(request))


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def forget(request: Request) -> HttpResponse:
    response = redirect("landing")
    if request.user.is_authenticated or not (guest := guests.in_browser(request)):
        return response
    if request.method != "POST" or not asked_about(request):
        return render(request, "accounts/forget_guest.html", {"guest": guest})
    guests.forget(request)
    visitors.forget(request, response)
    messages.success(request, _("This browser has forgotten the guest."))
    return response


def _merge_promised(request: Request, account: Player) -> None:
    if merging.merge_promised(account):
        text = _("What you played as a guest is now in your account.")
        messages.success(request, text, fail_silently=True)


def _has_anything(guest: Player) -> bool:
    """A game, a lesson, a place in a party, or a row of any other app."""
    return any(
        getattr(guest, relation.get_accessor_name() or "").exists()
        for relation in Player._meta.get_fields()
        if isinstance(relation, ForeignObjectRel) and relation.multiple
    )


def _next(request: Request) -> str:
    address = (request.POST or request.GET).get("next", "")
    is_ours = url_has_allowed_host_and_scheme(address, request.get_host())
    return address if is_ours else resolve_url(settings.LOGIN_REDIRECT_URL)

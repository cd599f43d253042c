from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts import guests, visitors
from accounts.models import Player
from accounts.requests import Request

LONG_TOUCH_DELAYS = {
    200: _("Quick (0.2 s)"),
    300: _("Normal (0.3 s)"),
    500: _("Slow (0.5 s)"),
    800: _("Very slow (0.8 s)"),
}


class PreferencesForm(forms.ModelForm[Player]):
    long_touch_ms = forms.TypedChoiceField(
        label=_("Long-touch delay"),
        choices=LONG_TOUCH_DELAYS,
        coerce=int,
        initial=Player._meta.get_field("long_touch_ms").default,
    )

    class Meta:
        model = Player
        fields = [
            "theme",
            "tile_size",
            "long_touch_ms",
            "pace",
            "left_click_chords",
            "question_marks",
            "sounds",
        ]


@require_POST
def save_preferences(request: Request) -> HttpResponse:
    """Store only the fields named in `changed`, so that an old page undoes no newer change."""
    if not (request.player or guests.are_allowed()):
        return redirect_to_login(request.get_full_path())
    own = str(guests.page_id(request.player))
    if request.POST.get("player", own) != own:
        return HttpResponse(
            _("Another player has signed in since this page was opened."), status=409
        )
    changed = request.POST.getlist("changed")
    form = PreferencesForm(request.POST)
    form.fields = {name: field for name, field in form.fields.items() if name in changed}
    if not form.is_valid():
        return HttpResponse(form.errors.as_text(), "text/plain; charset=utf-8", status=422)
    return store(request, form.cleaned_data)


def store(request: Request, changes: dict[str, Any]) -> HttpResponse:
    """With the player, or for a visitor in the answer's cookie."""
    response = HttpResponse(status=204)
    if request.player:
        Player.everyone.filter(pk=request.player.pk).update(**changes)
    else:
        visitors.remember(request, response, changes)
    return response


def give_to_new_account(request: Request, account: Player) -> None:
    """It starts with the preferences that this browser has been using."""
    source = guests.in_browser(request) or visitors.as_player(request)
    names = [*PreferencesForm.Meta.fields, "last_choice"]
    for name in names:
        setattr(account, name, getattr(source, name))
    account.save(update_fields=names)

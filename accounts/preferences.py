from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.models import Player

LONG_TOUCH_DELAYS = {
    200: _("Quick (0.2 s)"),
    300: _("Normal (0.3 s)"),
    500: _("Slow (0.5 s)"),
    800: _("Very slow (0.8 s)"),
}


class PreferencesForm(forms.ModelForm[Player]):
    long_touch_ms = forms.TypedChoiceField(
        label=_("Long-touch delay"), choices=LONG_TOUCH_DELAYS, coerce=int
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
@guests.required
def save_preferences(request: HttpRequest, player: Player) -> HttpResponse:
    """Store only the fields named in `changed`, so that an old page undoes no newer change."""
    own = str(guests.page_id(player))
    if request.POST.get("player", own) != own:
        return HttpResponse(
            _("Another player has signed in since this page was opened."), status=409
        )
    changed = request.POST.getlist("changed")
    form = PreferencesForm(request.POST, instance=player)
    form.fields = {name: field for name, field in form.fields.items() if name in changed}
    if not form.is_valid():
        return HttpResponse(form.errors.as_text(), "text/plain; charset=utf-8", status=422)
    player.save(update_fields=list(form.fields))
    return HttpResponse(status=204)

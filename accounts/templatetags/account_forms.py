from django import template
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.forms import BoundField
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import guests
from accounts.passwords import RULES, Rule

register = template.Library()

# For the forms that change a player's password, whose labels allauth writes in title case.
_LABELS = {
    "oldpassword": _("Current password"),
    "password1": _("New password"),
    "password2": _("New password (again)"),
}


@register.simple_tag
def password_rules() -> list[Rule]:
    return RULES


@register.simple_tag
def own_language_names() -> list[tuple[str, str]]:
    """Django's get_available_languages would translate "English"."""
    return settings.LANGUAGES


@register.simple_tag(takes_context=True)
def sign_in_address(context: template.Context) -> str:
    """Leads back to this page, or from a page about signing in to wherever that was leading."""
    back = ""
    if (request := context.get("request")) and request.resolver_match:
        back = request.GET.get("next", "")
        if request.method == "GET" and not request.path.startswith("/accounts/"):
            back = request.get_full_path()
    return redirect_to_login(back).url if back else reverse("landing")


@register.simple_tag(takes_context=True)
def sign_up_to_keep(context: template.Context, back: str) -> str:
    return guests.sign_up_address(context["request"].player, back)


@register.filter
def label(field: BoundField) -> str:
    labels = _LABELS if hasattr(field.form, "user") else {}
    return str(labels.get(field.name, field.label))


@register.filter
def control(field: BoundField) -> str:
    # allauth repeats each label as a placeholder, which makes an empty field look filled.
    return field.as_widget(attrs={"placeholder": False})

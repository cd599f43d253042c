from django import template
from django.contrib.auth.views import redirect_to_login
from django.forms import BoundField
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.passwords import RULES, Rule

register = template.Library()

# allauth writes these in title case.
_LABELS = {
    "Current Password": _("Current password"),
    "New Password": _("New password"),
    "New Password (again)": _("New password (again)"),
}


@register.simple_tag
def password_rules() -> list[Rule]:
    return RULES


@register.simple_tag(takes_context=True)
def sign_in_address(context: template.Context) -> str:
    """Leads back to this page, or from a page about signing in to wherever that was leading."""
    back = ""
    if (request := context.get("request")) and request.resolver_match:
        back = request.GET.get("next", "")
        if request.method == "GET" and not request.path.startswith("/accounts/"):
            back = request.get_full_path()
    return redirect_to_login(back).url if back else reverse("landing")


@register.filter
def label(field: BoundField) -> str:
    with translation.override(None):
        original = str(field.label)
    return str(_LABELS.get(original, field.label))


@register.filter
def control(field: BoundField) -> str:
    # allauth repeats each label as a placeholder, which makes an empty field look filled.
    return field.as_widget(attrs={"placeholder": False})

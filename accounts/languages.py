"""Which language a page is in: the account's choice, else this browser's choice (a cookie), else
the language that the browser asks for."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from accounts.models import Player


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if _is_offered(chosen := getattr(request.user, "language", "")):
            translation.activate(chosen)
            request.LANGUAGE_CODE = chosen


@login_not_required
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    """Django's view sets the cookie, and leads back to the page that the switcher is on."""
    if not _is_offered(language := request.POST.get("language", "")):
        return HttpResponseBadRequest(_("The site is not offered in that language."))
    Player.objects.filter(pk=request.user.pk).update(language=language)
    return set_language(request)


def for_mail(player: Player | None, otherwise: str) -> str:
    known = (player.language, player.sign_in_language) if player else ()
    return next(filter(_is_offered, known), otherwise)


def note(user: Player) -> None:
    """For mail, at a sign-in."""
    if user.sign_in_language != active():
        user.sign_in_language = active()
        user.save(update_fields=["sign_in_language"])


def give_to_new_account(request: HttpRequest, account: Player) -> None:
    """An existing account keeps its own, as this browser's choice may be somebody else's."""
    if _is_offered(chosen := request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")):
        account.language = chosen
        account.save(update_fields=["language"])
    note(account)


def active() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def _is_offered(language: str) -> bool:
    return language in dict(settings.LANGUAGES)

"""The site keeps one superuser, as only they can appoint another from a page."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from accounts.models import Player, Status

LAST_SUPERUSER = _("The site needs one superuser who can sign in. Appoint another first.")


def leaves_no_superuser(removed: Iterable[Player]) -> bool:
    able = Player.objects.filter(status=Status.MEMBER, is_staff=True, is_superuser=True)
    ids = set(able.values_list("pk", flat=True))
    return bool(ids) and ids <= {player.pk for player in removed}

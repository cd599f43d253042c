import contextlib
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.expressions import Col
from django.db.models.functions import Lower
from django.db.models.lookups import Contains, Exact
from django.utils.crypto import salted_hmac
from django.utils.encoding import punycode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import names

EMAIL_TAKEN = _("Another account has that email address.")
PREFERENCES = (
    "theme",
    "tile_size",
    "left_click_chords",
    "question_marks",
    "sounds",
    "long_touch_ms",
    "pace",
    "last_choice",
    "language",
    "sign_in_language",
)


def stored_address(typed: str) -> str:
    """Lower case, as allauth looks addresses up, and with an accented domain spelled in ASCII.

    Chrome sends that spelling from an email field, but not from the sign-in form's text field.
    """
    mailbox, at, domain = typed.strip().lower().rpartition("@")
    with contextlib.suppress(UnicodeError):
        domain = punycode(domain) if at and len(domain) < 256 else domain
    return mailbox + at + domain


def name_columns(username: str) -> dict[str, str]:
    """What is stored beside a username, for finding it and the names that look like it."""
    return {"name_key": names.key(username), "name_looks": names.lookalike_key(username)}


class Status(models.TextChoices):
    MEMBER = "member", pgettext_lazy("player's status", "Member")
    # Signs in as a member does, but is seen only where accounts.audience allows it. Whatever asks
    # for members alone therefore shows no pupil.
    PUPIL = "pupil", _("Pupil")
    GUEST = "guest", _("Guest")
    BANNED = "banned", _("Banned")
    # For as long as accounts.deletion is still deleting the player's rows.
    DELETED = "deleted", pgettext_lazy("player's status", "Deleted")


MAY_SIGN_IN = (Status.MEMBER, Status.PUPIL)
MAY_PLAY = (*MAY_SIGN_IN, Status.GUEST)
# Not written with IN, for which SQLite would pass over the index of these players.
REMOVED = (
    ~models.Q(status=Status.MEMBER)
    & ~models.Q(status=Status.GUEST)
    & ~models.Q(status=Status.PUPIL)
)


class Theme(models.TextChoices):
    SYSTEM = "system", _("System")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class TileSize(models.TextChoices):
    FIT = "fit", _("Fit the window")
    SMALL = "small", _("Small")
    MEDIUM = "medium", pgettext_lazy("tile size", "Medium")
    LARGE = "large", _("Large")


class Pace(models.TextChoices):
    OFF = "off", _("No ghost")
    BEST = "best", _("My best")
    RECORD = "record", _("The record")


class PlayerManager(UserManager["Player"]):
    # Released migrations name both managers, and give them a model that has no status yet.
    use_in_migrations = False


class AccountManager(PlayerManager):
    def get_queryset(self) -> models.QuerySet["Player"]:
        players = super().get_queryset()
        return players.exclude(status=Status.GUEST) if self.model is Player else players


class Player(AbstractUser):
    username = models.CharField(
        _("username"),
        max_length=names.LONGEST,
        unique=True,
        validators=[names.check_username],
        error_messages={"unique": names.TAKEN, "max_length": names.WRONG_LENGTH},
    )
    name_key = models.TextField(unique=True, editable=False)
    name_looks = models.TextField(editable=False)
    # 0 for every new name. Names that looked alike before that was refused are numbered apart.
    lookalike_number = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    email = models.EmailField(_("email address"), db_index=True)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    status = models.CharField(
        _("status"), max_length=8, choices=Status, default=Status.MEMBER, editable=False
    )
    # A ban sets this, as does turning two-step sign-in on. No session from before it stands again.
    sessions_ended_at = models.DateTimeField(null=True, editable=False)
    # The name that a moderator replaced, until the player has read the notice of it.
    renamed_from = models.CharField(max_length=names.LONGEST, blank=True, editable=False)
    # A guest's last visit, to the hour.
    guest_seen_at = models.DateTimeField(null=True, editable=False)
    merges_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    # Who has power over a pupil's account. A banned pupil keeps theirs, and so stays out of sight.
    teacher = models.ForeignKey(
        "self", models.PROTECT, null=True, editable=False, related_name="pupils"
    )
    # A pupil who is released becomes a member by adding an address.
    is_released = models.BooleanField(default=False, db_default=False, editable=False)
    # Not one of Django's permissions, since whoever has one of those is staff.
    is_teacher = models.BooleanField(_("may add pupils"), default=False, db_default=False)

    # Empty until the player chooses one: see accounts.languages.
    language = models.CharField(max_length=16, default="", db_default="", editable=False)
    # That of the page on which they last signed in, for mail to a player who has chosen none.
    sign_in_language = models.CharField(max_length=16, default="", db_default="", editable=False)
    theme = models.CharField(_("theme"), max_length=8, choices=Theme, default=Theme.SYSTEM)
    tile_size = models.CharField(
        _("tile size"), max_length=8, choices=TileSize, default=TileSize.FIT
    )
    left_click_chords = models.BooleanField(_("a left click on a number chords"), default=True)
    question_marks = models.BooleanField(_("question marks after flags"), default=False)
    sounds = models.BooleanField(_("sounds"), default=False, db_default=False)
    long_touch_ms = models.PositiveSmallIntegerField(_("long-touch delay"), default=300)
    pace = models.CharField(
        _("pace in ranked games"), max_length=8, choices=Pace, default=Pace.OFF, db_default=Pace.OFF
    )
    # The level picker's fields as last chosen. The games app gives them their meaning.
    last_choice = models.JSONField(default=dict, blank=True, editable=False)

    # First, and so Django's default, because a dump must hold the guests too.
    everyone: ClassVar[PlayerManager] = PlayerManager()
    objects: ClassVar[AccountManager] = AccountManager()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            # Every ranking leaves these few out.
            models.Index(fields=["id"], condition=REMOVED, name="removed_players")
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["name_looks", "lookalike_number"], name="no_new_lookalikes"
            ),
            models.UniqueConstraint(
                Lower("email"),
                condition=~models.Q(email=""),
                name="one_player_an_address",
                violation_error_message=EMAIL_TAKEN,
            ),
            models.CheckConstraint(
                condition=models.Q(teacher=None) & ~models.Q(status=Status.PUPIL)
                | models.Q(teacher__isnull=False, status__in=(Status.PUPIL, Status.BANNED)),
                name="only_pupils_have_teachers",
            ),
        ]

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password)
        self._has_new_password = True

    def save(self, **options: Any) -> None:
        """A ban or a rename has consequences beyond this row: make it with accounts.changes."""
        if vars(self).pop("_has_new_password", False) and self.pk:
            # Django and allauth save every field, which would undo a ban or a rename that came
            # while the password was typed and hashed.
            options.setdefault("update_fields", ["password"])
        self.email = stored_address(self.email)
        fields = options.get("update_fields")
        if fields is None or "username" in fields:
            columns = name_columns(self.username)
            if columns["name_looks"] != self.name_looks:
                self.lookalike_number = 0
            for column, value in columns.items():
                setattr(self, column, value)
            if fields is not None:
                options["update_fields"] = [*fields, *columns, "lookalike_number"]
        super().save(**options)

    @classmethod
    def normalize_username(cls, username: str) -> str:
        # Django's would split a Thai vowel.
        return names.tidy(username)

    def clean(self) -> None:
        super().clean()
        try:
            self.check_name_is_free()
        except ValidationError as error:
            raise ValidationError({"username": error}) from error

    def check_name_is_free(self, *among: models.Q) -> None:
        """A player keeps the name that they have, whatever it looks like."""
        others = Player.everyone.filter(*among).exclude(pk=self.pk)
        if others.filter(username__iexact=self.username).exists():
            raise ValidationError(names.TAKEN)
        looks = names.lookalike_key(self.username)
        if looks != self.name_looks and others.filter(name_looks=looks).exists():
            raise ValidationError(names.LOOKS_TAKEN)

    @property
    def is_guest(self) -> bool:
        return self.status == Status.GUEST

    @property
    def is_pupil(self) -> bool:
        return self.teacher_id is not None

    @property
    def may_add_pupils(self) -> bool:
        return self.status == Status.MEMBER and (self.is_teacher or self.is_superuser)

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        """What Django and allauth ask before they let someone sign in."""
        return self.status in MAY_SIGN_IN

    def get_full_name(self) -> str:
        return str(_("Guest")) if self.is_guest else self.username

    def get_short_name(self) -> str:
        return self.get_full_name()

    def get_session_auth_hash(self) -> str:
        ended = self.sessions_ended_at.timestamp() if self.sessions_ended_at else ""
        value = f"{self.password}{ended}"
        return salted_hmac("accounts.session", value, algorithm="sha256").hexdigest()


def _key_beside(username: Col) -> Col:
    return Player._meta.get_field("name_key").get_col(username.alias)


class _SameName(Exact[Any]):
    def __init__(self, username: Col, typed: str) -> None:
        super().__init__(_key_beside(username), names.key(typed))


class _PartOfName(Contains):
    def __init__(self, username: Col, typed: str) -> None:
        super().__init__(_key_beside(username), names.plain(typed))


# Django's commands, allauth and the admin ask with these. The usual ones read every row, and fold
# only ASCII on SQLite.
Player._meta.get_field("username").register_lookup(_SameName, "exact")
Player._meta.get_field("username").register_lookup(_SameName, "iexact")
Player._meta.get_field("username").register_lookup(_PartOfName, "icontains")

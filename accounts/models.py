from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class Theme(models.TextChoices):
    SYSTEM = "system", _("System")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class TileSize(models.TextChoices):
    FIT = "fit", _("Fit the window")
    SMALL = "small", _("Small")
    MEDIUM = "medium", _("Medium")
    LARGE = "large", _("Large")


class Player(AbstractUser):
    theme = models.CharField(_("theme"), max_length=8, choices=Theme, default=Theme.SYSTEM)
    tile_size = models.CharField(
        _("tile size"), max_length=8, choices=TileSize, default=TileSize.FIT
    )
    left_click_chords = models.BooleanField(_("a left click on a number chords"), default=True)
    long_touch_ms = models.PositiveSmallIntegerField(_("long-touch delay"), default=300)
    # The level picker's fields as last chosen. The games app gives them their meaning.
    last_choice = models.JSONField(default=dict, blank=True, editable=False)

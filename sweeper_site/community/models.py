from django.db import models
from django.utils.translation import gettext_lazy as _

MOST_PAGES = 10


class Community(models.Model):
    """What a host has made their own. It has one row, or none until they first look at it."""

    ID = 1

    name = models.CharField(_("name"), max_length=40, blank=True)
    # In the database, so that a backup holds it and every process has it.
    logo = models.BinaryField(default=b"")
    welcome = models.TextField(_("welcome text"), max_length=2000, blank=True)
    announcement = models.CharField(_("announcement"), max_length=200, blank=True)
    announcement_link = models.CharField(_("link"), max_length=500, blank=True)
    announcement_ends = models.DateField(_("last day"), null=True, blank=True)
    hidden_rankings = models.JSONField(default=list, blank=True)
    # Each process reads the row and the pages again when this differs from what it has.
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name = verbose_name_plural = _("Name, pages and announcement")
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_community")]

    def __str__(self) -> str:
        return str(_("Your site"))


class Page(models.Model):
    community = models.ForeignKey(Community, models.CASCADE, related_name="pages")
    title = models.CharField(_("title"), max_length=60)
    slug = models.SlugField(_("address"), max_length=60, unique=True, allow_unicode=True)
    text = models.TextField(_("text"), max_length=50_000)

    class Meta:
        verbose_name = _("page")
        verbose_name_plural = _("pages")
        default_permissions = ()
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title

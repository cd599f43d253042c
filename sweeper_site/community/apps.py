from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CommunityConfig(AppConfig):
    name = "sweeper_site.community"
    verbose_name = _("Your site")

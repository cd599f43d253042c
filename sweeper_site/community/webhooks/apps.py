from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class WebhooksConfig(AppConfig):
    name = "sweeper_site.community.webhooks"
    verbose_name = _("Webhooks")

    def ready(self) -> None:
        from contests import ticker
        from sweeper_site.community.webhooks import delivering
        from sweeper_site.community.webhooks.models import Webhook

        ticker.register("webhook", ticker.Job(Webhook, delivering.attend, delivering.THREADS))

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from sweeper_site.community.webhooks import events, sending
from sweeper_site.community.webhooks.forms import WebhookForm
from sweeper_site.community.webhooks.models import Format, Topic, Webhook
from sweeper_site.dates import local


@admin.register(Webhook)
class WebhookAdmin(admin.ModelAdmin[Webhook]):
    form = WebhookForm
    change_form_template = "sweeper_site/community/webhooks/change_form.html"
    list_display = ["__str__", "format", "chosen_topics", "last_answer"]

    def get_readonly_fields(self, request: HttpRequest, obj: Webhook | None = None) -> list[str]:
        if obj is None:
            return []
        return ["secret", "last_answer"] if obj.format == Format.JSON else ["last_answer"]

    @admin.display(description=_("Events"))
    def chosen_topics(self, webhook: Webhook) -> str:
        return " · ".join(str(Topic(topic).label) for topic in webhook.topics)

    @admin.display(description=_("Last answer"))
    def last_answer(self, webhook: Webhook) -> str:
        if webhook.tried_at is None:
            return str(_("Nothing has been sent yet."))
        return format_html("{} · {}", sending.describe(webhook.answer), local(webhook.tried_at))

    def save_model(self, request: HttpRequest, obj: Webhook, form: Any, change: bool) -> None:
        if "topics" in form.changed_data:
            obj.news_since = timezone.now()
        # The other fields are the ticker's.
        obj.save(update_fields=[*form.fields, "news_since"] if change else None)
        if request.POST.get("_continue") == "test":
            # On SQLite, no move could be stored while a transaction waited for the answer.
            transaction.on_commit(lambda: self._send_test(request, obj))

    def _send_test(self, request: HttpRequest, webhook: Webhook) -> None:
        with translation.override(webhook.language):
            event = events.test(timezone.now())
        level = "success" if sending.send(webhook, event) else "error"
        self.message_user(request, sending.describe(webhook.answer), level)

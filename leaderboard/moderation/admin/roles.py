from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from leaderboard.moderation import rights
from leaderboard.moderation.admin.forms import TICK_BOXES, ChangesOnlyForm

# On this site a group is one of players. A proxy with this name would have other permissions.
Group._meta.verbose_name, Group._meta.verbose_name_plural = _("role"), _("roles")
admin.site.unregister(Group)


@admin.register(Group)
class RoleAdmin(auth_admin.GroupAdmin):
    form = ChangesOnlyForm
    filter_horizontal = ()
    formfield_overrides = TICK_BOXES

    @transaction.atomic
    def delete_model(self, request: HttpRequest, obj: Group) -> None:
        members = list(obj.user_set.all())
        obj.delete()
        for member in members:
            rights.settle_staff(member)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Group]) -> None:
        for group in queryset:
            self.delete_model(request, group)

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from leaderboard.moderation import rights
from leaderboard.moderation.admin.forms import TICK_BOXES, ChangesOnlyForm

admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(auth_admin.GroupAdmin):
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

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from leaderboard.moderation.admin.merging import TICK_BOXES, MergingForm

admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(auth_admin.GroupAdmin):
    """Django's, but a form left open gives back no right that was taken away since."""

    form = MergingForm
    filter_horizontal = ()
    formfield_overrides = TICK_BOXES
    fields = ["name", "permissions", "opened_with"]

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Group | None:
        group = super().get_object(request, *args, **kwargs)
        if group and request.method == "POST":
            return Group.objects.select_for_update().filter(pk=group.pk).first()
        return group

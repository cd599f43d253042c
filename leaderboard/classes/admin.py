"""Where a superuser hands a class, or single pupils, to another teacher."""

from typing import Any, TypeVar, cast

from django import forms
from django.contrib import admin, messages
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, Status
from leaderboard.classes import pupils
from leaderboard.classes.models import Enrolment, SchoolClass
from leaderboard.groups.members import Refused
from leaderboard.groups.models import Membership

Row = TypeVar("Row", bound=Model)


class TeacherForm(forms.Form):
    teacher = forms.ModelChoiceField(
        Player.objects.filter(Q(is_teacher=True) | Q(is_superuser=True), status=Status.MEMBER),
        label=_("New teacher"),
        help_text=_("One of those who may add pupils. That right is on a player’s page."),
    )


class HandingAdmin(admin.ModelAdmin[Row]):
    actions = ["hand_over"]
    list_display_links = None
    ordering = ["-pk"]

    def has_view_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return cast(Player, request.user).is_superuser

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def hand(self, rows: QuerySet[Row], teacher: Player) -> None:
        raise NotImplementedError

    @admin.action(description=_("Hand to another teacher"), permissions=["view"])
    def hand_over(self, request: HttpRequest, rows: QuerySet[Row]) -> HttpResponse:
        form = TeacherForm(request.POST if "teacher" in request.POST else None)
        if form.is_valid():
            try:
                self.hand(rows, teacher := form.cleaned_data["teacher"])
            except Refused as why:
                form.add_error("teacher", str(why))
            else:
                messages.success(request, _("Handed to %(name)s.") % {"name": teacher.username})
                return redirect(request.path)
        context: dict[str, Any] = self.admin_site.each_context(request)
        context |= {"title": _("Hand to another teacher"), "rows": rows, "form": form}
        return TemplateResponse(request, "leaderboard/classes/hand_over.html", context)


@admin.register(SchoolClass)
class ClassAdmin(HandingAdmin[SchoolClass]):
    fields = ["name", "teachers"]
    list_display = ["name", "teachers"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[SchoolClass]:
        with_pupils = Membership.objects.filter(player__teacher__isnull=False).values("group")
        return super().get_queryset(request).filter(pk__in=with_pupils)

    @admin.display(description=_("teacher"))
    def teachers(self, group: SchoolClass) -> str:
        teachers = Player.objects.filter(pupils__group_memberships__group=group).distinct()
        return ", ".join(sorted(teachers.values_list("username", flat=True)))

    def hand(self, rows: QuerySet[SchoolClass], teacher: Player) -> None:
        pupils.hand_over_classes(list(rows), teacher)


@admin.register(Enrolment)
class PupilAdmin(HandingAdmin[Enrolment]):
    fields = ["name", "username", "teacher"]
    list_display = ["name", "username", "teacher"]
    list_select_related = ["player__teacher"]
    search_fields = ["name", "player__username", "player__teacher__username"]

    @admin.display(description=_("username"))
    def username(self, enrolment: Enrolment) -> str:
        return enrolment.player.username

    @admin.display(description=_("teacher"))
    def teacher(self, enrolment: Enrolment) -> str:
        return str(enrolment.player.teacher)

    def hand(self, rows: QuerySet[Enrolment], teacher: Player) -> None:
        pupils.hand_over(Player.objects.filter(enrolment__in=rows), teacher)

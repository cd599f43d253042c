"""The admin's forms for the site and its pages."""

import re
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from accounts import pasted, site_name
from leaderboard.rankings import hidden
from sweeper_site.community import logos
from sweeper_site.community.models import Community, Page

_MARKDOWN = _("In Markdown: **bold**, [a link](/play/), - a list, # a heading. HTML shows as text.")
_TOO_LARGE = _("That file is too large: a logo has at most %(most)d KiB.")
_NO_PICTURE = _("That file is not a whole PNG, JPEG, WebP or SVG picture.")
_NO_LINK = _("Give an address such as https://example.org/news, or /tournaments/ on this site.")
_STALE = _(
    "The site was saved after you opened this form, so nothing was changed. Copy what you need,"
    " and open the form again."
)


class CommunityForm(forms.ModelForm[Community]):
    new_logo = forms.FileField(
        label=_("New logo"),
        required=False,
        help_text=_(
            "A PNG, JPEG, WebP or SVG. A square PNG of 192 pixels or more is also the icon of the"
            " installed app."
        ),
        widget=forms.FileInput({"accept": ".png,.jpg,.jpeg,.webp,.svg"}),
    )
    remove_logo = forms.BooleanField(label=_("Go back to the usual logo"), required=False)
    hidden_rankings = forms.MultipleChoiceField(
        label=_("Hide"),
        choices=hidden.Kind.choices,
        required=False,
        help_text=_(
            "Each level keeps its best times of all time. A hidden ranking is still counted, so"
            " you can bring it back."
        ),
        widget=forms.CheckboxSelectMultiple,
    )
    opened = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = Community
        fields = [
            "name",
            "welcome",
            "announcement",
            "announcement_link",
            "announcement_ends",
            "hidden_rankings",
        ]
        help_texts = {
            "welcome": _MARKDOWN,
            "announcement": _("One line at the top of the pages, which a reader can dismiss."),
            "announcement_ends": _("It goes at midnight UTC. With no day, it stays."),
        }
        widgets = {
            "name": forms.TextInput({"placeholder": site_name.USUAL}),
            "welcome": forms.Textarea({"rows": 4}),
            "announcement_ends": forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["opened"] = self.instance.saved_at.isoformat()

    def clean_name(self) -> str:
        # It goes into the headers of mail, which take no line break, and decode what follows "=?".
        return " ".join(pasted.unwrapped(self.cleaned_data["name"]).split()).replace("=?", "= ?")

    def clean_new_logo(self) -> bytes | None:
        if (upload := self.cleaned_data["new_logo"]) is None:
            return None
        if upload.size > logos.MOST_BYTES:
            raise ValidationError(_TOO_LARGE, params={"most": logos.MOST_BYTES // 1024})
        if (logo := logos.read(upload.read())) is None:
            raise ValidationError(_NO_PICTURE)
        return logo.content

    def clean_announcement_link(self) -> str:
        link = pasted.unwrapped(self.cleaned_data["announcement_link"])
        if not link or re.fullmatch(r"/(?![/\\])\S*", link):
            return link
        link = link if "://" in link or link.startswith("mailto:") else f"https://{link}"
        # URLValidator takes no name without a dot, which a school's own servers often have.
        if not re.fullmatch(r"https?://[a-z0-9-]+(:\d+)?(/\S*)?|mailto:\S+@\S+", link, re.I):
            URLValidator(["http", "https"], message=_NO_LINK)(link)
        return link

    def clean_announcement_ends(self) -> date | None:
        day: date | None = self.cleaned_data["announcement_ends"]
        is_new = {"announcement", "announcement_ends"} & set(self.changed_data)
        if day and day < timezone.localdate() and is_new and self.cleaned_data.get("announcement"):
            raise ValidationError(_("That day is over, so nobody would see the announcement."))
        return day

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("opened") != self.initial["opened"]:
            raise ValidationError(_STALE)

    def save(self, commit: bool = True) -> Community:
        if self.cleaned_data["new_logo"] or self.cleaned_data["remove_logo"]:
            self.instance.logo = self.cleaned_data["new_logo"] or b""
        return super().save(commit)


class PageForm(forms.ModelForm[Page]):
    slug = forms.CharField(
        label=_("Address"),
        max_length=60,
        required=False,
        help_text=_("What follows /pages/. Leave it empty to use the title."),
    )

    class Meta:
        model = Page
        fields = ["title", "slug", "text"]
        help_texts = {"text": _MARKDOWN}

    def clean_slug(self) -> str:
        typed = self.cleaned_data["slug"].strip("/").rpartition("/")[2]
        slug = slugify(typed or self.cleaned_data.get("title", ""), allow_unicode=True)
        if not slug and "title" in self.cleaned_data:
            raise ValidationError(_("An address needs a letter or a digit."))
        return str(slug)

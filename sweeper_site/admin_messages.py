"""Messages of the admin that Django's own catalogues lack in some of our languages.

Nothing imports this: scripts/translations.py reads it.
"""

from django.utils.translation import gettext_noop

gettext_noop("Model name")
gettext_noop("Add link")
gettext_noop("Change or view list link")

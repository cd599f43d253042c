"""Messages of Django and allauth that their catalogues lack, or word more formally than ours.

Nothing imports this: scripts/translations.py reads it.
"""

from django.utils.translation import gettext_noop

gettext_noop("Model name")
gettext_noop("Add link")
gettext_noop("Change or view list link")
gettext_noop("Reset password")
gettext_noop("Raw passwords are not stored, so there is no way to see the user’s password.")
gettext_noop("After you’ve created a user, you’ll be able to edit more user options.")

gettext_noop("Forgot your password?")
gettext_noop("Sign Out")
gettext_noop("Are you sure you want to sign out?")
gettext_noop("You have confirmed %(email)s.")
gettext_noop("You must type the same password each time.")

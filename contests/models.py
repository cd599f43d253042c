"""Django looks for an app's models here. Import them from their own folders."""

from contests.daily import models as daily  # noqa: F401
from contests.parties import models as parties  # noqa: F401
from contests.races import models as races  # noqa: F401

"""Every setting, fed by the environment. docs/hosting.md describes each variable."""

import re
from hashlib import sha256

import django_stubs_ext

from accounts.limits import RATE_LIMITS
from sweeper_site import logs
from sweeper_site.configuration import folders, hosts, misspellings, services, sign_on, variables

# Lets generic annotations such as ModelAdmin[Game] run.
django_stubs_ext.monkeypatch()

BASE_DIR = folders.ROOT
DATA_DIR = folders.data_folder()
# Verbatim, because any change to a key signs everyone out.
SECRET_KEY = variables.verbatim("SECRET_KEY") or folders.stored_secret_key(DATA_DIR)
DEBUG = variables.flag("SWEEPER_DEBUG", False)
_log_level = variables.choice("SWEEPER_LOG_LEVEL", ["debug", "info", "warning", "error"], "info")
LOGGING = logs.configuration(_log_level.upper())

_public = hosts.public_address()
SWEEPER_PUBLIC_URL = _public.origin if _public else ""
SWEEPER_TRUSTED_PROXIES = hosts.trusted_proxies("127.0.0.1, ::1" if _public else "none")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
# Set by the command line.
_on_lan = variables.flag("SWEEPER_LAN", False)
SWEEPER_LAN_URLS = variables.text("SWEEPER_LAN_URLS").split()
if _public:
    ALLOWED_HOSTS.append(_public.host)
    CSRF_TRUSTED_ORIGINS = [_public.origin]
elif _on_lan:
    # A LAN knows this machine by names that the machine cannot know.
    ALLOWED_HOSTS = ["*"]
SECURE_SSL_REDIRECT = SWEEPER_PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT
_hsts_subdomains = variables.flag("SWEEPER_HSTS_SUBDOMAINS", False)
if SECURE_SSL_REDIRECT:
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _hsts_subdomains
    # Django's deployment checks ask for both, which can lock a domain's other sites out for a year.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    # Over plain HTTP a browser ignores this header, and complains of it on every page.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

SWEEPER_FAIR_PLAY = variables.flag("SWEEPER_FAIR_PLAY", True)
SWEEPER_METRICS_TOKEN = variables.text("SWEEPER_METRICS_TOKEN")
SWEEPER_SOLVER_WORKERS = variables.number("SWEEPER_SOLVER_WORKERS", 2, least=1, most=16)
SWEEPER_MEMBERS_ONLY = variables.flag("SWEEPER_MEMBERS_ONLY", False)
SWEEPER_VERIFY_EMAIL = variables.flag("SWEEPER_VERIFY_EMAIL", False)
SWEEPER_CONTACT = variables.text("SWEEPER_CONTACT")
SWEEPER_JOIN_CODE = variables.text("SWEEPER_JOIN_CODE")
if re.search(r"\s#|^#\s", SWEEPER_JOIN_CODE):
    raise variables.SetUpError(
        "SWEEPER_JOIN_CODE has “ #” in it, which looks like a comment that was read as part of the"
        " code: put the comment on a line of its own, or choose another code."
    )
SWEEPER_OIDC = sign_on.provider()
SWEEPER_STAFF_TWO_STEP = variables.flag("SWEEPER_STAFF_TWO_STEP", False)
SWEEPER_SIGN_UP = variables.choice(
    "SWEEPER_SIGN_UP", ["open", "code", "sso", "closed"], "code" if SWEEPER_JOIN_CODE else "open"
)
if SWEEPER_SIGN_UP == "code" and not SWEEPER_JOIN_CODE:
    raise variables.SetUpError("SWEEPER_SIGN_UP=code needs a code: set SWEEPER_JOIN_CODE too.")
if SWEEPER_SIGN_UP == "sso" and not SWEEPER_OIDC:
    raise variables.SetUpError("SWEEPER_SIGN_UP=sso needs a provider: set SWEEPER_OIDC_URL too.")
SWEEPER_GUESTS = variables.flag(
    "SWEEPER_GUESTS", SWEEPER_SIGN_UP == "open" and not SWEEPER_MEMBERS_ONLY
)

INSTALLED_APPS = [
    "sweeper_site",
    "sweeper_site.api",
    "sweeper_site.community",
    "sweeper_site.community.webhooks",
    "contests.tournaments",
    "contests.league",
    "contests",
    "contests.coop",
    "leaderboard.classes",
    "leaderboard.feed",
    "leaderboard.groups",
    "leaderboard.moderation",
    "leaderboard.ratings",
    "leaderboard",
    "games.lessons",
    "games.watching",
    "games",
    "accounts",
    "live",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "channels",
    "django_htmx",
    "template_partials",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "sweeper_site.middleware.log_requests",
    "sweeper_site.middleware.check_host",
    "django.middleware.security.SecurityMiddleware",
    "sweeper_site.static_files.serve_static_files",
    "sweeper_site.community.shown.keep_fresh",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "accounts.cookies.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.find_player",
    "accounts.languages.LanguageMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.middleware.private_pages",
    "accounts.middleware.htmx_redirects",
    "allauth.account.middleware.AccountMiddleware",
    "sweeper_site.members_only.MembersOnlyMiddleware",
    "accounts.two_step.middleware.StaffMiddleware",
]
ROOT_URLCONF = "sweeper_site.urls"
ASGI_APPLICATION = "sweeper_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"] if folders.IS_CHECKOUT else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "sweeper_site.community.tags",
                "sweeper_site.dates",
                "sweeper_site.slots",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.guests.template_context",
            ],
        },
    }
]

DATABASES = {"default": services.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = services.redis_url()
CACHES = {"default": services.cache(REDIS_URL)}
CHANNEL_LAYERS = {"default": services.channel_layer(REDIS_URL)}

AUTH_USER_MODEL = "accounts.Player"
ABSOLUTE_URL_OVERRIDES = {"accounts.player": lambda player: f"/players/{player.username}/"}
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["accounts.passwords.LeanArgon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.passwords.PasswordRulesValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_ENGINE = "accounts.cookies"
# Different for each site, so that two Sweepers on one host do not sign each other out either.
_site_id = sha256(f"cookie {SECRET_KEY}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"sweeper_{_site_id}_sessionid"
CSRF_COOKIE_NAME = "sweeper_csrftoken"
MESSAGE_STORAGE = "accounts.cookies.MessageStorage"
LOGIN_URL = "landing"
LOGIN_REDIRECT_URL = "games:play"
# accounts.adapter and accounts.forms hold everything else about allauth.
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.SignInForm",
    "signup": "accounts.forms.SignUpForm",
    "reset_password": "accounts.forms.ResetForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if SWEEPER_VERIFY_EMAIL else "none"
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_RATE_LIMITS = RATE_LIMITS
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]
ACCOUNT_REAUTHENTICATION_TIMEOUT = 10 * 60
ACCOUNT_SESSION_REMEMBER = True
SOCIALACCOUNT_ADAPTER = "accounts.sso.adapter.ProviderAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False
MFA_ADAPTER = "accounts.two_step.adapter.TwoStepAdapter"
MFA_FORMS = {"authenticate": "accounts.two_step.forms.CodeForm"}
# Most sites confirm no address.
MFA_ALLOW_UNVERIFIED_EMAIL = True
# In steps of 30 seconds, for a slow typist or a phone's clock.
MFA_TOTP_TOLERANCE = 1

EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD, _scheme = services.mail_server()
EMAIL_USE_TLS, EMAIL_USE_SSL = _scheme == "smtp+tls", _scheme == "smtps"
# A mailed link signs its reader in. It is printed only if nobody else can ask for one.
SWEEPER_CAN_MAIL = bool(EMAIL_HOST) or not (_public or _on_lan)
_mail_backend = "smtp" if EMAIL_HOST else "console" if SWEEPER_CAN_MAIL else "dummy"
EMAIL_BACKEND = f"django.core.mail.backends.{_mail_backend}.EmailBackend"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = SERVER_EMAIL = services.mail_sender(_public.host if _public else "localhost")

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # The tiles' artwork is inside the style sheet, so that a flag never waits for the network.
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

LANGUAGE_CODE = "en"
# Each under its own name, which is what somebody lost in another language looks for.
LANGUAGES = [("en", "English"), ("es", "Español"), ("de", "Deutsch"), ("zh-hans", "简体中文")]
LANGUAGE_COOKIE_NAME = "sweeper_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_HTTPONLY, LANGUAGE_COOKIE_SAMESITE = True, "Lax"
LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE
TIME_ZONE = "UTC"
STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "sweeper_site.static_files.VersionedStorage"},
}

# Last, when every variable has been read.
UNKNOWN_VARIABLES = misspellings.unknown_variables(variables.names_read)

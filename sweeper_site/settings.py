"""Every setting, fed by the environment. docs/hosting.md describes each variable."""

from pathlib import Path

import django_stubs_ext
import environ
from django.core.management.utils import get_random_secret_key

# Lets generic annotations such as ModelAdmin[Game] run.
django_stubs_ext.monkeypatch()

env = environ.Env()
BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(env.str("SWEEPER_DATA_DIR", str(BASE_DIR / "data")))
DATA_DIR.mkdir(parents=True, exist_ok=True)
if not (DATA_DIR / "secret-key").exists():
    (DATA_DIR / "secret-key").write_text(get_random_secret_key())
SECRET_KEY = env.str("SECRET_KEY", "") or (DATA_DIR / "secret-key").read_text()
DEBUG = env.bool("SWEEPER_DEBUG", False)
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]

SWEEPER_FAIR_PLAY = env.bool("SWEEPER_FAIR_PLAY", True)
SWEEPER_SIGN_UP = env.str("SWEEPER_SIGN_UP", "open")  # open, code or closed
SWEEPER_JOIN_CODE = env.str("SWEEPER_JOIN_CODE", "")
SWEEPER_MEMBERS_ONLY = env.bool("SWEEPER_MEMBERS_ONLY", False)
SWEEPER_SOLVER_WORKERS = env.int("SWEEPER_SOLVER_WORKERS", 2)

INSTALLED_APPS = [
    "sweeper_site",
    "contests",
    "leaderboard",
    "games",
    "accounts",
    "live",
    "allauth",
    "allauth.account",
    "channels",
    "django_htmx",
    "template_partials",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.middleware.htmx_redirects",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.MembersOnlyMiddleware",
]
ROOT_URLCONF = "sweeper_site.urls"
ASGI_APPLICATION = "sweeper_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "sweeper.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["accounts.hashers.LeanArgon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.passwords.PasswordRulesValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "landing"
LOGIN_REDIRECT_URL = "games:play"
# accounts.adapter and accounts.forms hold everything else about allauth.
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"login": "accounts.forms.SignInForm", "signup": "accounts.forms.SignUpForm"}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"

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
TIME_ZONE = "UTC"
STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True

"""These are all of Django's settings. docs/deployment.md lists the environment variables."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from . import environment
from .operations import logs, postgres, sqlite

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

environment.load_settings_file()

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
BACKUP_DIR = environment.path("TREKANT_BACKUP_DIR", lambda: DATA_DIR / "backups")
DEBUG = environment.debug()
BASE_URL = environment.origin("TREKANT_BASE_URL")
PORT = environment.text("PORT")
OPERATOR = environment.text("TREKANT_OPERATOR")
CONTACT = environment.text("TREKANT_CONTACT")
TRUSTED_PROXIES = environment.networks("TREKANT_TRUSTED_PROXIES")
DAILY_START = environment.day("TREKANT_DAILY_START", "2026-01-01")
SKIP_CHORES = environment.flag("TREKANT_SKIP_CHORES")
OTHER_GAMES = environment.links("TREKANT_OTHER_GAMES")
PUSH_ORIGIN = environment.origin("TREKANT_PUSH_ORIGIN")
METRICS_TOKEN = environment.token("TREKANT_METRICS_TOKEN")

INSTALLED_APPS = [
    "trekant",
    "trekant.accounts",
    "stats",
    "daily",
    "games",
    "axes",
    "django_htmx",
    "template_partials.apps.SimpleAppConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",  # Only trekant/accounts/sessions.py uses this.
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    *(["trekant.operations.middleware.measure_requests"] if METRICS_TOKEN else []),
    "trekant.operations.middleware.healthz",
    "games.play.views.answer_polls_first",
    "trekant.operations.proxies.behind_proxy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "games.people.receipts.ReceiptMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "csp.middleware.CSPMiddleware",
    "trekant.operations.middleware.limit_body_size",
    "trekant.operations.middleware.add_site_headers",
    "trekant.errors.ErrorMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "games.people.middleware.PlayerMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "trekant.accounts.middleware.StalePageMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "trekant.urls"
WSGI_APPLICATION = "trekant.wsgi.application"

_CACHED_TEMPLATES = (
    "django.template.loaders.cached.Loader",
    ["trekant.assets.UnindentingLoader"],
)
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            # Templates do not get the request, since its player leads to every hidden tile.
            "context_processors": ["trekant.pages.context_processors.site"],
            "builtins": [
                "games.templatetags",
                "trekant.assets",
                "template_partials.templatetags.partials",
            ],
            "loaders": [("template_partials.loader.Loader", [_CACHED_TEMPLATES])],
        },
    }
]

if _url := environment.text("DATABASE_URL"):
    DATABASES = {"default": postgres.settings_for(_url)}
else:
    DATABASES = {"default": sqlite.settings_for(DATA_DIR / "trekant.sqlite3")}
if DEBUG:  # Parts of templates are cached, and an edit must show at once.
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
    "trekant.accounts.authentication.RecoveryCodeBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
MESSAGE_STORAGE = "games.shortcuts.NoticeStorage"

# A name is locked at one address only, so that nobody can lock out a stranger or a classmate.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_USERNAME_FORM_FIELD = "username"
AXES_USERNAME_CALLABLE = "trekant.accounts.authentication.throttled_name"
AXES_CLIENT_IP_CALLABLE = "trekant.accounts.authentication.throttled_address"
AXES_LOCKOUT_CALLABLE = "trekant.accounts.authentication.locked_out"
AXES_SENSITIVE_PARAMETERS = [
    "username",
    "ip_address",
    "csrfmiddlewaretoken",
    "recovery_code",
    "new_password",
]

LANGUAGE_CODE = "da"
TIME_ZONE = "Europe/Copenhagen"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "trekant.assets.HashedStorage"}}

# With no public address set, the site answers to any name, so that it works on a home network.
ALLOWED_HOSTS = [split_domain_port(urlsplit(BASE_URL).netloc)[0] or "*"]
CSRF_TRUSTED_ORIGINS = [BASE_URL] if BASE_URL else []
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = BASE_URL.startswith("https:")
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
# HSTS for subdomains, and preloading, would bind the operator's other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 50
CSRF_COOKIE_NAME = "trekant_csrf"  # Another Django site on this host may use the default name.
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "trekant.errors.csrf_failure"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "style-src-attr": ["'unsafe-inline'"],  # Slots and animations are placed by `style`.
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": logs.Formatter, "fmt": "%(asctime)s %(levelname)s %(name)s %(message)s"}
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain"},
        "refusals": {"()": logs.SecurityHandler},
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"filters": [logs.without_paths]},
        "django.security": {"handlers": ["refusals"], "level": "WARNING", "propagate": False},
        "axes": {"level": "ERROR"},
    },
}

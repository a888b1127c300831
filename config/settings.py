"""One set of settings for both ways to run; the environment picks the database and the broker."""

from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from kombu import Queue
from platformdirs import user_data_path

from config.secret import stored_secret_key

django_stubs_ext.monkeypatch()
env = environ.Env()

DATA_DIR = Path(env.str("MANX_DATA_DIR", "") or user_data_path("manx")).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
REDIS_URL: str = env.str("REDIS_URL", "")
RATE_LIMITS: bool = env.bool("MANX_RATE_LIMITS", True)
HOUSE_BOTS: bool = env.bool("MANX_HOUSE_BOTS", True)
DEAL_POOL: int = env.int("MANX_DEAL_POOL", 6)
ANALYSES_AT_ONCE: int = env.int("MANX_ANALYSES_AT_ONCE", 1)

DEBUG = False
SECRET_KEY = env.str("MANX_SECRET_KEY", "") or stored_secret_key(DATA_DIR)
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = env.list("MANX_ALLOWED_HOSTS", default=LOOPBACK_HOSTS)

# Lowest first: `rebuild` takes their projections in this order.
INSTALLED_APPS = [
    "common",
    "accounts",
    "games",
    "tournaments",
    "players",
    "analysis",
    "housebots",
    "live",
    "lobby",
    "operations",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "common.assets.AssetMiddleware",
    "operations.compression.CompressionMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "common.middleware.RefusalMiddleware",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TIME_ZONE = "UTC"
USE_I18N = False

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

STATIC_URL = "/static/"
STORAGES = {"staticfiles": {"BACKEND": "common.assets.VersionedStorage"}}

# Database

database: dict[str, Any]
if env.str("DATABASE_URL", ""):
    database = env.db_url("DATABASE_URL")
else:
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "manx.sqlite3"}

if database["ENGINE"] == "django.db.backends.sqlite3":
    database["OPTIONS"] = {
        # A deferred transaction that turns to writing fails at once instead of waiting its turn.
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    # A pool, because under ASGI each request has a new thread and CONN_MAX_AGE would leak.
    database["CONN_HEALTH_CHECKS"] = True
    database["OPTIONS"] = {
        "connect_timeout": 3,
        "pool": {"min_size": 2, "max_size": 16, "timeout": 3, "reconnect_timeout": 2},
        **database.get("OPTIONS", {}),
    }

DATABASES = {"default": database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Accounts

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "accounts:sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
REST_KNOX = {"AUTH_HEADER_PREFIX": "Bearer", "TOKEN_TTL": None}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# API

DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_PARSER_CLASSES": ["common.api.codec.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["common.api.codec.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "common.api.codec.AlwaysJSON",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "common.api.pagination.ForwardPagination",
    "DEFAULT_SCHEMA_CLASS": "common.api.schema.Schema",
    "EXCEPTION_HANDLER": "common.api.errors.handle_exception",
    "URL_FORMAT_OVERRIDE": None,  # `?format=` filters tournaments.
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Manx",
    "DESCRIPTION": "Play, watch and replay games of Manx solitaire.",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "ENUM_NAME_OVERRIDES": {"GameStatusEnum": "games.models.STATUSES"},
}

# Celery

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = {} if REDIS_URL else {"polling_interval": 0.05}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "scoring"
CELERY_TASK_QUEUES = [Queue("scoring"), Queue("bots"), Queue("search")]
CELERY_TASK_IGNORE_RESULT = True
# The analyses, the deal pool and the bots cannot fill these, so scoring never waits for them.
CELERY_WORKER_CONCURRENCY = ANALYSES_AT_ONCE + 3
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# Deadlines live in columns, so beat has nothing worth keeping in a file.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}

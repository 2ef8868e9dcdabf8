"""Settings. Everything that a school may change is an environment variable."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured

from competitions.disk import SQLITE_PRAGMAS
from competitions.network.labels import LONGEST, is_label, tidy_label
from oyclass.data_folder import data_folder, kept_secret

django_stubs_ext.monkeypatch()  # lets annotations such as ModelForm[Pupil] run

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and docs/ inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DOCS_DIR = _ASSETS / "docs"

DATA_DIR = data_folder()
SECRET_KEY = kept_secret(DATA_DIR / "secret-key", 48)
DEBUG = os.environ.get("OYCLASS_DEBUG") == "1"
# A laptop's address changes from room to room, so any name is accepted unless some are listed.
ALLOWED_HOSTS = [host.strip() for host in os.environ.get("OYCLASS_HOSTS", "*").split(",")]
TABLET_URL = os.environ.get("OYCLASS_URL", "").rstrip("/")
NETWORK_NAME = tidy_label(os.environ.get("OYCLASS_NAME", ""))
if NETWORK_NAME and not is_label(NETWORK_NAME):
    raise ImproperlyConfigured(
        f"OYCLASS_NAME must be off, or up to {LONGEST} letters from a to z, digits and hyphens "
        "that start with a letter and do not end with a hyphen"
    )
REDIS_URL = os.environ.get("REDIS_URL", "")
BEHIND_PROXY = os.environ.get("OYCLASS_BEHIND_PROXY") == "1"
LISTENS_EVERYWHERE = True  # `serve --host` clears this
MOST_SOCKETS = 1_000_000  # in one process; `serve` lowers it to what the system allows
# `serve` sets these too. See `competitions/laptop/`.
LAPTOP_RUN = ""  # a random name, new after each restore; empty where this is no laptop install
LAPTOP_ADDRESS = ""  # for a browser on this computer
LAPTOP_FLAGS: list[str] = []  # to start with at sign-in
LAPTOP_FOLLOWS = False  # whether this copy takes over starting at sign-in from another
MISSED_PORT = 0  # the usual one, if another program has it

INSTALLED_APPS = [
    "oyclass",
    "competitions",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "servestatic",
    "oyclass.static_files.OurStaticFiles",
    "django_htmx",
]
MIDDLEWARE = [
    "competitions.pages.health.answer_probes",
    "django.middleware.security.SecurityMiddleware",
    "oyclass.middleware.page_policy",
    "competitions.api.gateway.answer_api",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "competitions.middleware.school_locale",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "competitions.middleware.one_change_at_a_time",
]
ROOT_URLCONF = "oyclass.urls"
ASGI_APPLICATION = "oyclass.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "builtins": [
                "competitions.guide.tags",
                "competitions.saving.tags",
                "competitions.rewards.character_tags",
                "competitions.pages.navigation.tags",
            ],
            "libraries": {
                "contests": "competitions.pages.contests.tags",
                "goals": "competitions.pages.goals.tags",
                "plans": "competitions.pages.plans.tags",
            },
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "competitions.laptop.access.for_templates",
            ],
        },
    },
]

DATABASES: dict[str, Any] = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "oyclass.sqlite3"},
}
if _database_url := os.environ.get("DATABASE_URL"):
    DATABASES["default"] = dj_database_url.parse(_database_url)
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        "init_command": f"{SQLITE_PRAGMAS}; PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
else:
    try:
        import psycopg  # noqa: F401 (Django would say only that it could not load it)
    except ImportError as error:
        raise ImproperlyConfigured(
            "DATABASE_URL needs PostgreSQL's driver, which is not on this computer (none is made "
            "for Windows on ARM). Put its libpq on PATH, or unset DATABASE_URL to use SQLite"
        ) from error
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    # A pool for each process. The desk's threads keep six connections, and pages share the rest.
    _pool = {"min_size": 1, "max_size": 16, "timeout": 10, "reconnect_timeout": 5}
    DATABASES["default"].setdefault("OPTIONS", {}).update(pool=_pool, connect_timeout=5)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "competitions.Staff"
AUTHENTICATION_BACKENDS = ["competitions.roster.backends.StaffBackend"]
# Hosts on the server's own network that a school may name as its OpenID Connect provider.
PRIVATE_PROVIDERS = (
    os.environ.get("OYCLASS_PRIVATE_PROVIDERS", "").lower().replace(",", " ").split()
)
PASSWORD_RESET_TIMEOUT = 24 * 3600
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "sign-in"
SESSION_COOKIE_NAME = "oyclass_session"
CSRF_COOKIE_NAME = "oyclass_csrf"
if TABLET_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Browsers' preload lists take only whole public domains, and never give them back.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
DATA_UPLOAD_MAX_MEMORY_SIZE = 12 * 1024 * 1024
# Keep uploads in memory: a roster file holds more about children than oyclass stores.
FILE_UPLOAD_MAX_MEMORY_SIZE = DATA_UPLOAD_MAX_MEMORY_SIZE
DATA_UPLOAD_MAX_NUMBER_FILES = 100
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

MAIL_URL = os.environ.get("OYCLASS_MAIL_URL", "")
DEFAULT_FROM_EMAIL = os.environ.get("OYCLASS_MAIL_FROM", "oyclass@localhost")
if MAIL_URL:
    _mail = urlsplit(MAIL_URL)
    if _mail.scheme not in ("smtp", "smtp+tls", "smtp+ssl") or not TABLET_URL:
        raise ImproperlyConfigured(
            "OYCLASS_MAIL_URL must start smtp://, smtp+tls:// or smtp+ssl://, and needs OYCLASS_URL"
        )
    EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.scheme == "smtp+tls", _mail.scheme == "smtp+ssl"
    EMAIL_HOST = _mail.hostname
    EMAIL_PORT = _mail.port or (587 if EMAIL_USE_TLS else 465 if EMAIL_USE_SSL else 25)
    EMAIL_HOST_USER = unquote(_mail.username or "")
    EMAIL_HOST_PASSWORD = unquote(_mail.password or "")
    EMAIL_TIMEOUT = 20

# The language of the source's strings, used on the command line. To gettext, "en" is American.
LANGUAGE_CODE = "en-001"
LANGUAGES = [(code, code) for code in (LANGUAGE_CODE, "en-us", "en-gb", "es", "es-mx")]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "oyclass.storage.HashedStaticFiles"},
}

if REDIS_URL:
    # The pub/sub layer: the other drops messages when it is full, and redis-py 8 times it out.
    _redis = {"address": REDIS_URL, "socket_timeout": None, "socket_keepalive": True}
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            # Redis publishes across its databases, and two installs may have one each.
            "CONFIG": {"hosts": [_redis], "prefix": f"oyclass{urlsplit(REDIS_URL).path}"},
        }
    }

TASKS_APP = "oyclass.celery.app"
CELERY_BROKER_URL = REDIS_URL or "folder://localhost/"
CELERY_BROKER_TRANSPORT = None if REDIS_URL else "oyclass.broker:Transport"
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "oyclass"
# Each queue has its own consumer, so a task waits only for those in the same queue.
_QUEUES = {
    CELERY_TASK_DEFAULT_QUEUE: ["tidy", "run_jobs", "run_tournaments"],
    "mail": ["mail_job"],
    "contests": ["run_contests"],
    "draws": ["draw_job"],
    "long": ["import_job", "export_job", "backup_job", "retention_job", "fill_demo"],
}
CELERY_TASK_QUEUES = {queue: {"exchange": queue, "routing_key": queue} for queue in _QUEUES}
CELERY_TASK_ROUTES = {
    f"competitions.tasks.{task}": {"queue": queue}
    for queue, tasks in _QUEUES.items()
    for task in tasks
}
# Opening SQLite's file costs more than most tasks do. PostgreSQL's connections go back to a pool.
CELERY_DB_REUSE_MAX = 100 if DATABASES["default"]["ENGINE"].endswith("sqlite3") else None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULE = {
    # A message that no worker takes in time expires, since the next does the same work.
    name: {
        "task": f"competitions.tasks.{name}",
        "schedule": every,
        "args": args,
        "options": {"expires": 5 * every},
    }
    for name, every, args in [
        ("run_jobs", 10, []),
        ("tidy", 600, []),
        ("run_contests", 5, []),
        ("run_tournaments", 2, [False]),  # without the draws
    ]
}
# Short, so that the schedule catches up soon after a laptop wakes.
CELERY_BEAT_MAX_LOOP_INTERVAL = 5

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "oyclass.logs.Plain",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        },
        "json": {"class": "oyclass.logs.Json"},
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "json" if os.environ.get("OYCLASS_LOG_FORMAT") == "json" else "plain",
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # These warn of every refused request.
        "django.request": {"level": "ERROR"},
        "django.security.csrf": {"level": "ERROR"},
        # It would complain at every try. The announcer logs each fault once.
        "zeroconf": {"level": "CRITICAL"},
    },
}

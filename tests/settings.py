"""The real settings on throwaway data. `TEST_DATABASE=postgresql` swaps SQLite for PostgreSQL."""

import atexit
import os
import shutil
import tempfile

from tests.support.processes import free_port

_folder = tempfile.mkdtemp(prefix="manx-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

POSTGRESQL_PORT = free_port() if os.environ.get("TEST_DATABASE") == "postgresql" else None
os.environ.update(
    MANX_DATA_DIR=_folder,
    MANX_RATE_LIMITS="off",
    MANX_HOUSE_BOTS="off",
    MANX_DEAL_POOL="0",
    REDIS_URL="",
    DATABASE_URL=f"postgresql://manx@127.0.0.1:{POSTGRESQL_PORT}/postgres"
    if POSTGRESQL_PORT
    else "",
)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

if not POSTGRESQL_PORT:
    # A file, so that threads and other processes share it as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

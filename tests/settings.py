"""The real settings, on a throw-away data directory."""

import atexit
import os
import shutil
import tempfile

_directory = tempfile.mkdtemp(prefix="trekant-tests-")
atexit.register(shutil.rmtree, _directory, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("TREKANT_")]:
    if _name != "TREKANT_CHROMIUM":
        del os.environ[_name]
os.environ["TREKANT_DATA_DIR"] = _directory
os.environ["TREKANT_SKIP_CHORES"] = "1"
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop running

from trekant.settings import *  # noqa: E402, F403
from trekant.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}  # a file, as in use
DATABASES["default"]["CONN_MAX_AGE"] = 0  # the live server makes a thread for each connection

STATIC_ROOT = None
STORAGES = {"staticfiles": {"BACKEND": "tests.storage.UnhashedStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

import os
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from .operations.charsets import utf8_only
from .operations.postgres import STATEMENT_SECONDS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trekant.settings")
application: WSGIApplication = utf8_only(get_wsgi_application())
if settings.DEBUG:
    from .operations.debugging import for_this_machine  # needs the models loaded

    application = for_this_machine(application)
# Only requests get a time limit on PostgreSQL, since a migration or a backup may take minutes.
settings.DATABASES["default"]["TIME_LIMIT"] = STATEMENT_SECONDS

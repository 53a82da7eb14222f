import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from .operations.databases import limit_statements

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trekant.settings")
application = get_wsgi_application()
limit_statements(settings.DATABASES["default"])

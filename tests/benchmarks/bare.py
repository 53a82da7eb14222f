"""The yardstick: Django with no middleware and one view, under the site's gunicorn settings."""

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path

urlpatterns = [path("", lambda request: HttpResponse("ok", headers={"Content-Length": "2"}))]

if __name__ == "__main__":
    settings.ROOT_URLCONF, settings.MIDDLEWARE = __name__, []
    application = get_wsgi_application()
    from trekant.operations.server import Server, listen  # needs Django set up

    listener = listen("127.0.0.1", 0)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    Server(application, listener, workers=2).run()

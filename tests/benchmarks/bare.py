"""The yardstick: Django with no middleware and one view, under the site's gunicorn settings."""

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path

from trekant.operations.server import Server, listen

urlpatterns = [path("", lambda request: HttpResponse("ok", headers={"Content-Length": "2"}))]

if __name__ == "__main__":
    settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["*"])
    listener = listen("127.0.0.1", 0)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    Server(get_wsgi_application(), listener, workers=2).run()

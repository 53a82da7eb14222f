from django.urls import path

from . import crawlers, home, views
from .contents import PAGES

app_name = "pages"
urlpatterns = [
    path("", home.front, name="front"),
    *(path(page.path, views.content, {"page": page}, name=page.name) for page in PAGES),
    path("oevelser/<slug:slug>/", views.drill, name="drill"),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
    path("robots.txt", crawlers.robots),
    path("manifest.webmanifest", crawlers.manifest, name="manifest"),
    path("favicon.ico", crawlers.favicon),
]

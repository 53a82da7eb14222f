from django.urls import path

from . import machines, views
from .registry import PAGES

app_name = "pages"
urlpatterns = [
    path("", views.front, name="front"),
    *(path(page.path, views.content, {"page": page}, name=page.name) for page in PAGES),
    path("oevelser/<slug:slug>/", views.drill, name="drill"),
    path("sitemap.xml", machines.sitemap, name="sitemap"),
    path("robots.txt", machines.robots),
    path("manifest.webmanifest", machines.manifest, name="manifest"),
    path("favicon.ico", machines.favicon),
]

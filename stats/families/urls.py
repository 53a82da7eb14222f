from django.urls import path

from . import link, views

app_name = "families"
urlpatterns = [
    path("", views.home, name="home"),
    path("<slug:token>/", link.join, name="join"),
]

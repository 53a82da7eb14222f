from django.urls import path

from . import joining, views

app_name = "families"
urlpatterns = [
    path("", views.home, name="home"),
    path("<slug:token>/", joining.join, name="join"),
]

from django.urls import path

from .views import access, data, pages

app_name = "accounts"
urlpatterns = [
    path("", pages.overview, name="overview"),
    path("opret/", access.sign_up, name="sign_up"),
    path("log-ind/", access.log_in, name="login"),
    path("log-ud/", access.log_out, name="logout"),
    path("gendan/", access.recover, name="recover"),
    path("adgangskode/", access.change_password, name="password"),
    path("data/", data.download, name="download"),
    path("slet/", data.erase, name="erase"),
]

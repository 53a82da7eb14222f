from django.urls import path

from . import views

app_name = "accounts"
urlpatterns = [
    path("", views.overview, name="overview"),
    path("opret/", views.sign_up, name="sign_up"),
    path("log-ind/", views.log_in, name="login"),
    path("log-ud/", views.log_out, name="logout"),
    path("gendan/", views.recover, name="recover"),
    path("adgangskode/", views.change_password, name="password"),
    path("data/", views.download, name="download"),
    path("slet/", views.erase, name="erase"),
]

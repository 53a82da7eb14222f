from django.urls import path

from . import devices, my_page, views

app_name = "accounts"
urlpatterns = [
    path("mig/", my_page.mine, name="mine"),
    path("mig/indstillinger/", my_page.settings, name="settings"),
    path("mig/flyt/", devices.show_code, name="transfer"),
    path("mig/andre-enheder/", devices.sign_the_others_out, name="other_devices"),
    path("flyt/", devices.type_code, name="code"),
    path("flyt/<slug:token>/", devices.arrive, name="arrive"),
    path("hvem/", devices.choose, name="people"),
    path("hvem/nu/", devices.playing_now, name="playing"),
    path("hvem/saml/<int:player_id>/", devices.merge_people, name="join"),
    path("hvem/fjern/<int:player_id>/", devices.remove_person, name="take_off"),
    path("konto/", views.overview, name="overview"),
    path("konto/opret/", views.sign_up, name="sign_up"),
    path("konto/log-ind/", views.log_in, name="login"),
    path("konto/log-ud/", views.log_out, name="logout"),
    path("konto/gendan/", views.recover, name="recover"),
    path("konto/adgangskode/", views.change_password, name="password"),
    path("konto/data/", views.download, name="download"),
    path("konto/slet/", views.erase, name="erase"),
]

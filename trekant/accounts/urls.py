from django.urls import path

from .views import access, data, pages, people, transfer

app_name = "accounts"
urlpatterns = [
    path("mig/", pages.mine, name="mine"),
    path("mig/indstillinger/", pages.flip_switch, name="switch"),
    path("mig/flyt/", transfer.offer, name="transfer"),
    path("mig/andre-enheder/", transfer.sign_the_others_out, name="other_devices"),
    path("flyt/", transfer.type_code, name="code"),
    path("flyt/<slug:token>/", transfer.arrive, name="arrive"),
    path("hvem/", people.choose, name="people"),
    path("hvem/nu/", people.playing_now, name="playing"),
    path("hvem/saml/<int:player_id>/", people.join, name="join"),
    path("hvem/fjern/<int:player_id>/", people.take_off, name="take_off"),
    path("konto/", pages.overview, name="overview"),
    path("konto/opret/", access.sign_up, name="sign_up"),
    path("konto/log-ind/", access.log_in, name="login"),
    path("konto/log-ud/", access.log_out, name="logout"),
    path("konto/gendan/", access.recover, name="recover"),
    path("konto/adgangskode/", access.change_password, name="password"),
    path("konto/data/", data.download, name="download"),
    path("konto/slet/", data.erase, name="erase"),
]

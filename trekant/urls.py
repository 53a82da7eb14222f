from django.urls import include, path

urlpatterns = [
    path("spil/", include("games.urls")),
    path("konto/", include("trekant.accounts.urls")),
    path("statistik/", include("stats.urls")),
    path("", include("daily.urls")),
    path("", include("trekant.pages.urls")),
]

handler400 = "trekant.errors.bad_request"
handler403 = "trekant.errors.forbidden"
handler404 = "trekant.errors.not_found"
handler500 = "trekant.errors.server_error"

from django.urls import include, path

from games.push.views import service_worker

urlpatterns = [
    path("", include("games.urls")),  # It comes first, since most requests are taps.
    path("", include("trekant.accounts.urls")),
    path("statistik/", include("stats.urls")),
    path("familien/", include("daily.families.urls")),
    path("service-worker.js", service_worker, name="service_worker"),
    path("", include("daily.urls")),
    path("", include("trekant.pages.urls")),
]

handler400 = "trekant.errors.bad_request"
handler403 = "trekant.errors.forbidden"
handler404 = "trekant.errors.not_found"
handler500 = "trekant.errors.server_error"

from django.urls import include, path

from games.push.views import service_worker

urlpatterns = [
    path("", include("trekant.accounts.urls")),
    path("statistik/", include("stats.urls")),
    path("familien/", include("daily.families.urls")),
    path("service-worker.js", service_worker, name="service_worker"),
    path("", include("games.urls")),
    path("", include("daily.urls")),
    path("", include("trekant.pages.urls")),
]

handler400 = "trekant.operations.errors.bad_request"
handler403 = "trekant.operations.errors.forbidden"
handler404 = "trekant.operations.errors.not_found"
handler500 = "trekant.operations.errors.server_error"

"""What crawlers and browsers ask for."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from daily import archive, clock
from games.people.visitors import for_anyone

from .registry import PAGES
from .site import Site

for_an_hour = cache_control(public=True, max_age=3600)


@for_anyone
@require_safe
@for_an_hour
def sitemap(request: HttpRequest) -> HttpResponse:
    routes = ["pages:front", "games:together", "games:puzzles", "games:pads"]
    paths = [reverse(each) for each in (*routes, *(page.route for page in PAGES))]
    if days := clock.days_so_far():
        paths += [reverse("daily:today"), reverse("daily:archive")]
        paths += [reverse("daily:month", args=[d]) for d in days if d.day == 1 or d == days[0]]
        paths += [reverse("daily:day", args=[day]) for day in archive.played_days()]
    return render(request, "pages/sitemap.xml", {"paths": paths}, "application/xml")


@for_anyone
@require_safe
@for_an_hour
def robots(request: HttpRequest) -> HttpResponse:
    # Statistik and Konto stay open to crawlers, which could not otherwise read their noindex.
    lines = [
        "User-agent: *",
        "Disallow: /spil/",
        "Disallow: /dagens-runde/*/bedste-spil/",
        f"Sitemap: {Site(request).origin}{reverse('pages:sitemap')}",
    ]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")


@for_anyone
@require_safe
@for_an_hour
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    details = {
        "name": "Trekantdomino",
        "short_name": "Trekantdomino",
        "lang": "da",
        "start_url": reverse("pages:front"),
        "display": "standalone",  # iOS gives push messages to nothing less
        "background_color": "#1d6049",
        "theme_color": "#123d30",
        "icons": icons,
    }
    return JsonResponse(details, content_type="application/manifest+json")


@for_anyone
@require_safe
@for_an_hour
def favicon(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(static("img/icon-192.png"))

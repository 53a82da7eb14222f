"""Crawlers and browsers get the sitemap, robots.txt, the manifest and JSON-LD from here."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from daily import archive, clock
from games.people.middleware import same_for_everyone
from games.shortcuts import origin_of

from .contents import FAQ, PAGES, Page

_cached_for_an_hour = cache_control(public=True, max_age=3600)
_SchemaItem = dict[str, Any]


@same_for_everyone
@require_safe
@_cached_for_an_hour
def sitemap(request: HttpRequest) -> HttpResponse:
    routes = ["pages:front", "games:together", "games:puzzles", "games:pads"]
    paths = [reverse(each) for each in (*routes, *(page.route for page in PAGES))]
    if days := clock.days_so_far():
        paths += [reverse("daily:today"), reverse("daily:archive")]
        paths += [reverse("daily:month", args=[d]) for d in days if d.day == 1 or d == days[0]]
        paths += [reverse("daily:day", args=[day]) for day in archive.played_days()]
    return render(request, "pages/sitemap.xml", {"paths": paths}, "application/xml")


@same_for_everyone
@require_safe
@_cached_for_an_hour
def robots(request: HttpRequest) -> HttpResponse:
    # Statistik and Konto stay open to crawlers, which could not otherwise read their noindex.
    lines = [
        "User-agent: *",
        "Disallow: /spil/",
        "Disallow: /dagens-runde/*/bedste-spil/",
        f"Sitemap: {origin_of(request)}{reverse('pages:sitemap')}",
    ]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")


@same_for_everyone
@require_safe
@_cached_for_an_hour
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


@same_for_everyone
@require_safe
@_cached_for_an_hour
def favicon(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(static("img/icon-192.png"))


def json_ld(*items: _SchemaItem) -> SafeString:
    data = json.dumps({"@context": "https://schema.org", "@graph": items}, ensure_ascii=False)
    safe = data.replace("<", r"\u003c")  # no text can close the element
    return SafeString(f'<script type="application/ld+json">{safe}</script>')


def game_data(origin: str) -> _SchemaItem:
    return {
        "@type": ["VideoGame", "WebApplication"],
        "name": "Trekantdomino",
        "url": origin + reverse("pages:front"),
        "description": "Domino med trekantede brikker, mod computeren eller med familien.",
        "inLanguage": "da",
        "applicationCategory": "GameApplication",
        "operatingSystem": "Alle",
        "gamePlatform": "Webbrowser",
        "playMode": ["https://schema.org/SinglePlayer", "https://schema.org/MultiPlayer"],
        "isAccessibleForFree": True,
        "offers": {"@type": "Offer", "price": "0", "priceCurrency": "DKK"},
    }


def breadcrumb_data(origin: str, page: Page) -> _SchemaItem:
    trail = [("Trekantdomino", "pages:front"), (page.label, page.route)]
    return {
        "@type": "BreadcrumbList",
        "itemListElement": [
            {"@type": "ListItem", "position": place, "name": name, "item": origin + reverse(route)}
            for place, (name, route) in enumerate(trail, 1)
        ],
    }


def faq_data() -> _SchemaItem:
    return {
        "@type": "FAQPage",
        "mainEntity": [
            {
                "@type": "Question",
                "name": question.text,
                "acceptedAnswer": {"@type": "Answer", "text": question.plain_answer()},
            }
            for question in FAQ
        ],
    }

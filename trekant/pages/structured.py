"""JSON-LD for search engines."""

import json
from typing import Any

from django.urls import reverse
from django.utils.safestring import SafeString

from .questions import FAQ
from .registry import Page

Thing = dict[str, Any]


def script(*things: Thing) -> SafeString:
    data = json.dumps({"@context": "https://schema.org", "@graph": things}, ensure_ascii=False)
    safe = data.replace("<", r"\u003c")  # no text can close the element
    return SafeString(f'<script type="application/ld+json">{safe}</script>')


def game(origin: str) -> Thing:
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


def breadcrumbs(origin: str, page: Page) -> Thing:
    trail = [("Trekantdomino", "pages:front"), (page.label, page.route)]
    return {
        "@type": "BreadcrumbList",
        "itemListElement": [
            {"@type": "ListItem", "position": place, "name": name, "item": origin + reverse(route)}
            for place, (name, route) in enumerate(trail, 1)
        ],
    }


def faq() -> Thing:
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

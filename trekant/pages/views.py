from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import conditional_page, require_safe

from games.display.hand import hand_picture
from games.engine.tiles import ALL_TILES
from games.models.game import USUAL
from games.people.middleware import Request, same_for_everyone
from games.shortcuts import origin_of
from games.study.exercises import judge_answer
from games.study.views import ExercisePage, Link, sent_field, show_exercise
from games.variants import VariantForm, fields_for, in_force

from . import crawlers
from .contents import PAGES, RULEBOOK, TOPICS, Page
from .diagrams import DIAGRAMS, DRILLS, blocked_hands, blocked_table
from .facts import FACTS, LADDER, advice_facts, preset_facts, storage_facts


@same_for_everyone
@require_safe
@cache_control(public=True, max_age=300)
@conditional_page
def content(request: Request, page: Page) -> HttpResponse:
    """Show a content page. It is the same for every visitor, so it must not touch a cookie."""
    items = [crawlers.breadcrumb_data(origin_of(request), page)]
    context: dict[str, Any] = {
        "page": page,
        "others": [each for each in PAGES if each.teaser and each != page],
        "rules": FACTS,
        "presets": preset_facts(),
        "diagrams": DIAGRAMS,
        "drills": DRILLS,
        "ladder": LADDER,
    }
    match page.name:
        case "rules":
            context |= _rules_context(VariantForm(fields_for(USUAL) | request.GET.dict()))
        case "strategy":
            context["advice"] = advice_facts()
        case "privacy":
            context["stored"] = storage_facts()
        case "questions":
            context["topics"] = TOPICS
            context["all_tiles"] = SafeString(hand_picture(ALL_TILES))
            items.append(crawlers.faq_data())
    context["structured"] = crawlers.json_ld(*items)
    return render(request, f"pages/{page.name}.html", context)


@same_for_everyone
@require_safe
@never_cache
def drill(request: Request, slug: str) -> HttpResponse:
    """Show one of the guide's exercises. Like the guide, it reads no cookie and sets none."""
    slugs = [each.slug for each in DRILLS]
    if slug not in slugs:
        raise Http404
    number = slugs.index(slug) + 1
    back = Link("Til øvelserne", f"{reverse('pages:guide')}#oevelser")
    if number < len(DRILLS):
        onward = Link("Næste øvelse", reverse("pages:drill", args=[slugs[number]]))
    else:
        onward = Link("Spil trekantdomino", reverse("pages:front"))
    task = DRILLS[number - 1]
    subtitle = f"Øvelse {number} af {len(DRILLS)}"
    page = ExercisePage(task.title, subtitle, onward, back, keeps_tries=False)
    return show_exercise(request, task, judge_answer(task, sent_field(request, "action")), page)


def _rules_context(link: VariantForm) -> dict[str, object]:
    """Return the rules page's context, with the house rules that a game's link to it names."""
    variant = link.variant if link.is_valid() else USUAL
    return {
        "link_is_broken": link.has_bad_variant,
        "in_force": in_force(variant),
        "rulebook": [(rule, rule.exceptions(*variant)) for rule in RULEBOOK],
        "blocked_table": blocked_table(),
        "blocked_hands": blocked_hands(),
    }

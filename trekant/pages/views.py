from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import conditional_page, require_safe

from daily.teaser import teaser
from games.display.hand import hand_picture
from games.engine.tiles import ALL_TILES
from games.forms import VariantForm
from games.models.variant import USUAL
from games.people.visitors import Request, for_anyone
from games.screen.setup import in_force
from games.study.exercises import trial_of
from games.tables.listing import listed_tables
from games.tables.options import picks_for
from games.views.exercise import Setting, Signpost, sent, show
from games.views.solo import front_context
from stats.families.page import invitations_to

from . import structured
from .blocked_round import blocked_hands, blocked_table
from .diagrams import DIAGRAMS
from .drills import DRILLS
from .facts import FACTS, FAMILY, LADDER, advice_facts, storage_facts
from .preset_facts import preset_facts
from .questions import FAQ
from .registry import Page
from .rulebook import RULEBOOK
from .site import Site


@require_safe
@never_cache
def front(request: Request) -> HttpResponse:
    player, top = request.player, front_context(request)
    context = {
        **top,
        "tables": (tables := listed_tables(player, request.people, ended_too=False)),
        "awaiting": [each for each in tables if each.awaits_you],
        "daily": teaser(player),
        # Without a match on show the tables are listed, and each tells of a no itself.
        **invitations_to(player, refusals_too="screen" in top),
        "rules": FACTS,
        "diagrams": DIAGRAMS,
    }
    if player is None:  # as a crawler is
        context["structured"] = structured.script(structured.game(Site(request).origin))
    return render(request, "pages/front.html", context)


@for_anyone
@require_safe
@cache_control(public=True, max_age=300)
@conditional_page
def content(request: Request, page: Page) -> HttpResponse:
    """The same for every visitor: it must read no cookie and set none."""
    things = [structured.breadcrumbs(Site(request).origin, page)]
    context: dict[str, Any] = {"page": page, "rules": FACTS, "diagrams": DIAGRAMS, "ladder": LADDER}
    match page.name:
        case "guide":
            context["drills"] = DRILLS
            context["family"] = FAMILY
        case "rules":
            context |= _rules_at_a_table(VariantForm(picks_for(USUAL) | request.GET.dict()))
        case "variants":
            context["presets"] = preset_facts()
        case "strategy":
            context["advice"] = advice_facts()
        case "privacy":
            context["stored"] = storage_facts()
        case "questions":
            context["questions"] = [(each, DIAGRAMS.get(each.diagram)) for each in FAQ]
            context["all_tiles"] = SafeString(hand_picture(ALL_TILES))
            things.append(structured.faq())
    context["structured"] = structured.script(*things)
    return render(request, f"pages/{page.name}.html", context)


@for_anyone
@require_safe
@never_cache
def drill(request: Request, slug: str) -> HttpResponse:
    """Like the guide that it belongs to, it reads no cookie and sets none."""
    slugs = [each.slug for each in DRILLS]
    if slug not in slugs:
        raise Http404
    number = slugs.index(slug) + 1
    back = Signpost("Til vejledningen", f"{reverse('pages:guide')}#oevelser")
    if number < len(DRILLS):
        onward = Signpost("Næste øvelse", reverse("pages:drill", args=[slugs[number]]))
    else:
        onward = Signpost("Spil trekantdomino", reverse("pages:front"))
    task = DRILLS[number - 1]
    subtitle = f"Øvelse {number} af {len(DRILLS)}"
    setting = Setting(task.title, subtitle, onward, back, keeps_tries=False)
    return show(request, task, trial_of(task, sent(request, "action")), setting)


def _rules_at_a_table(link: VariantForm) -> dict[str, object]:
    """A game under house rules names them in its link to Regler."""
    variant = link.variant if link.is_valid() else USUAL
    return {
        "link_is_broken": link.has_bad_variant,
        "in_force": in_force(variant),
        "rulebook": [(rule, rule.exceptions(*variant)) for rule in RULEBOOK],
        "presets": preset_facts(),
        "blocked_table": blocked_table(),
        "blocked_hands": blocked_hands(),
    }

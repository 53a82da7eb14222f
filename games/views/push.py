"""What static/js/push.js talks to."""

from django.http import HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from games.people.visitors import (
    Request,
    ensure_player,
    for_anyone,
)
from games.push import subscriptions, vapid


@require_safe
@never_cache
def state(request: Request) -> HttpResponse:
    """Where this browser gets the visitor's messages, and what it needs to change that."""
    player = request.player
    own = subscriptions.of_browser(request).filter(player=player).first() if player else None
    response = JsonResponse(
        {"endpoint": own and own.endpoint, "key": vapid.public_key(), "csrf": get_token(request)}
    )
    if own:
        subscriptions.mark_browser(response, own)  # renewed for as long as it is used
    return response


@require_POST
@never_cache
def turn_on(request: Request) -> HttpResponse:
    offer = [request.POST.get(field, "") for field in ("endpoint", "p256dh", "auth")]
    try:
        subscriptions.check(*offer)
    except subscriptions.BadSubscription as error:
        return JsonResponse({"error": str(error)}, status=400)
    player = ensure_player(request)
    response = HttpResponse(status=204)
    subscriptions.mark_browser(response, subscriptions.subscribe(request, player, *offer))
    return response


@require_POST
@never_cache
def turn_off(request: Request) -> HttpResponse:
    response = HttpResponse(status=204)
    subscriptions.forget_browser(request, response)
    return response


@for_anyone
@require_safe
@cache_control(no_cache=True)
def service_worker(request: Request) -> HttpResponse:
    """Not a static file: its address must stay the same, and be at the root to reach each page."""
    content_type = "text/javascript; charset=utf-8"
    return render(request, "games/service-worker.js", content_type=content_type)

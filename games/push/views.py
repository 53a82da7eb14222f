"""The push switch and the service worker talk to these views."""

from django.http import HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from games.people.middleware import Request, ensure_player, same_for_everyone
from games.words.notices import Notice, Refused

from . import subscriptions
from .models import Subscription, Topic


@require_safe
@never_cache
def state(request: Request) -> HttpResponse:
    """Tell the script who is subscribed on this device, and what it needs to change that."""
    here = Subscription.objects.filter(device=request.device) if request.device else []
    own = next(
        (each for each in here if request.player and each.player_id == request.player.pk), None
    )
    status = {
        "endpoint": own.endpoint if own else None,
        "topics": own.topics if own else [],
        "people": [each.player_id for each in here],
    }
    return JsonResponse({**status, "key": subscriptions.public_key(), "csrf": get_token(request)})


@require_POST
@never_cache
def turn_on(request: Request) -> HttpResponse:
    """Subscribe the visitor. With `renewal`, only move existing subscriptions to the endpoint."""
    address = [request.POST.get(field, "") for field in ("endpoint", "p256dh", "auth")]
    try:
        topic = _topic_of(request)
        subscriptions.check(*address)
    except Refused as error:
        return JsonResponse({"error": str(error)}, status=400)
    if "renewal" not in request.POST:
        player = ensure_player(request)
        assert request.device
        subscriptions.subscribe(request.device, player, *address, topic=topic)
    elif request.device:
        subscriptions.renew(request.device, *address)
    return HttpResponse(status=204)


@require_POST
@never_cache
def turn_off(request: Request) -> HttpResponse:
    if request.device and request.player:
        subscriptions.unsubscribe(request.device, request.player, _topic_of(request))
    return HttpResponse(status=204)


def _topic_of(request: Request) -> Topic:
    try:
        return Topic(request.POST.get("topic", Topic.TURNS))
    except ValueError:
        raise Refused(Notice.MALFORMED) from None


@same_for_everyone
@require_safe
@cache_control(no_cache=True)
def service_worker(request: Request) -> HttpResponse:
    """Serve the worker from a view, since only a fixed address at the root reaches all pages."""
    content_type = "text/javascript; charset=utf-8"
    return render(request, "push/service-worker.js", content_type=content_type)

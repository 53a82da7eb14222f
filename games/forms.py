"""Every app's forms share this base class and the field for a name."""

from games.people.middleware import Request


def typed_name(request: Request) -> str:
    """A form asks for a name only where the person has none, or where theirs is taken."""
    return request.POST.get("name", request.player.name if request.player else "")

"""A whole round that ends blocked: the one example of that, on every page."""

from django.utils.safestring import SafeString

from games.display import svg
from games.display.hand import hand_picture
from games.display.svg import bounds
from games.engine import Deal, Round, parse_move
from games.engine.scoring import closing_gains
from games.engine.tiles import total

_DEAL = """
014 112 044 155 024 013 333 055 135 245 145 005 015 555 124 455 125 233 035 004 223 235 002 113
022 033 122 133 355 114 335 123 001 222 234 255 003 012 011 445 444 334 023 134 045 034 144 111
224 115 244 344 345 025 000 225
"""
_MOVES = """
555@0,0 455@-1,0 515@1,0 452@-2,0 125@2,0 112@3,0 550@0,1 503@-1,1 301@-1,2 015@1,-1 draw 523@2,1
draw draw 311@3,-1 351@4,-1 233@3,1 333@3,2 005@0,-1 223@4,1 200@0,-2 draw 220@-1,-2 draw 330@2,2
240@1,-2 draw 122@4,0 draw 313@-2,2 draw 553@4,-2 draw draw 533@-3,2 draw 312@-2,3 draw 001@0,2
draw 222@-1,-3 draw 342@-3,0 draw 525@5,-2 draw 030@1,2 draw 201@-2,-2 draw 101@0,3 draw draw draw
343@4,2 draw draw 341@4,3 401@5,3 draw 450@6,3 draw 034@2,3 draw draw draw 242@0,-3 454@6,2 draw
511@5,-1 draw 442@1,-3 444@2,-3 draw 344@5,2 144@2,-4 514@1,-4 124@3,-4 draw 453@3,-2 draw 025@5,-3
draw draw 522@-2,-3
"""

BLOCKED_ROUND = Round(Deal.parse(_DEAL, 3), map(parse_move, _MOVES.split()), target=None)
BLOCKED_HANDS = sorted(BLOCKED_ROUND.position.hands, key=total)


def blocked_table() -> SafeString:
    table = BLOCKED_ROUND.position.table
    label = f"Et låst spil med {len(table.tiles)} brikker på bordet og ingen i puljen."
    return SafeString(
        svg.drawing(bounds(table.tiles).padded(24, 18), svg.tiles(table), label=label)
    )


def blocked_hands() -> list[tuple[SafeString, int, int]]:
    """Each hand's picture, its sum and what it gains, from the lightest."""
    return [
        (SafeString(hand_picture(hand)), total(hand), gain)
        for hand, gain in zip(BLOCKED_HANDS, closing_gains(BLOCKED_HANDS), strict=True)
    ]

"""Checks a reason by laying its tiles on the real table, with none of the code that found it."""

from games.bots.reasons import Merit
from games.engine import Placement
from games.engine.tiles import NUMBERS, members


def after(current, *moves):
    """The round once these are played. The other of two passes where a line leaves that out."""
    following = current.copy()
    for move in moves:
        while forced := following.forced_action():
            following.play(forced)
        following.play(move)
    return following


def laid(table, *moves):
    table = table.copy()
    for move in moves:
        assert move in table.placements(table.unlaid), f"{move} does not fit"
        table.lay(move.tile, move.cell)
    return table


def fits(table, tiles):
    return table.placements(tiles & table.unlaid)


def fitting(table, tiles):
    return {move.tile for move in fits(table, tiles)}


def bonuses(table, tiles):
    return {move: bonus for move in fits(table, tiles) if (bonus := table.bonus(move.cell)).points}


def ways_to_a_bonus(table, first, then):
    """Each pair of placements of which the first opens a bonus to the second."""
    waiting = bonuses(table, then)
    return {
        (one, two): bonus
        for one in fits(table, first)
        for two, bonus in bonuses(laid(table, one), then).items()
        if two not in waiting
    }


def can_run(table, hand, length):
    return not length or any(can_run(laid(table, m), hand, length - 1) for m in fits(table, hand))


def sides(tile):
    numbers = NUMBERS[tile]
    return {(numbers[i], numbers[(i + 1) % 3]) for i in range(3)}


def edges(tiles):
    return len({side for tile in members(tiles) for side in sides(tile)})


def neighbours_left(table, tile):
    wanted = {side[::-1] for side in sides(tile)}
    return sum(bool(sides(each) & wanted) for each in members(table.unlaid) if each != tile)


def reserved(table, hand, unseen):
    contested = {move.cell for move in fits(table, unseen)}
    return {move for move in fits(table, hand) if move.cell not in contested}


def freeing(table, hand, unseen):
    stuck = hand & table.unlaid & ~sum(1 << tile for tile in fitting(table, hand))
    return {(one, two) for one in fits(table, unseen) for two in fits(laid(table, one), stuck)}


def first_tiles(pairs):
    return len({one.tile for one, _ in pairs})


def holds(reason, current, move, rival):
    merit, bonus, amount, shown = reason
    view, seat = current.view(), current.turn
    hand, unseen, now = view.hand, view.unseen, view.table
    mine, theirs = laid(now, move), laid(now, rival)
    own, other = (after(current, each).events[-1] for each in (move, rival))
    tiles = {each.tile for each in shown}
    match merit:
        case Merit.BONUS:
            return own.bonus == bonus and bonus.points > other.bonus.points
        case Merit.GOES_OUT:
            return after(current, move).end == "out"
        case Merit.MORE_POINTS:
            return amount == own.points - other.points > 0
        case Merit.SETS_UP | Merit.KEEPS_BONUS:
            was_there = bonuses(now, hand).get(shown[0]) == bonus
            return (
                bonuses(mine, hand).get(shown[0]) == bonus
                and shown[0] not in [rival, *bonuses(theirs, hand)]
                and was_there == (merit is Merit.KEEPS_BONUS)
            )
        case Merit.PLANS:
            return ways_to_a_bonus(mine, hand, hand).get(shown) == bonus
        case Merit.INVITES:
            more, fewer = (ways_to_a_bonus(each, unseen, hand) for each in (mine, theirs))
            return more.get(shown) == bonus and amount == first_tiles(more) > first_tiles(fewer)
        case Merit.OPENS_NOTHING:
            before = bonuses(now, unseen).items()
            opened = [b for m, b in bonuses(mine, unseen).items() if (m, b) not in before]
            return (
                bonuses(theirs, unseen).get(shown[0]) == bonus
                and (shown[0], bonus) not in before
                and all(each.bridge != bonus.bridge for each in opened)
            )
        case Merit.BLOCKS:
            open_ = [bonuses(each, unseen).get(shown[0]) for each in (now, theirs, mine)]
            return open_ == [bonus, bonus, None]
        case Merit.LESS_DANGER:
            few, many = (ways_to_a_bonus(each, each.unlaid, unseen) for each in (mine, theirs))
            return many.get(shown) == bonus and len(few) < len(many)
        case Merit.SHUTS_OUT:
            following = (seat + 1) % view.players
            held = current.position.hands[following]  # the hidden tiles themselves
            return (
                0 < amount <= held.bit_count() - len(fitting(mine, held))
                and any(
                    e.seat == following and not isinstance(e.move, Placement) for e in view.events
                )
                and set(shown) <= set(fits(theirs, unseen))
                and not tiles & fitting(mine, unseen)
            )
        case Merit.FEWER_REPLIES:
            few, many = fitting(mine, unseen), fitting(theirs, unseen)
            return amount == len(few) < len(many) and set(shown) <= set(fits(theirs, unseen))
        case Merit.STAYS_TIGHT:
            instead = [len(fitting(laid(theirs, each), unseen)) for each in fits(theirs, hand)]
            left = fitting(laid(mine, *shown), unseen)
            return shown[0] in fits(mine, hand) and amount == len(left) < min(instead)
        case Merit.KEEPS_A_FIT | Merit.MORE_TO_PLAY:
            instead = len(fitting(theirs, hand))
            return (
                tiles == fitting(mine, hand)
                and set(shown) <= set(fits(mine, hand))
                and amount == len(tiles) > instead
                and (instead == 0) == (merit is Merit.KEEPS_A_FIT)
            )
        case Merit.LONGER_RUN:
            laid(mine, *shown)
            is_own = tiles <= set(members(hand))
            return is_own and amount == len(shown) > 1 and not can_run(theirs, hand, amount)
        case Merit.RESERVES:
            safe_anyway = {each.tile for each in reserved(theirs, hand, unseen)}
            return shown[0] in reserved(mine, hand, unseen) and not tiles & safe_anyway
        case Merit.CAN_WAIT:
            waits = shown[0] in fits(mine, hand) and tiles == {rival.tile}
            return waits and move.tile not in fitting(theirs, hand)
        case Merit.AWKWARD_TILE:
            return amount == neighbours_left(now, move.tile) < neighbours_left(now, rival.tile)
        case Merit.MORE_WAYS_IN:
            more, fewer = (freeing(each, hand, unseen) for each in (mine, theirs))
            return shown in more and amount == first_tiles(more) > first_tiles(fewer)
        case Merit.MORE_EDGES:
            return amount == edges(hand & mine.unlaid) > edges(hand & theirs.unlaid)
        case Merit.LIGHTER_HAND:
            return amount == sum(move.numbers) - sum(rival.numbers) > 0
    return merit is Merit.NONE


def holds_to_the_end(reason, current, good, bad):
    """Of a reason that speaks of best play, given the two whole lines."""
    seat, mine, theirs = current.turn, after(current, *good), after(current, *bad)
    if not (mine.end and theirs.end):
        return False
    own, instead = mine.position.hands, theirs.position.hands
    if reason.merit is Merit.OUT_FIRST:
        return reason.shown == good[1:] and not own[seat] and bool(instead[seat])
    if reason.merit is Merit.HOLDS_BACK:
        return reason.shown == bad[1:] and not instead[1 - seat] and bool(own[1 - seat])
    last = after(current, good[0], *reason.shown).events[-1]
    won, lost = (
        sum(e.bonus.points for e in each.events if e.seat == seat) for each in (mine, theirs)
    )
    return (last.seat, last.bonus) == (seat, reason.bonus) and won > lost


def is_true(reason, current, judgement, rival):
    if reason.merit in (Merit.OUT_FIRST, Merit.HOLDS_BACK, Merit.LATER_BONUS):
        lines = (judgement.forecasts[each].line for each in (judgement.best, rival))
        return holds_to_the_end(reason, current, *lines)
    return holds(reason, current, judgement.best, rival)

"""Ida is the first computer at every table, and these are the things that she says."""

_MORNING, _EVENING = range(5, 10), range(18, 24)


def greeting(hour: int) -> str:
    if hour in _MORNING:
        return "Godmorgen"
    return "Godaften" if hour in _EVENING else "Hej"


def tally(own_wins: int, her_wins: int) -> str:
    """Say the running score between the player and her, with the leader's wins first."""
    if own_wins > her_wins:
        return f"Du fører {own_wins}–{her_wins} over mig."
    if her_wins > own_wins:
        return f"Jeg fører {her_wins}–{own_wins}, men det kan vende."
    return f"Vi står lige, {own_wins}–{her_wins}." if own_wins else "Skal vi tage en runde?"

"""Release 2's pairs become families in which nobody sees anyone new."""

from datetime import date
from importlib import import_module

from hypothesis import given
from hypothesis import strategies as st

circles = import_module("daily.migrations.0009_companions_become_families").circles

pairs = st.tuples(st.integers(0, 5), st.integers(0, 5)).filter(lambda pair: pair[0] < pair[1])


@given(st.dictionaries(pairs, st.sampled_from([date(2026, 6, 1), date(2026, 6, 9)])))
def test_everyone_sees_whom_they_saw_from_the_same_day_and_nobody_else(answered):
    since = answered | {pair[::-1]: day for pair, day in answered.items()}
    sight = {
        (one, other, day)
        for circle in circles(since)
        for one in circle
        for other, day in circle.items()
        if one != other
    }
    assert sight == {(*pair, day) for pair, day in since.items()}


def test_three_who_all_saw_each_other_become_one_family():
    since = {(one, other): date(2026, 6, 1) for one in "abc" for other in "abc" if one != other}
    assert [sorted(each) for each in circles(since)] == [["a", "b", "c"]]

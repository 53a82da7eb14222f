"""What a pad's forms say of a number that they cannot take."""

import pytest

from games.pad.forms import AdjustmentForm, EndForm


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("1000", "højst 999"), pytest.param("9" * 5000, "højst 999", id="huge"), ("2,5", "helt tal")],
)
def test_a_refused_number_is_told_its_real_fault(typed, cause):
    assert cause in EndForm(2, {"out": "0", "sum1": typed}).errors["sum1"][0]
    adjustment = AdjustmentForm(2, {"seat": "0", "sign": "plus", "points": typed})
    assert cause in adjustment.errors["points"][0]

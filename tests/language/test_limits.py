import pytest
from language.huge import CASES, attempt


@pytest.mark.parametrize("case", CASES)
def test_too_much_is_refused(case, tmp_path):
    assert attempt(case, tmp_path) == CASES[case][1]

import pytest

pytest.register_assert_rewrite("promises.checks")

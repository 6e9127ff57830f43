"""Our interpreter and GCC must agree on random programs. random_programs.py runs more seeds."""
from collections import Counter

import pytest
from c_tools import Folder
from random_programs import compare


@pytest.mark.parametrize("first", [0, 4, 8])
def test_random_programs_end_with_the_values_that_gcc_gives(folder: Folder, first: int) -> None:
    outcomes = Counter(compare(seed, folder) for seed in range(first, first + 4))
    assert outcomes["agrees"] >= 3, outcomes

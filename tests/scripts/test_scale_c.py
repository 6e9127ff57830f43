"""The large C program of `make speed`."""
import re

import scale_c
from speed import C_FUNCTIONS


def test_it_is_large_and_main_reaches_every_function():
    text = scale_c.program(C_FUNCTIONS)
    bodies = dict(re.findall(r"^\w.*?(\w+)\(.*\)\n\{\n((?: .*\n)*)\}", text, re.M))
    assert text.count("\n") >= 5000 and len(bodies) == C_FUNCTIONS + 1 >= 200
    reached = ["main"]
    for name in reached:
        reached += bodies.keys() & set(re.findall(r"(\w+)\(", bodies[name])) - set(reached)
    assert set(reached) == bodies.keys()

"""Whether a verdict agrees with the file's label, and with the other verdicts on the same file."""
from collections import defaultdict

from runner.configuration import Configuration
from runner.job import CRASH, MEMOUT, TIMEOUT, UNAVAILABLE
from runner.results import Result

DECIDED, WRONG, DISPUTED, UNDECIDED, FAILED = "decided", "wrong", "disputed", "undecided", "failed"
NO_ANSWERS = ("unknown", TIMEOUT, MEMOUT, "error", UNAVAILABLE)


def judge_alone(result: Result, configuration: Configuration) -> str:
    if result.label in configuration.contradicts.get(result.verdict, ()):
        return WRONG
    if result.verdict == CRASH:
        return FAILED
    if result.verdict in NO_ANSWERS and not result.verdict == result.label == "error":
        return UNDECIDED
    return DECIDED


def judge(results: list[Result], configurations: dict[str, Configuration]) -> None:
    by_file = defaultdict(list)
    for result in results:
        result.judgement = judge_alone(result, configurations[result.configuration])
        if result.judgement == DECIDED:
            by_file[result.file].append(result)
    for answers in by_file.values():
        for one in answers:
            for other in answers:
                if other.verdict in configurations[one.configuration].contradicts.get(one.verdict, ()):
                    one.judgement = other.judgement = DISPUTED

"""Whether a verdict agrees with the file's label, and with the other verdicts on the same file."""
from collections import defaultdict

from runner.configuration import Configuration
from runner.job import CRASH, MEMOUT, TIMEOUT, UNAVAILABLE
from runner.results import Result

DECIDED, WRONG, DISPUTED, UNDECIDED, FAILED = "decided", "wrong", "disputed", "undecided", "failed"
NO_ANSWERS = ("unknown", TIMEOUT, MEMOUT, "error", UNAVAILABLE)


def misses_subproperty(result: Result) -> bool:
    """A program may have a second fault, so to report another than the labelled one is not wrong."""
    return result.label.startswith("false-") and result.verdict != result.label


def judge_alone(result: Result, configuration: Configuration) -> str:
    if result.label in configuration.contradicts.get(result.verdict, ()):
        return WRONG
    if result.verdict == CRASH:
        return FAILED
    if result.verdict in NO_ANSWERS and not result.verdict == result.label == "error":
        return UNDECIDED
    if configuration.property_name and misses_subproperty(result):
        return UNDECIDED
    return DECIDED


def judge(results: list[Result], configurations: dict[str, Configuration]) -> None:
    by_question = defaultdict(list)
    for result in results:
        result.judgement = judge_alone(result, configurations[result.configuration])
        if result.judgement == DECIDED:
            by_question[result.file, configurations[result.configuration].property_name].append(result)
    for answers in by_question.values():
        for one in answers:
            for other in answers:
                if other.verdict in configurations[one.configuration].contradicts.get(one.verdict, ()):
                    one.judgement = other.judgement = DISPUTED

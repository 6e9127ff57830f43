"""The tree of configurations in a TOML file: what to run, on which files, and how to read the verdict."""
import math
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

from runner import BenchError, properties
from runner.job import Rule

VERSION = 1
WORD = re.compile(r"[A-Za-z0-9][\w-]*", re.ASCII)
SUFFIX = re.compile(r"\.[\w.]+", re.ASCII)
PLACEHOLDER = re.compile(r"\{(\w+)\}")


def is_word(value: object) -> bool:
    return isinstance(value, str) and WORD.fullmatch(value) is not None


def is_suffix(value: object) -> bool:
    return isinstance(value, str) and SUFFIX.fullmatch(value) is not None


def is_property(name: str) -> bool:
    stem = name.removesuffix(properties.SUFFIX)
    return name in properties.FORMULAS or (stem != name and is_word(stem))


def is_limit(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 < value < math.inf


def is_list_of(kind: type, value: object) -> bool:
    return isinstance(value, list) and all(type(item) is kind for item in value)


# For each key: whether a value will do, and what the message asks for if not.
SETTINGS = {
    "command": (lambda value: is_list_of(str, value) and value, "a list of words, the program first"),
    "takes": (lambda value: is_suffix(value) or (is_list_of(str, value) and value
                                                 and all(map(is_suffix, value))),
              "a suffix such as '.wl', or a list of them"),
    "properties": (lambda value: is_list_of(str, value) and value and all(map(is_property, value)),
                   f"a list of {', '.join(properties.FORMULAS)} or names of other .prp files"),
    "makes": (is_suffix, "a suffix such as '.smt2'"),
    "from": (lambda value: isinstance(value, str), "the name of a configuration"),
    "seconds": (is_limit, "a positive number"),
    "memory_mib": (is_limit, "a positive number"),
    "verdicts": (lambda value: is_list_of(dict, value) and value, "a list of tables"),
    "contradicts": (lambda value: isinstance(value, dict) and all(is_list_of(str, v) for v in value.values()),
                    "a table that gives verdicts a list of labels each"),
}
RULE_KEYS = {
    "verdict": (is_word, "a word"),
    "status": (lambda value: is_list_of(int, value), "a list of exit statuses"),
    "output": (lambda value: isinstance(value, str), "a regular expression"),
}
DEFAULTS = {"seconds": 10, "memory_mib": 2048}


@dataclass(frozen=True)
class Configuration:
    name: str
    command: list[str]
    takes: tuple[str, ...]
    makes: str | None
    source: str | None  # The branch or leaf whose files it takes, beside the user's.
    seconds: float
    memory_mib: float
    rules: list[Rule]
    contradicts: dict[str, list[str]]  # For a verdict, the labels and other verdicts that it rules out.
    here: Path
    property_name: str | None = None  # If it has one, the files that it takes are task definitions.

    def command_for(self, file: Path, output: Path | None, **details: list[str]) -> list[str]:
        """A word stands once for each value of its placeholder, so a file name is never split."""
        values: dict[str, list[str]] = {
            "input": [str(file)], "output": [str(output)], "here": [str(self.here)], "flags": [],
            "seconds": [str(math.ceil(self.seconds))], "memory_mib": [str(math.ceil(self.memory_mib))]}
        return [filled for word in self.command for filled in fill(word, values | details)]


def fill(word: str, values: dict[str, list[str]]) -> list[str]:
    """In one pass, so that a file name is never read as a template."""
    choices = [values.get(part, [f"{{{part}}}"]) if index % 2 else [part]
               for index, part in enumerate(PLACEHOLDER.split(word))]
    return ["".join(parts) for parts in product(*choices)]


def check_keys(place: str, table: dict[str, Any], known: dict[str, Any]) -> None:
    for key, value in table.items():
        if key not in known:
            raise BenchError(f"{place}: unknown key '{key}'; the keys are {', '.join(known)}")
        accepts, wanted = known[key]
        if not accepts(value):
            raise BenchError(f"{place}: '{key}' must be {wanted}")


def read_rule(place: str, table: dict[str, Any]) -> Rule:
    check_keys(place, table, RULE_KEYS)
    if "verdict" not in table:
        raise BenchError(f"{place}: each entry of 'verdicts' needs a 'verdict'")
    rule = Rule(table["verdict"], table.get("status", []), table.get("output", ""))
    try:
        re.compile(rule.output)
    except re.error as error:
        raise BenchError(f"{place}: '{rule.output}' is not a regular expression: {error}") from error
    return rule


def read_leaf(path: Path, name: str, settings: dict[str, Any]) -> Configuration:
    place = f"{path}: [{name}]"
    for key in ("command", "takes", "verdicts"):
        if key not in settings:
            raise BenchError(f"{place}: '{key}' is missing, here and in the branches above")
    used = {match[1] for word in settings["command"] for match in PLACEHOLDER.finditer(word)}
    if "input" not in used:
        raise BenchError(f"{place}: the command must mention {{input}}")
    if ("output" in used) != ("makes" in settings):
        raise BenchError(f"{place}: 'makes' and {{output}} in the command go together")
    rules = [read_rule(place, table) for table in settings["verdicts"]]
    contradicts = settings.get("contradicts", {})
    for verdict in contradicts.keys() - {rule.verdict for rule in rules}:
        raise BenchError(f"{place}: 'contradicts' names '{verdict}', which is not one of its verdicts")
    takes = [settings["takes"]] if isinstance(settings["takes"], str) else settings["takes"]
    return Configuration(name, settings["command"], tuple(takes), settings.get("makes"),
                         settings.get("from"), settings["seconds"], settings["memory_mib"], rules,
                         contradicts, path.absolute().parent)


def for_each_property(leaf: Configuration, names: list[str]) -> list[Configuration]:
    """A leaf for each, so that a property can be chosen with -c and has a row of its own in the table."""
    return [replace(leaf, name=f"{leaf.name}.{name}", property_name=name)
            for name in dict.fromkeys(names)] or [leaf]


def read_branch(path: Path, name: str, table: dict[str, Any],
                inherited: dict[str, Any]) -> Iterator[Configuration]:
    children = {key: value for key, value in table.items()
                if isinstance(value, dict) and key not in SETTINGS.keys() - {"properties"}}
    own = {key: value for key, value in table.items() if key not in children}
    check_keys(f"{path}: [{name}]" if name else str(path), own, SETTINGS)
    if name and not children:
        yield from for_each_property(read_leaf(path, name, inherited | own),
                                     (inherited | own).get("properties", []))
    for key, child in children.items():
        if not is_word(key) or key == "all":
            raise BenchError(f"{path}: '{key}' cannot be a name; use letters, digits, - and _, and not 'all'")
        yield from read_branch(path, f"{name}.{key}" if name else key, child, inherited | own)


def read_configurations(path: Path) -> list[Configuration]:
    """The leaves of the tree, each with the settings of the branches above it."""
    try:
        tree = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise BenchError(f"{path}: {error}") from error
    version = tree.pop("version", VERSION)
    if version != VERSION:
        raise BenchError(f"{path}: it is of version {version}, and this release reads version {VERSION}")
    return list(read_branch(path, "", tree, DEFAULTS))


def leaves_under(name: str, leaves: list[Configuration]) -> list[Configuration]:
    found = [leaf for leaf in leaves if name == "all" or f"{leaf.name}.".startswith(f"{name}.")]
    if not found:
        raise BenchError(f"there is no configuration '{name}'; the names are: "
                         + ", ".join(leaf.name for leaf in leaves))
    return found


def producers_of(consumer: Configuration, leaves: list[Configuration]) -> list[Configuration]:
    if consumer.source is None:
        return []
    found = [leaf for leaf in leaves_under(consumer.source, leaves) if leaf.makes in consumer.takes]
    if not found:
        raise BenchError(f"[{consumer.name}] takes {', '.join(consumer.takes)} files "
                         f"from '{consumer.source}', which makes none")
    return found


def stages(names: list[str], leaves: list[Configuration]) -> list[list[Configuration]]:
    """The named leaves and those whose files they take, grouped so that each comes after its producers."""
    depths: dict[str, int] = {}

    def depth(leaf: Configuration, consumers: list[str]) -> int:
        if leaf.name in consumers:
            raise BenchError("'from' goes round in a circle: " + " -> ".join([*consumers, leaf.name]))
        above = [depth(producer, [*consumers, leaf.name]) for producer in producers_of(leaf, leaves)]
        depths[leaf.name] = 1 + max(above, default=-1)
        return depths[leaf.name]

    deepest = max(depth(leaf, []) for name in names for leaf in leaves_under(name, leaves))
    return [[leaf for leaf in leaves if depths.get(leaf.name) == level] for level in range(deepest + 1)]

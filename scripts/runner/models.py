"""The sizes of SMT-LIB models."""
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from runner.results import Result, csv_bytes, write_whole

VERSION = 1
TOKEN = re.compile(rb';[^\n]*|"[^"]*"|\|[^|]*\||[()]|[^\s()";|]+')


class Size(NamedTuple):
    bytes: int
    declarations: int
    definitions: int
    assertions: int
    tokens: int
    depth: int


def size_of(text: bytes) -> Size:
    commands: Counter[bytes] = Counter()
    tokens = depth = deepest = 0
    previous = b""
    for match in TOKEN.finditer(text):
        token = match[0]
        if token.startswith(b";"):
            continue
        if token in (b"(", b")"):
            depth += 1 if token == b"(" else -1
            deepest = max(deepest, depth)
        else:
            tokens += 1
            if depth == 1 and previous == b"(":
                commands[token.partition(b"-")[0]] += 1
        previous = token
    return Size(len(text), commands[b"declare"], commands[b"define"], commands[b"assert"], tokens, deepest)


def model_sizes(results: list[Result]) -> dict[str, Size]:
    """Of each model that a run read or wrote, and that is still there."""
    names = dict.fromkeys(name for result in results for name in (result.file, result.output))
    return {name: size_of(Path(name).read_bytes()) for name in names
            if name.endswith(".smt2") and Path(name).is_file()}


def write_sizes(path: Path, sizes: dict[str, Size]) -> None:
    rows = [[VERSION, name, *size] for name, size in sizes.items()]
    write_whole(path, csv_bytes([["version", "file", *Size._fields], *rows]))

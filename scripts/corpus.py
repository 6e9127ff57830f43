"""The labelled programs of a benchmark folder, as its expected.tsv files list them."""
import csv
from dataclasses import dataclass
from pathlib import Path

MANIFEST = "expected.tsv"
LABELS = ("terminates", "diverges", "unsafe", "error")


class CorpusError(Exception):
    pass


@dataclass(frozen=True)
class Entry:
    path: Path
    columns: dict[str, str]

    @property
    def label(self) -> str:
        return self.columns["expected"]


def read_manifest(manifest: Path) -> list[Entry]:
    with open(manifest, newline="", encoding="utf-8-sig") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        if not {"file", "expected"} <= set(rows.fieldnames or ()):
            raise CorpusError(f"{manifest}:1: the tab-separated columns 'file' and 'expected' are needed")
        return [Entry(manifest.parent / row["file"], row) for row in rows]


def write_manifest(manifest: Path, entries: list[Entry]) -> None:
    rows = [list(entries[0].columns), *(list(entry.columns.values()) for entry in entries)]
    partial = manifest.with_suffix(".partial")
    partial.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    partial.replace(manifest)


def read_corpus(folder: Path) -> dict[Path, list[Entry]]:
    """The entries of every manifest in the folder. Each program must be listed, with a known label."""
    manifests = {manifest: read_manifest(manifest) for manifest in sorted(folder.rglob(MANIFEST))}
    entries = [entry for listed in manifests.values() for entry in listed]
    if not entries:
        raise CorpusError(f"{folder}: no {MANIFEST} lists a program")
    for entry in entries:
        if not entry.path.is_file():
            raise CorpusError(f"{entry.path}: listed in {MANIFEST}, but there is no such file")
        if entry.label not in LABELS:
            raise CorpusError(f"{entry.path}: the label '{entry.label}' is not one of {', '.join(LABELS)}")
    unlisted = set(folder.rglob("*.wl")) - {entry.path for entry in entries}
    if unlisted:
        raise CorpusError(f"{min(unlisted)}: not listed in any {MANIFEST}")
    return manifests

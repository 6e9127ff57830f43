"""SV-COMP's property files, which are told apart by what they say, as their names are only a custom."""
import re
from pathlib import Path

SUFFIX = ".prp"
MEMORY_SAFETY = "valid-memsafety"
SUBPROPERTIES = ("valid-deref", "valid-free", "valid-memtrack")
# Each matches the file's formulas, sorted and without white space.
FORMULAS = {
    MEMORY_SAFETY: ",".join(f"G{part}" for part in SUBPROPERTIES),
    "valid-memcleanup": "Gvalid-memcleanup",
    "unreach-call": r"G!call\(\w+\(\)\)",
    "termination": "Fend",
    "no-overflow": "G!overflow",
}
CHECK_OF_MAIN = re.compile(r"CHECK\(init\(main\(\)\),LTL\((.*)\)\)")


def property_name(file: Path) -> str:
    """A key of FORMULAS, or else the file's name. Only its name can speak for a file that is missing."""
    if not file.is_file():
        return file.stem if file.stem in FORMULAS else file.name
    lines = ("".join(line.split()) for line in file.read_text("utf-8-sig", "replace").splitlines())
    formulas = {match[1] if (match := CHECK_OF_MAIN.fullmatch(line)) else line for line in lines if line}
    said = ",".join(sorted(formulas))
    return next((name for name, pattern in FORMULAS.items() if re.fullmatch(pattern, said)), file.name)

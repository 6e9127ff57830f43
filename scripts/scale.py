#!/usr/bin/python3
"""Prints a safe, terminating program of a given family and size."""
import argparse
from collections.abc import Callable


def program(precondition: str, statements: list[str]) -> str:
    return f"fields: next;\nprecondition: {precondition};\n" + ";\n".join(statements) + "\n"


def repeated(pattern: list[str], count: int) -> list[str]:
    return [pattern[i % len(pattern)] for i in range(count)]


def separate_lists(count: int) -> str:
    return " * ".join(f"ls(l{i},nil)" for i in range(count))


def straight(size: int) -> str:
    """statements without a branch, which grow a ring, turn it and shrink it"""
    return program("a->b * b->c * c->a", repeated([
        "n := new()", "s := a.next", "n.next := s", "a.next := n", "a := s",
        "n := a.next", "s := n.next", "a.next := s", "free(n)"], size))


def loops(size: int) -> str:
    """loops in a row, which walk, reverse, copy and free one list"""
    return program("ls(l,nil)", repeated([
        "p := l; while p != nil do p := p.next od",
        "r := nil; while l != nil do p := l.next; l.next := r; r := l; l := p od; l := r",
        "r := nil; p := l; while p != nil do n := new(); n.next := r; r := n; p := p.next od",
        "while l != nil do p := l.next; free(l); l := p od; l := r"], size))


def branches(size: int) -> str:
    """conditionals in one loop body, which make three pointers alias"""
    body = repeated(["if * then p := q else s := p.next fi", "if * then q := r else s := q.next fi",
                     "if * then r := p else s := r.next fi"], size)
    return program("p->nil * q->nil * r->nil * ls(l,nil)",
                   ["while l != nil do\n" + ";\n".join([*body, "l := l.next"]) + "\nod"])


def diamonds(size: int) -> str:
    """conditionals in a row, each of which tests what the one before it set"""
    return program("c->nil", ["d0 := nil", *(
        f"if * then if d{i} != nil then d{i}.next := nil fi; d{i + 1} := c else d{i + 1} := nil fi"
        for i in range(size))])


def disjuncts(size: int) -> str:
    """disjuncts in the precondition of a traversal, each another mix of cells and segments"""
    heaps = []
    for number in range(1, size + 1):
        stops = ["l", *(f"m{i}'" for i in range(1, number.bit_length())), "nil"]
        heaps.append(" * ".join(f"ls({stops[i]},{stops[i + 1]})" if number >> i & 1
                                else f"{stops[i]}->{stops[i + 1]}" for i in range(number.bit_length())))
    return program(" \\/\n  ".join(heaps), ["while l != nil do l := l.next od"])


def lists(size: int) -> str:
    """separate lists, with a loop for each"""
    return program(separate_lists(size), [f"while l{i} != nil do l{i} := l{i}.next od" for i in range(size)])


def cursors(size: int) -> str:
    """separate lists, of which one loop advances any"""
    condition = " && ".join(f"l{i} != nil" for i in range(size))
    moves = "\n  elif ".join(f"* then l{i} := l{i}.next" for i in range(size))
    return program(separate_lists(size), [f"while {condition} do\n  if {moves}\n  else stop fi\nod"])


def nest(size: int) -> str:
    """nested loops, each over what is left of the list"""
    body = ""
    for level in range(size, 0, -1):
        body = f"l{level} := l{level - 1}; while l{level} != nil do\n{body}l{level} := l{level}.next od;\n"
    return program("ls(l0,nil)", [body + "skip"])


FAMILIES: dict[str, Callable[[int], str]] = {
    family.__name__: family
    for family in (straight, loops, branches, diamonds, disjuncts, lists, cursors, nest)}


def main() -> None:
    listing = "".join(f"  {name:10} SIZE {family.__doc__}\n" for name, family in FAMILIES.items())
    parser = argparse.ArgumentParser(description=__doc__, epilog="families:\n" + listing,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("family", choices=FAMILIES, metavar="FAMILY")
    parser.add_argument("size", type=int, metavar="SIZE")
    args = parser.parse_args()
    if args.size < 1:
        parser.error("SIZE must be 1 or more")
    print(FAMILIES[args.family](args.size), end="")


if __name__ == "__main__":
    main()

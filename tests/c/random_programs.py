"""Random deterministic C programs, and their comparison with what GCC makes of them.

usage: random_programs.py FIRST [LAST]

With one seed, prints its program. With two, compares those from FIRST to LAST, and keeps each that differs as
differs-SEED.c in the current folder. WP_BUILD_DIR names the build, and WP_REPLAY_SECONDS limits each run.
"""
import os
import random
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from c_tools import Folder, line_of

TYPES = ("_Bool", "char", "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned",
         "long", "unsigned long", "long long", "unsigned long long")
WRAPPING = ("unsigned", "unsigned long", "unsigned long long")
NARROW = ("_Bool", "char", "signed char", "unsigned char", "short")
CONSTANTS = ("127", "128", "255", "256", "(-128)", "32767", "65535", "65536", "2147483647", "2147483648",
             "0x80000000", "4294967295u", "(-2147483647)", "4294967296", "0xffffffffffffffffull", "(-1)",
             "(-1l)", "1ul", "9223372036854775807ll", "'a'", "'\\377'", "RED", "BLUE", "sizeof(long)",
             "sizeof(struct outer)", "offsetof(struct outer, second)")
CHECK = "/* CHECK */"
REPLAY_SECONDS = os.environ.get("WP_REPLAY_SECONDS", "30")

HEAD = """\
#include <assert.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define container_of(p, type, member) ((type *)((char *)(p) - offsetof(type, member)))
enum colour {{ RED = -2, GREEN, BLUE = 7 }};
typedef {0} A;
typedef {1} B;
struct pair {{ A a; B b; }};
struct outer {{ A tag; struct pair first, second; B row[2]; }};
struct node {{ A key; struct node *next; }};
struct link {{ struct link *next; }};
struct item {{ B value; struct link one, two; }};
static unsigned sum;
static void swap(A *x, A *y) {{ A t = *x; *x = *y; *y = t; }}
static struct pair flipped(struct pair p) {{ A a = p.a; p.a = p.b; p.b = a; return p; }}
static unsigned total(const B row[], int n) {{ unsigned s = 0; while (n--) s += 0ull + row[n]; return s; }}
static unsigned char ticket(void) {{ static unsigned char next = 254; return next++; }}
static void insert(struct node **at, A key) {{
  while (*at && (*at)->key < key) at = &(*at)->next;
  struct node *fresh = malloc(sizeof *fresh);
  *fresh = (struct node){{.next = *at, .key = key}};
  *at = fresh;
}}
static void drop(struct node **at, A least) {{
  for (struct node *p; (p = *at);)
    if (p->key >= least) *at = p->next, sum = sum * 3 + (unsigned)p->key, free(p); else at = &p->next;
}}
"""


@dataclass
class Scope:
    plain: list[str]  # Variables that no pointer reaches, so an expression may change them on the side.
    shared: list[str]
    in_loop: bool = False


class Generator:
    """Avoids unsequenced accesses altogether, and other undefined behaviour nearly always."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.names = 0
        self.functions: list[str] = []
        self.places = {"A": ["ga"], "B": ["gb"], "pair": ["gp"]}
        self.features = self.random.sample(("structs", "arrays", "pointers", "heap", "list", "items"), 2)

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def constant(self) -> str:
        return self.pick(CONSTANTS) if self.random.random() < 0.4 else f"({self.random.randint(-9, 20)})"

    def expression(self, readable: list[str], changeable: list[str], depth: int) -> str:
        """Uses up `changeable`, whose variables are not in `readable`."""
        def part() -> str:
            return self.expression(readable, changeable, depth - 1)

        def small() -> str:
            return self.pick((f"({self.pick(NARROW)})%s", "(%s %% 1000)", "(%s & 0x3f5)")) % part()

        if changeable and self.random.random() < 0.3:
            name = changeable.pop()
            return self.pick((f"{name}++", f"--{name}", f"({name} = {part()})", f"({name} ^= {small()})",
                              f"({name}--, {name})", f"({name}++ && {name})")).join("()")
        if depth <= 0:
            return self.pick(readable) if self.random.random() < 0.75 else self.constant()
        return self.pick((
            lambda: f"(({self.pick(TYPES)}){part()})",
            lambda: f"({small()} {self.pick('+-*')} {small()})",
            lambda: f"(({self.pick(WRAPPING)}){part()} {self.pick('+-*')} {small()})",
            lambda: f"((unsigned long long){part()} {self.pick('+-*')} {part()})",
            lambda: f"({part()} {self.pick('/%')} {self.pick(('3', '-7', '10u', '256', '-2ll'))})",
            lambda: f"({part()} {self.pick('/%')} ({part()} ?: 5))",
            lambda: f"({part()} {self.pick('&|^')} {self.pick((part, self.constant))()})",
            lambda: f"({part()} >> {self.pick(('1', '7', '31', '(%s & 7)' % self.pick(readable)))})",
            lambda: f"(({self.pick(WRAPPING)}){part()} << {self.pick(('3', '31', '(%s & 3)' % part()))})",
            lambda: f"({part()} {self.pick(('<', '<=', '>', '>=', '==', '!='))} {part()})",
            lambda: f"({part()} {self.pick(('&&', '||', ','))} {part()})",
            lambda: f"({part()} ? {part()} : {part()})",
            lambda: f"({self.pick('~!')}{part()})",
            lambda: f"(-{small()})",
            lambda: f"{self.pick(self.functions)}({part()}, {part()})" if self.functions else part(),
        ))()

    def value(self, scope: Scope, depth: int = 2, target: str = "") -> str:
        changeable = [name for name in self.random.sample(scope.plain, 1) if name != target]
        readable = [name for name in scope.plain + scope.shared if name not in changeable]
        return self.expression(readable, changeable, depth)

    def pure(self, scope: Scope) -> str:
        return self.expression(scope.plain + scope.shared, [], self.pick((0, 1)))

    def block(self, scope: Scope, depth: int, in_main: bool) -> str:
        return "\n".join(self.statement(scope, depth - 1, in_main) for _ in range(self.pick((1, 2))))

    def assignment(self, scope: Scope, in_main: bool) -> str:
        target = self.pick(scope.plain + (scope.shared if in_main else []))
        value = self.value(scope, 2, target)
        return self.pick((f"{target} = {value};", f"{target} = {value};", f"{target} += 0ull + {value};",
                          f"{target} {self.pick('&|^')}= {value};", f"{target} >>= {value} & 3;",
                          f"{target} *= 3ull;", f"{target} {self.pick('/%')}= {value} ?: 3;"))

    def statement(self, scope: Scope, depth: int, in_main: bool) -> str:
        if in_main and self.random.random() < 0.4:
            return self.memory_statement(scope)
        if scope.in_loop and self.random.random() < 0.25:
            return f"if ({self.value(scope, 1)}) {self.pick(('break', 'continue'))};"
        if depth <= 0 or self.random.random() < 0.3:
            return self.assignment(scope, in_main)
        i, label, rounds = self.name("i"), self.name("label"), self.random.randint(1, 3)

        def body(in_loop: bool = scope.in_loop) -> str:
            return self.block(Scope(scope.plain, scope.shared, in_loop), depth, in_main)

        def switch() -> str:
            cases = self.random.sample(("case 0", "case 1", "case -1", "case 2 ... 3", "default"), 3)
            arms = "".join(f"{case}: {body()} {self.pick(('break;', ''))}\n" for case in cases)
            return f"switch ({self.value(scope, 1)} % 4) {{\n{arms}}}"

        def inner() -> str:
            wider = Scope(scope.plain + [i], scope.shared, scope.in_loop)
            return f"{{ {self.pick(TYPES)} {i} = {self.value(scope)};\n{self.block(wider, depth, in_main)} }}"

        return self.pick((
            lambda: f"if ({self.value(scope)}) {{\n{body()}\n}} else {{\n{body()}\n}}",
            lambda: f"for (int {i} = 0; {i} < {rounds}; {i}++) {{\n{body(True)}\n}}",
            lambda: f"{{ unsigned char {i} = {rounds}; while ({i}--) {{\n{body(True)}\n}} }}",
            lambda: f"{{ int {i} = 0; do {{\n{body(True)}\n}} while (++{i} < {rounds}); }}",
            lambda: f"{{ if ({self.value(scope, 1)}) goto {label};\n{body()}\n{label}:; }}",
            lambda: f"{{ int {i} = 0; {label}: {body()}\nif (++{i} < {rounds}) goto {label}; }}",
            lambda: f"{{ int {i} = 0; if ({self.value(scope, 1)}) goto {label};\n"
                    f"for (; {i} < 2; {i}++) {{ {body(True)}\n{label}: {body(True)} }} }}",
            switch, inner,
        ))()

    def memory_statement(self, scope: Scope) -> str:
        a, other_a, b, pair, other_pair = (self.pick(self.places[kind])
                                           for kind in ("A", "A", "B", "pair", "pair"))
        x, y = self.pure(scope), self.pure(scope)
        f, g = self.pick(self.functions), self.pick(self.functions)
        side = self.pick(("one", "two"))
        choices = {
            "structs": (f"{pair} = {other_pair};", f"{pair} = flipped({other_pair});",
                        f"{pair} = (struct pair){{{pair}.b, {pair}.a}};", f"{b} = flipped({pair}).b;",
                        f"{pair} = {x} ? {other_pair} : (struct pair){{.b = {y}}};",
                        f"{{ struct outer copy = o; copy.first = o.second; copy.row[{x} & 1] = {y}; "
                        "o = copy; }",
                        f"memset(&{pair}, 0, sizeof(struct pair));",
                        f"memmove(&{pair}, &{other_pair}, sizeof(struct pair));"),
            "arrays": (f"row[{x} & 3] = {y};", f"{b} = row[{x} & 3];", "sum += total(row, 4);",
                       f"grid[{x} & 1][{y} & 1] ^= {a};", f"sum += total(grid[{x} & 1], 2);",
                       "memset(row, 0, sizeof row);", "memcpy(grid[0], grid[1], sizeof grid[0]);"),
            "pointers": (f"pa = &{a};", f"*pa = {x};", f"swap(&{a}, &{other_a});", f"swap(pa, &{a});",
                         f"{{ void *v = &{a}; A **to = &pa; *to = v; }}", f"sum += pa == &{a};",
                         f"pp = &{pair};", f"pp->b = {x};", "pa = &pp->a;",
                         f"{{ A local = {x}; swap(&local, pa); sum += 0ull + local; }}"),
            "heap": (f"*h = {pair};", "{ struct pair *n = malloc(sizeof *n); memcpy(n, h, sizeof *n); "
                     "n->a ^= 1; *h = *n; free(n); }", f"swap(&h->a, &{a});",
                     f"{{ void *v = h; ((struct pair *)v)->b = {x}; }}"),
            "list": (f"insert(&list, {x});", f"insert(&list, {a});", f"drop(&list, {x});",
                     "for (struct node *p = list; p; p = p->next) sum = sum * 5 + (unsigned)p->key;"),
            "items": (f"container_of(&it.{side}, struct item, {side})->value = {x};",
                      f"it.{side}.next = {x} ? &far->{side} : &it.{side};",
                      f"container_of(it.{side}.next, struct item, {side})->value ^= {x};",
                      "sum += it.one.next == &far->one;"),
            "calls": (f"{{ function *call = {x} ? {f} : &{g}; sum += (*call)({y}, {a}); }}",
                      "sum += ticket();", f"sum += (unsigned)deep({x} & 3, {y});"),
        }
        return self.pick(choices[self.pick(self.features * 2 + ["calls"])])

    def function(self) -> str:
        name = self.name("f")
        scope = Scope(["x", "y", "z"], ["ga", "gb"])
        body = self.block(scope, 2, False)
        text = (f"static unsigned {name}(A x, B y) {{\n{self.pick(TYPES)} z = {self.constant()};\n{body}\n"
                f"return {self.value(scope)};\n}}\n")
        self.functions.append(name)
        return text

    def objects(self) -> str:
        """Declares what the features need, and notes its parts in `places`."""
        c = self.constant
        declarations = {
            "structs": (f"struct outer o = {{{c()}, {{{c()}}}, .second.b = {c()}, .row = {{[1] = {c()}}}}};",
                        ["o.tag", "o.first.a", "o.second.a"],
                        ["o.first.b", "o.second.b", "o.row[0]", "o.row[1]"], ["o.first", "o.second"]),
            "arrays": (f"B row[4] = {{{c()}, {c()}, {c()}}}; static B grid[2][2] = {{{{{c()}}}, {{{c()}}}}};",
                       [], ["row[0]", "row[1]", "row[3]", "grid[0][1]", "grid[1][0]"], []),
            "pointers": (f"A la = {c()}, *pa = &la; struct pair lp = {{{c()}, {c()}}}, *pp = &gp;",
                         ["la", "(*pa)", "lp.a", "pp->a"], ["lp.b"], ["lp", "(*pp)"]),
            "heap": ("struct pair *h = calloc(1, sizeof *h);", ["h->a"], ["h->b"], ["(*h)"]),
            "list": ("struct node *list = NULL;", [], [], []),
            "items": (f"struct item *far = calloc(1, sizeof *far), it = {{{c()}, {{&it.one}}, "
                      "{&far->two}};", [], ["it.value", "far->value"], []),
        }
        for feature in self.features:
            for kind, places in zip(("A", "B", "pair"), declarations[feature][1:]):
                self.places[kind] += places
        return "\n".join(declarations[feature][0] for feature in self.features)

    def program(self) -> tuple[str, list[str]]:
        """The text, with CHECK at the end of main, and the values to compare there."""
        c = self.constant
        text = HEAD.format(self.pick(TYPES), self.pick(TYPES)) + "typedef unsigned function(A, B);\n"
        text += f"A ga = {c()};\nstatic B gb;\nstruct pair gp = {{.b = {c()}}};\n"
        text += self.function() + self.function()
        step = self.expression(["n", "x", "rest"], [], 2)
        text += (f"static {self.pick(TYPES)} deep(int n, B x) {{\nif (n == 0) return x;\n"
                 f"A rest = deep(n - 1, x ^ n);\nreturn {step};\n}}\n")
        plain = [self.name("v") for _ in range(4)]
        text += "int main(void) {\n"
        text += "".join(f"{self.pick(TYPES + ('enum colour',))} {name} = {c()};\n" for name in plain)
        text += self.objects() + "\n"
        shared = self.places["A"] + self.places["B"] + ["gp.a", "gp.b"]
        for _ in range(6):
            text += self.statement(Scope(plain, shared), 2, True) + "\n"
        if "list" in self.features:
            text += "for (struct node *p = list; p; p = p->next) sum = sum * 7 + (unsigned)p->key;\n"
        return f"{text}{CHECK}\nreturn 0;\n}}\n", plain + shared + ["sum"]


def compare(seed: int, folder: Folder) -> str:
    """Says "agrees", "undefined" or "undecided", and fails on any difference. Every third seed has -m32."""
    text, observed = Generator(seed).program()
    flags = ["-m32"] if seed % 3 == 0 else []
    prints = "".join(f'printf("%llu\\n", (unsigned long long){each});' for each in observed)
    source = folder.write(text.replace(CHECK, prints))
    ran = folder.run(folder.compile(*flags, "-fsanitize=undefined", "-fno-sanitize-recover=all", source))
    if ran.status != 0:
        assert "runtime error" in ran.err, str(ran)
        return "undefined"
    same = " && ".join(f"(unsigned long long){each} == {value}ull"
                       for each, value in zip(observed, ran.out.split(), strict=True))
    options = ["--cflags=-m32"] if flags else []

    source = folder.write(text.replace(CHECK, f"if ({same}) assert(0);"))
    reached = folder.prove(*options, "-t", REPLAY_SECONDS, source)
    if reached.verdict == "unknown":
        return "undecided"
    assert reached.verdict == "unsafe" and f"input.c:{line_of(text, CHECK)}:" in reached.fault, str(reached)
    assert "assert" in reached.fault, str(reached)

    holds = folder.prove(*options, "-t", "0.3", folder.write(text.replace(CHECK, f"assert({same});")))
    assert holds.verdict in ("proved", "unknown"), str(holds)
    return "agrees"


def main(first: int, last: int | None = None) -> int:
    if last is None:
        print(Generator(first).program()[0])
        return 0
    outcomes: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as path:
        folder = Folder(Path(path))
        for seed in range(first, last + 1):
            try:
                outcome = compare(seed, folder)
            except AssertionError as difference:
                outcome = "differs"
                Path(f"differs-{seed}.c").write_text(folder.read("input.c"))
                print(str(difference)[:600])
            if outcome != "agrees":
                print(f"seed {seed}: {outcome}", flush=True)
            outcomes[outcome] += 1
    print(dict(outcomes))
    return 1 if outcomes["differs"] else 0


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    sys.exit(main(*map(int, sys.argv[1:])))

"""The HTML page, used with a mouse and with a keyboard."""
from pathlib import Path

from conftest import Page, Prover
from selenium.webdriver.common.keys import Keys

ROOT = Path(__file__).parents[2]
TRAVERSAL = ROOT / "benchmarks/whl/01-ls.wl"
LIST = "fields: next;\nprecondition: ls(x,nil);\n"


def selected(page: Page) -> str:
    return page.text("[aria-selected=true] > :first-child")


def test_a_node_shows_its_line_its_rule_and_its_heap(page: Page) -> None:
    page.open("-T", TRAVERSAL)
    assert page.text("#verdict .badge") == "Proved"
    assert page.texts(".row .number") == ["0", "1", "3", "4", "5", "6", "2"]
    assert "the list at x gets shorter" in page.text("#loops")
    for node in range(7):
        page.click(f"#node-{node} .rule")
        assert page.text("#details h2").startswith(f"Node {node}: ")
    page.click("#node-4 .rule")
    assert page.text("#source mark") == "x := x.next"
    assert "x takes the value of its field next" in page.text("#details")
    assert [len(page.all(f"#picture {part}")) for part in (".cell", ".predicate", "circle")] == [1, 1, 1]


def test_a_back_link_lights_its_cycle_its_trace_and_its_descent(page: Page) -> None:
    page.open("-T", TRAVERSAL)
    assert (len(page.all(".link")), page.all(".lit")) == (1, [])
    page.button("Next back-link")
    assert page.texts(".row.lit .number") == ["0", "1", "4", "5", "6"]
    assert len(page.all(".link.lit")) == 1
    assert page.text("#node-4 .traced") == "ls¹(y', nil)"
    assert len(page.all("#node-1 .descends")) == len(page.all(".note.descends")) == 1
    page.click("#node-2 .rule")
    assert page.all(".lit") == []


def test_the_tree_collapses_and_answers_to_the_keyboard(page: Page) -> None:
    page.open("-T", TRAVERSAL)
    page.press(Keys.DOWN, Keys.LEFT)
    assert page.texts(".row .number") == ["0", "1", "2"]
    page.press("b")
    assert (selected(page), len(page.all(".row"))) == ("6", 7)
    page.press(Keys.ENTER)
    assert selected(page) == "0"
    page.click(".toggle[data-node='4']")
    assert page.texts(".row .number") == ["0", "1", "3", "4", "2"]
    page.click(".line[data-line='3']")
    assert selected(page) == "0"
    height = page.all(".row")[0].size["height"]
    page.press("+")
    assert page.all(".row")[0].size["height"] > height


def test_the_cycles_of_loops_and_of_lemmas_both_light_up(page: Page) -> None:
    page.open("-T", ROOT / "benchmarks/whl/post/append.wl")
    lit = set()
    for _ in range(8):
        page.press("b")
        if page.all(".cycle"):
            assert "falls at node" in page.text(".cycle") and page.all(".note.descends")
            lit.add(page.text("#details h2").split(": ", 1)[1].split()[0])
    assert lit == {"Backl", "Cut:"}  # The loop's cycle, and the induction in a lemma.
    assert "Derived predicates" in page.text("#loops")


def test_a_fault_is_stepped_through(page: Page, prover: Prover) -> None:
    page.open(prover.program(LIST + "while x != nil do\n  free(x);\n  x := x.next\nod\n"))
    assert page.text("#verdict .badge") == "Unsafe"
    assert (page.text("#heap-title"), page.texts("#picture .cell")) == ("Initial heap", ["a1next: nilx"])
    page.button("Step")
    page.button("Step")
    assert page.text("#source mark") == "free(x)"
    assert (page.all("#picture .cell"), page.texts("#picture .freed")) == ([], ["a1 (freed)x"])
    page.button("End")
    assert "use after free at line 5: x points to a1, which was freed at line 4" in page.text("#details")
    page.button("Back")
    assert selected(page) == "2."


def test_an_endless_run_goes_round(page: Page, prover: Prover) -> None:
    page.open("-T", prover.program("fields: next;\nprecondition: x->x;\nwhile x != nil do x := x.next od\n"))
    assert page.text("#verdict .badge") == "Diverges"
    page.press(Keys.END)
    assert "for ever" in page.text("#details")
    page.press(Keys.RIGHT)
    assert selected(page) == page.texts(".repeats > :first-child")[0]
    assert len(page.all("#picture circle")) == 1


def test_unknown_opens_at_the_stuck_goal(page: Page, prover: Prover) -> None:
    page.open(prover.program(LIST + "while x != nil invariant x->nil do x := x.next od\n"))
    assert page.text("#verdict .badge") == "Unknown"
    assert "fails on entry" in page.text("#finding")
    assert page.text("[aria-selected=true] .note") == "stuck"
    page.press(Keys.HOME, *[Keys.DOWN] * 5)


def test_unknown_shows_the_cycle_without_descent(page: Page, prover: Prover) -> None:
    collatz = "precondition: n > 0;\nwhile n > 1 do if n % 2 = 0 then n := n / 2 else n := 3 * n + 1 fi od\n"
    page.open("-T", prover.program(collatz))
    assert "Safety is proved" in page.text("#finding")
    assert "No measure was found" in page.text("#details")
    assert len(page.all(".row.lit")) >= 3 and len(page.all(".link.lit")) >= 1


def test_each_specification_has_its_tab(page: Page, prover: Prover) -> None:
    specifications = 'spec "one" { precondition: x->nil; }\nspec "none" { precondition: x = nil; }\n'
    page.open(prover.program(f"fields: next;\n{specifications}free(x)\n"))
    assert page.text("#verdict .badge") == "Proved"
    page.button("✗ none")
    assert page.text("#verdict .badge") == "Unsafe" and page.all(".row") == []
    page.button("✓ one")
    assert page.all(".row") and page.all(".step") == []


def test_a_large_proof_builds_only_the_rows_in_sight(page: Page, prover: Prover) -> None:
    page.open("-T", prover.program("fields: next;\nprecondition: x->x;\n" + "x := x.next;\n" * 5000))
    page.press(Keys.END)
    assert int(selected(page)) >= 5000
    assert len(page.all(".rows *")) < 1000
    page.press(Keys.PAGE_UP)
    assert page.all("[aria-selected=true]")[0].is_displayed() and page.all(".line.current")[0].is_displayed()

#!/usr/bin/python3
"""Prints a safe, terminating C program of ordinary list and integer functions, all reachable from main."""
import argparse
import math
from string import Template

PRELUDE = """\
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};
"""

# The functions of one module. $n is its number.
KINDS = ("""
static struct node *build_$n(int count)
{
    struct node *head = NULL;
    for (int i = 0; i < count; i++) {
        struct node *cell = malloc(sizeof *cell);
        if (cell == NULL)
            abort();
        cell->value = rand() % (100 + $n);
        cell->next = head;
        head = cell;
    }
    return head;
}
""", """
static int length_$n(const struct node *list)
{
    int length = 0;
    while (list != NULL) {
        length++;
        list = list->next;
    }
    return length;
}
""", """
static int maximum_$n(const struct node *list)
{
    int best = -$n;
    for (; list != NULL; list = list->next) {
        if (list->value > best)
            best = list->value;
    }
    return best;
}
""", """
static struct node *find_$n(struct node *list, int value)
{
    while (list != NULL) {
        if (list->value == value)
            return list;
        list = list->next;
    }
    return NULL;
}
""", """
static struct node *reverse_$n(struct node *list)
{
    struct node *reversed = NULL;
    while (list != NULL) {
        struct node *rest = list->next;
        list->next = reversed;
        reversed = list;
        list = rest;
    }
    return reversed;
}
""", """
static struct node *copy_$n(const struct node *list)
{
    if (list == NULL)
        return NULL;
    struct node *cell = malloc(sizeof *cell);
    if (cell == NULL)
        abort();
    cell->value = list->value + $n;
    cell->next = copy_$n(list->next);
    return cell;
}
""", """
static struct node *append_$n(struct node *front, struct node *back)
{
    if (front == NULL)
        return back;
    struct node *last = front;
    while (last->next != NULL)
        last = last->next;
    last->next = back;
    return front;
}
""", """
static struct node *insert_$n(struct node *list, int value)
{
    struct node *cell = malloc(sizeof *cell);
    if (cell == NULL)
        abort();
    cell->value = value;
    if (list == NULL || value <= list->value) {
        cell->next = list;
        return cell;
    }
    struct node *before = list;
    while (before->next != NULL && before->next->value < value)
        before = before->next;
    cell->next = before->next;
    before->next = cell;
    return list;
}
""", """
static struct node *remove_$n(struct node *list, int value)
{
    struct node *before = NULL;
    struct node *cell = list;
    while (cell != NULL) {
        struct node *rest = cell->next;
        if (cell->value == value) {
            if (before == NULL)
                list = rest;
            else
                before->next = rest;
            free(cell);
        } else {
            before = cell;
        }
        cell = rest;
    }
    return list;
}
""", """
static void destroy_$n(struct node *list)
{
    while (list != NULL) {
        struct node *rest = list->next;
        free(list);
        list = rest;
    }
}
""", """
static int gcd_$n(int a, int b)
{
    if (a <= 0 || b <= 0)
        return $n;
    while (a != b) {
        if (a > b)
            a -= b;
        else
            b -= a;
    }
    return a;
}
""", """
static int digits_$n(int number)
{
    int digits = 1;
    while (number >= 10) {
        number /= 10;
        digits++;
    }
    return digits;
}
""", """
static int clamp_$n(int value)
{
    if (value < $n)
        return $n;
    if (value > 1000 + $n)
        return 1000 + $n;
    return value;
}
""", """
static int pairs_$n(int count)
{
    int pairs = 0;
    for (int i = 0; i < count; i++) {
        for (int j = i + 1; j < count; j++)
            pairs++;
    }
    return pairs;
}
""", """
static int module_$n(int count)
{
    struct node *list = build_$n(count);
    list = reverse_$n(list);
    list = insert_$n(list, $n);
    struct node *twin = copy_$n(list);
    list = append_$n(list, twin);
    list = remove_$n(list, maximum_$n(list));
    struct node *found = find_$n(list, $n);
    if (found != NULL)
        found->value = 0;
    int length = length_$n(list);
    destroy_$n(list);
    int size = clamp_$n(length);
    int divisor = gcd_$n(size, 12 + $n);
    return digits_$n(pairs_$n(divisor));
}
""")


def program(functions: int) -> str:
    modules = range(1, math.ceil(functions / len(KINDS)) + 1)
    definitions = "".join(Template(kind).substitute(n=number) for number in modules for kind in KINDS)
    calls = "".join(f"    total += module_{number}(rand() % 1000);\n" for number in modules)
    body = f"    int total = 0;\n{calls}    return total < 0;\n"
    return f"{PRELUDE}{definitions}\nint main(void)\n{{\n{body}}}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("functions", type=int, metavar="FUNCTIONS",
                        help=f"how many beside main; rounded up to a multiple of {len(KINDS)}")
    args = parser.parse_args()
    if args.functions < 1:
        parser.error("FUNCTIONS must be 1 or more")
    print(program(args.functions), end="")


if __name__ == "__main__":
    main()

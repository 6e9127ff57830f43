/* Checks the brackets in a given number of characters, with a linked stack. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

struct frame { char closer; struct frame *below; };

static struct frame *top;

static void push(char closer) {
    struct frame *f = malloc(sizeof *f);
    f->closer = closer;
    f->below = top;
    top = f;
}

static char pop(void) {
    struct frame *f = top;
    char closer = f->closer;
    top = f->below;
    free(f);
    return closer;
}

int main(void) {
    int n = 0;
    bool ok = true;
    if (scanf("%d", &n) != 1) return 1;
    while (ok && n-- > 0) {
        int c = getchar();
        switch (c) {
        case '(': push(')'); break;
        case '[': push(']'); break;
        case ')':
        case ']': ok = top != NULL && pop() == c; break;
        default: break;
        }
    }
    puts(ok && !top ? "balanced" : "not balanced");
    while (top) pop();
    return 0;
}

/* An editor's history as a doubly linked list: an edit drops all that could be redone. */
#include <stdio.h>
#include <stdlib.h>

typedef struct state { int text; struct state *older, *newer; } state;

static void drop_after(state *s) {
    state *p = s->newer;
    s->newer = NULL;
    while (p) {
        state *newer = p->newer;
        free(p);
        p = newer;
    }
}

static state *edit(state *now, int text) {
    drop_after(now);
    state *s = malloc(sizeof *s);
    *s = (state){.text = text, .older = now};
    return now->newer = s;
}

int main(void) {
    state *now = calloc(1, sizeof *now);
    for (int n = rand(); n > 0; n--) {
        int c = getchar();
        if (c == 'u' && now->older) now = now->older;
        else if (c == 'r' && now->newer) now = now->newer;
        else now = edit(now, c);
    }
    while (now->older) now = now->older;
    drop_after(now);
    free(now);
}

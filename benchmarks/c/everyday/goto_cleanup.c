/* Three resources, released in reverse order on each error path. Allocation may fail. */
#include <stdlib.h>

struct buffer { int used; };
struct session { struct buffer *in, *out; };

extern int handshake(int attempt);

static struct session *session_open(void) {
    struct session *s = malloc(sizeof *s);
    if (!s) goto fail;
    if (!(s->in = calloc(1, sizeof *s->in))) goto free_session;
    if (!(s->out = calloc(1, sizeof *s->out))) goto free_in;
    for (int attempt = 0; attempt < 3; attempt++)
        if (handshake(attempt) == 0) return s;
    free(s->out);
free_in:
    free(s->in);
free_session:
    free(s);
fail:
    return NULL;
}

int main(void) {
    struct session *s = session_open();
    if (!s) return 1;
    s->out->used = s->in->used + 1;
    free(s->out);
    free(s->in);
    free(s);
    return 0;
}

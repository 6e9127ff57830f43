/* Adds two numbers that are lists of digits, least significant first. */
#include <stdlib.h>

struct digit { unsigned char value; struct digit *higher; };

static struct digit *digit(int value, struct digit *higher) {
    struct digit *d = malloc(sizeof *d);
    d->value = (unsigned char)value;
    d->higher = higher;
    return d;
}

static struct digit *any_number(void) {
    struct digit *number = NULL;
    for (int n = rand(); n > 0; n--) number = digit(rand() % 10, number);
    return number;
}

static struct digit *sum(const struct digit *a, const struct digit *b) {
    struct digit *result = NULL, **end = &result;
    int carry = 0;
    while (a || b) {
        if (a) carry += a->value, a = a->higher;
        if (b) carry += b->value, b = b->higher;
        *end = digit(carry % 10, NULL);
        end = &(*end)->higher;
        carry /= 10;
    }
    if (carry) *end = digit(carry, NULL);
    return result;
}

static void release(struct digit *d) {
    if (d) {
        release(d->higher);
        free(d);
    }
}

int main(void) {
    struct digit *a = any_number(), *b = any_number();
    release(sum(a, b));
    release(a);
    release(b);
}

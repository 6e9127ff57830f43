/* No heap: Euclid's algorithm, a sum of digits, and a power by squaring. */
#include <stdio.h>

static unsigned gcd(unsigned a, unsigned b) { return b == 0 ? a : gcd(b, a % b); }

static int digit_sum(long n) {
    int sum = 0;
    do sum += (int)(n % 10);
    while ((n /= 10) > 0);
    return sum;
}

static unsigned power(unsigned base, unsigned exponent) {
    unsigned result = 1;
    for (; exponent; exponent >>= 1, base *= base)
        if (exponent & 1) result *= base;
    return result;
}

int main(void) {
    unsigned a, b;
    if (scanf("%u %u", &a, &b) != 2) return 1;
    printf("%u %d %u\n", gcd(a, b), digit_sum(a), power(a, b));
    return 0;
}

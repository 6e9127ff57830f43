/* A score of exactly 100 falls beyond the last bin. */
#include <stdio.h>

static void count(int bins[], int score) { bins[score / 10]++; }

int main(void) {
    int bins[10] = {0}, score;
    for (int n = 0; n < 30 && scanf("%d", &score) == 1; n++)
        if (0 <= score && score <= 100) count(bins, score);
    printf("%d\n", bins[9]);
}

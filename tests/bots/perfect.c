/* A perfect 3x3 player that speaks CodinGame's protocol. */
#include <stdio.h>

static const int lines[] = {7, 56, 448, 73, 146, 292, 273, 84};

static int search(int own, int other, int *choice) {
    int best = -2, ignored;
    for (int i = 0; i < 8; i++)
        if ((other & lines[i]) == lines[i]) return -1;
    for (int cell = 0; cell < 9 && best < 1; cell++) {
        if ((own | other) >> cell & 1) continue;
        int value = -search(other, own | 1 << cell, &ignored);
        if (value > best) best = value, *choice = cell;
    }
    return best == -2 ? 0 : best;
}

int main(void) {
    int own = 0, other = 0, row, col, count, cell;
    while (scanf("%d %d %d", &row, &col, &count) == 3) {
        if (row >= 0) other |= 1 << (3 * row + col);
        while (count-- && scanf("%d %d", &row, &col) == 2) {}
        search(own, other, &cell);
        own |= 1 << cell;
        printf("%d %d good luck\n", cell / 3, cell % 3);
        fflush(stdout);
    }
}

/* A console game whose empty cells are NUL, and in which O takes the centre, then any cell. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

const char *lines[] = {"012", "345", "678", "036", "147", "258", "048", "246"};
char board[9];

void show(void) {
    for (int at = 0; at < 9; at++) printf("[%c]%s", board[at], at % 3 == 2 ? "\n" : "");
}

int ask(char mark) {
    char line[80];
    if (mark == 'O') return board[4] ? rand() % 9 : 4;
    show();
    printf("%c to move (1-9): ", mark);
    if (!fgets(line, sizeof line, stdin)) exit(0);
    return atoi(line) - 1;
}

int main(void) {
    srand(time(NULL));
    for (int played = 0; played < 9; played++) {
        char mark = "OX"[played % 2];
        int cell;
        do cell = ask(mark);
        while (cell < 0 || cell > 8 || board[cell]);
        board[cell] = mark;
        for (int n = 0; n < sizeof lines / sizeof *lines; n++) {
            int held = 0;
            for (int at = 0; at < 3; at++) held += board[lines[n][at] - '0'] == mark;
            if (held == 3) return show(), printf("%c wins!\n", mark), 0;
        }
    }
    return show(), puts("A draw."), 0;
}

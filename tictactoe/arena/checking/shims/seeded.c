/* Linked into a C or C++ game, in place of the library's clocks and pauses. Such games seed their
   chance from a clock, so these follow from the seed. Each is weak, and yields to the game's own. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define WEAK __attribute__((weak))

/* A second passes at each look, so that a loop that waits for the clock ends at once. */
static time_t now(void) {
    static time_t seconds;
    if (!seconds) seconds = 1700000000 + 7919 * atol(getenv("TICTACTOE_SEED"));
    return seconds++;
}

WEAK time_t time(time_t *result) { return result ? (*result = now()) : now(); }
WEAK clock_t clock(void) { return now() % 1000000 * CLOCKS_PER_SEC; }
WEAK pid_t getpid(void) { return 2; }
WEAK int clock_gettime(clockid_t which, struct timespec *result) {
    result->tv_sec = now(), result->tv_nsec = 0;
    return 0;
}
WEAK unsigned sleep(unsigned seconds) { return 0; }
WEAK int usleep(useconds_t time) { return 0; }
WEAK int nanosleep(const struct timespec *time, struct timespec *left) { return 0; }

/* For conio.h: a key is the first of a line. Not from stdin, where scanf has left a line's end. */
WEAK int getch(void) {
    char line[256];
    fflush(stdout);
    return read(0, line, sizeof line) < 1 ? EOF : line[0] == '\n' ? '\r' : line[0];
}

#ifdef __GLIBC__
#include <stdio_ext.h>

/* As on Windows and macOS, fflush(stdin) drops the rest of the line. */
WEAK int fflush(FILE *file) { return file == stdin ? (__fpurge(file), 0) : fflush_unlocked(file); }

/* std::random_device::_M_getval, from which GNU's C++ draws a true seed. */
WEAK unsigned _ZNSt13random_device9_M_getvalEv(void *device) { return now() * 2654435761u; }
#endif

/* What console games use of DOS's conio.h. */
#pragma once
#include <stdio.h>

#ifdef __cplusplus
extern "C"
#endif
int getch(void);

#define getche getch
#define _getch getch
#define _getche getch
#define clrscr() printf("\033[H\033[2J")
#define textcolor(colour) 0

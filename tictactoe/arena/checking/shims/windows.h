/* What console games use of windows.h: pauses, sounds and colours do nothing. */
#pragma once
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void *HANDLE;
typedef unsigned short WORD;
typedef unsigned long DWORD;
typedef struct { short X, Y; } COORD;

#define Sleep(time) 0
#define Beep(pitch, time) 0
#define GetStdHandle(which) NULL
#define SetConsoleTitle(title) 0
#define SetConsoleOutputCP(page) 0
#define SetConsoleTextAttribute(console, colour) 0
#define SetConsoleCursorPosition(console, at) printf("\033[%d;%dH", (at).Y + 1, (at).X + 1)

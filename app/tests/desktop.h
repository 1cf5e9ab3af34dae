/* Drives the real window as a user would, on an X server of the test's own with no vsync. */
#pragma once

#include "app/tests/program.h"
#include "app/tests/region.h"

#include <stdint.h>

/* For LD_PRELOAD: see display/stand_in.c. */
#define DISPLAY_STAND_IN BUILD_DIR "/app/libdisplay_stand_in.so"

enum { SCREEN_WIDTH = 1280, SCREEN_HEIGHT = 720 };

/* Starts loopscope, and returns once its window has been drawn and has the keyboard. A window of
   the usual size fills the screen. No setting is left from an earlier window, unless asked. */
Program *desktop_start(const char *const *args, bool keeps_settings);
#define desktop_open(...) desktop_start(ARGS(__VA_ARGS__), false)
/* Presses Ctrl+Q, and waits for the end. */
void desktop_quit(Program *program);
/* "DISPLAY=:N", for ProgramSetup.environment. */
const char *desktop_display(void);

/* Runs xdotool, as in xdotool("key", "ctrl+r") or xdotool("type", "text"). */
#define xdotool(...) desktop_xdotool(ARGS(__VA_ARGS__))
void desktop_xdotool(const char *const *args);
/* Both aim at the middle of the region. */
void desktop_point_at(Region region);
void desktop_click(Region region);
/* Waits for a pixel of this colour in the region, and clicks just inside what has it. */
void desktop_click_color(Region region, uint32_t color);
/* Waits until the window's title holds this text. */
void desktop_wait_for_title(const char *text);

/* What is on the screen at this instant. Colours are 0xRRGGBB. */
uint32_t screen_pixel(int x, int y);
int screen_count(Region region, uint32_t color);
/* Equal for equal pixels. */
guint screen_hash(Region region);
/* The first pixel of this colour, row by row. False if there is none. */
bool screen_find(Region region, uint32_t color, int *x, int *y);
#define WHOLE_SCREEN ((Region){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT})

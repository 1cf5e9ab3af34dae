/* A commit, drawn with OpenGL and read back. */
#pragma once

#include "engine/tests/testing.h"

#include "app/gfx/picture.h"

enum { DRAWN_WIDTH = 800, DRAWN_HEIGHT = 600 };

/* For cmocka_run_group_tests. One renderer serves all, so each picture is drawn over the last. */
int drawn_setup(void **state);
int drawn_teardown(void **state);

void draw_picture(Picture picture, float zoom);
/* Of a page that has no margin and no script. The caller frees it. */
GByteArray *commit_of(const char *html);
void draw_page(const char *html);

/* As 0xRRGGBB. */
uint32_t drawn_pixel(int x, int y);
/* All of them. The caller frees it. */
GBytes *drawn_pixels(void);
/* Allows each channel to be `off` from `expected`. */
void assert_pixel_at(int x, int y, uint32_t expected, int off, const char *file, int line);
#define assert_pixel_near(x, y, expected, off)                                                     \
    assert_pixel_at(x, y, expected, off, __FILE__, __LINE__)
#define assert_pixel(x, y, expected) assert_pixel_near(x, y, expected, 2)

/* Colours and places of the live view, in the dark theme. */
#pragma once

#include "app/tests/desktop.h"
#include "app/tests/places.h"

enum { WHITE = 0xFFFFFF, BUTTON = 0x2457E6, FROZEN = 0xFF5C6C };

/* A page's picture. Both wait for it. */
#define page_in(number) on_screen(control(ACTION_PAGE, .pane = (number)))
#define PAGE page_in(0)

/* Writes a page whose buttons have the colour BUTTON, and returns its path. */
static inline const char *page_with(const char *body) {
    g_autofree char *html = g_strconcat(
        "<style>button { background: #2457e6; border: 0; width: 80px; height: 40px }</style>", body,
        NULL);
    return scratch_write("page.html", html);
}

/* Colours and places of the live view, at its usual size and in the dark theme. */
#pragma once

#include "app/tests/desktop.h"

enum { WHITE = 0xFFFFFF, BUTTON = 0x2457E6, FROZEN = 0xFF5C6C, CARD = 0x191D26 };

/* The first page's picture, as far down as a lesson's goes. */
static const Region PAGE = {28, 82, 593, 132};

/* Writes a page whose buttons have the colour BUTTON, and returns its path. */
static inline const char *page_with(const char *body) {
    g_autofree char *html = g_strconcat(
        "<style>button { background: #2457e6; border: 0; width: 80px; height: 40px }</style>", body,
        NULL);
    return scratch_write("page.html", html);
}

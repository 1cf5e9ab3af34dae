/* The installed Chromium or Chrome, running with a profile of its own. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool is_shown;
    const char *allowed_hosts; /* a list as in network/address.h */
} BrowserOptions;

typedef struct {
    char *program;
    char *folder; /* goes when the browser does */
    int socket;   /* carries the DevTools protocol */
    int lifeline, log;
    GPid keeper;
} Browser;

/* Its path, for the caller to free. The error says what to install. */
char *browser_find(GError **error);

Browser *browser_start(const BrowserOptions *options, GError **error);
/* The gravest thing that it has written to stderr, or "". The caller frees it. */
char *browser_complaint(const Browser *browser);
/* Returns once its processes and its folder are gone. Accepts NULL. */
void browser_free(Browser *browser);

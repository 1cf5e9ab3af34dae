/* A handout is one web page that holds some runs' steps and pictures, and a player that draws them.
   It is made a slice at a time, so that a window stays alive meanwhile. docs/sharing.md describes
   it. */
#pragma once

#include "app/export/ffmpeg.h"
#include "app/page/options.h"

typedef struct Handout Handout;

typedef struct {
    const Lesson *lesson; /* whose title and notes it has, or NULL */
    bool opens_with_steps;
    bool has_captions;    /* the lesson's, which speak of its main pages and its own clicks */
    bool prints_problems; /* of its pages, on stderr */
    const char *index;    /* the address of the course that it is part of, or NULL */
} HandoutSetup;

/* Borrows what the setup points to. It draws in the present GL context, or else opens one. */
Handout *handout_new(const HandoutSetup *setup);
void handout_free(Handout *handout); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Handout, handout_free)

/* Copies what it needs to run this page. The first two open side by side. */
void handout_add_page(Handout *handout, const PageOptions *page);
/* Adds the lesson's variants that it has not got yet, each with the lesson's own input. */
bool handout_add_other_variants(Handout *handout, const Options *options, GError **error);

/* Works for about `budget`. */
Progress handout_advance(Handout *handout, Nanos budget, GError **error);
double handout_share_done(const Handout *handout);

/* The rest are for a handout that is done. */

/* The worst exit status of its pages. */
int handout_status(const Handout *handout);
/* The run that a page's steps come from. */
const Trace *handout_trace(const Handout *handout, size_t page);
/* A line for each thing that was left out, or NULL. The caller frees it. */
char *handout_abridgements(const Handout *handout);
bool handout_save(const Handout *handout, const char *path, GError **error);

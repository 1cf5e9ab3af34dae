/* What a handout's steps and its playback are both made of. player/handout.d.ts describes the
   JSON. */
#pragma once

#include "app/gfx/surface.h"
#include "app/views/panels/ui.h"
#include "engine/base/json_fields.h"
#include "engine/base/words.h"

typedef struct Sources Sources;

/* What is needed to turn a trace into states. All of it is borrowed. */
typedef struct {
    Trace *trace;
    Sources *sources;
    float scale;       /* of pictures */
    Surface **surface; /* gets one if there is no GL context */
} Studio;

/* Each leaves the key out if there is nothing to tell. */
void put_text(json_t *json, const char *key, const char *text);
void put_number(json_t *json, const char *key, uint64_t number);
void put_flag(json_t *json, const char *key, bool is_set);

/* What the player's style calls a colour of the dark theme. */
const char *tone_of(Color color);
/* The theme as CSS variables of those names. */
void append_tones(GString *css, const Theme *theme);

/* These read the moment of the ui's first pane. */
void put_console(json_t *state, Ui *ui);
void put_unpainted(json_t *state, Ui *ui);

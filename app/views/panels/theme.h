/* Colours, type and spacing. */
#pragma once

#include "engine/record/display_list.h"
#include "engine/trace/moment.h"

typedef struct {
    Color ground, card, raised, line; /* from the back to the front */
    Color text, muted, faint;
    Color on_accent; /* text on any of the colours below */
    Color task, microtask, tick, frame, paint, input, worker, compositor;
    Color good, warning, bad, focus;
    Color keyword, string, number, comment, tag;
} Theme;

const Theme *theme_get(bool is_light);
Color theme_job_color(const Theme *theme, JobKind kind);
Color theme_phase_color(const Theme *theme, Phase phase);

#define GAP 10.0F /* between cards */
#define PADDING 14.0F
#define CARD_RADIUS 10.0F
#define CONTROL_RADIUS 6.0F

#define SANS(pixels, heaviness) ((Font){.size = (pixels), .weight = (heaviness)})
#define MONO(pixels) ((Font){.size = (pixels), .family = FONT_MONO})

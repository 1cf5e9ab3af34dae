/* Style, layout and paint of one document. Changes are found through the nodes' `dirty` marks.
   Whatever answers with geometry or style calls render_layout first; a caller that shows forced
   layouts asks render_needs_layout and calls it itself. Lengths are CSS pixels. */
#pragma once

#include "engine/dom/node.h"
#include "engine/record/display_list.h"
#include "engine/render/scroll_aim.h"

typedef struct Render Render;
typedef struct AnimationTimeline AnimationTimeline;

typedef struct {
    DomDocument *document; /* borrowed: must outlive the Render, which sets its `free_render` */
    float width, height;   /* the viewport */
    /* Called during render_layout, once for each CSS property, value, selector or at-rule that is
       not supported, with its text. `line` is in the page's file, or 0. */
    void (*warn)(void *context, const char *css, uint32_t line);
    void *context;
} RenderOptions;

Render *render_new(const RenderOptions *options);
/* Accepts NULL. */
void render_free(Render *render);

void render_set_viewport(Render *render, float width, float height);

bool render_needs_layout(const Render *render);
/* True also after a scroll, or a layout that has not been painted. */
bool render_needs_paint(const Render *render);
/* For a change that moves nothing, such as new pixels in a canvas. */
void render_request_paint(Render *render);
/* Computes styles alone, which can start a transition. */
void render_update_styles(Render *render);
/* Brings style and layout up to date. Free if they are. */
void render_layout(Render *render);
/* Replaces `list` with the picture of the viewport. */
void render_paint(Render *render, GByteArray *list);

/* See animation/timeline.h. */
AnimationTimeline *render_animation_timeline(Render *render);
/* For a question about style or geometry: brings animations to the present. If nothing else has
   changed, it needs no layout afterwards. */
void render_catch_up(Render *render);
/* Between a render step's layout and its paint: see animation_timeline_commit. */
void render_commit_animations(Render *render, double vsync_ms);

/* The topmost element at a point of the viewport: <html> if no other, NULL outside the viewport. */
DomNode *render_hit_test(Render *render, float x, float y);
/* The byte offset into a text control's value that is nearest to a point of the viewport. */
size_t render_caret_at(Render *render, const DomNode *control, float x, float y);

typedef struct {
    Rect bounds;            /* getBoundingClientRect: transformed, in the viewport */
    DomNode *offset_parent; /* or NULL */
    Rect offset;            /* offsetLeft, offsetTop, offsetWidth, offsetHeight, not rounded */
    Rect client;            /* clientLeft, clientTop, clientWidth, clientHeight */
    Rect scroll;            /* scrollLeft, scrollTop, scrollWidth, scrollHeight */
} RenderGeometry;

/* False, with all zeros, for an element that has no box. For <html>, `client` and `scroll` are the
   viewport's. */
bool render_geometry(Render *render, const DomNode *element, RenderGeometry *geometry);

/* These three return whether anything moved; if so, ask for a frame. */
/* An `element` that is NULL or <html> means the viewport. The position is clamped. */
bool render_scroll_to(Render *render, const DomNode *element, float x, float y);
/* Scrolls the innermost thing under the point that still can. */
bool render_scroll_wheel(Render *render, float x, float y, float delta_x, float delta_y);
/* Marks where the app must leave the wheel to the page. Returns whether that needs a frame. */
bool render_set_blocks_wheel(Render *render, DomNode *node, bool blocks);
bool render_scroll_into_view(Render *render, const DomNode *element, ScrollAim aim);
/* As the last layout or scroll left it: this one lays nothing out. */
Point render_viewport_scroll(const Render *render);

/* getComputedStyle(element).getPropertyValue(name), which the caller frees. "" for an element that
   is not in the document; NULL for a property that is not supported. */
char *render_computed_style(Render *render, const DomNode *element, const char *name);
/* The same for its ::before or ::after. */
char *render_computed_pseudo_style(Render *render, const DomNode *element, bool is_after,
                                   const char *name);
/* Appends element.innerText to `out`. */
void render_inner_text(Render *render, const DomNode *element, GString *out);

/* The text of a `style` attribute, as element.style sees it. `text` may be NULL, names are written
   as in CSS, and the caller frees each result. */

/* "" if it is not set. `important` may be NULL. */
char *inline_style_get(const char *text, const char *name, bool *important);
/* The new text; a `value` of "" removes the property. NULL if the value is invalid, which leaves
   the style as it was. What is merely not supported is kept, and layout warns about it. */
char *inline_style_set(const char *text, const char *name, const char *value, bool important);
/* The names that it sets, in order, for g_strfreev. */
char **inline_style_names(const char *text);
/* The text as cssText returns it. */
char *inline_style_normalize(const char *text);

/* CSS.supports(condition). */
bool css_supports_condition(const char *text);

/* The properties that element.style has: the supported ones, then common ones that only warn.
   NULL after the last. */
const char *css_property_name(size_t index);

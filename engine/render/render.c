/* The steps of a frame, and what a point of the viewport means. */
#include "engine/render/animation/animated_style.h"
#include "engine/render/animation/timeline.h"
#include "engine/render/layout/control.h"
#include "engine/render/layout/layout.h"
#include "engine/render/paint/paint.h"
#include "engine/render/render_private.h"

static void free_box_of(DomNode *node, void *context) {
    for (Pseudo pseudo = PSEUDO_NONE; pseudo <= PSEUDO_AFTER; pseudo++)
        animated_style_forget(((Render *)context)->timeline, (AnimationTarget){node, pseudo});
    box_free(node->render);
}

static Box *outer_box_new(Style *style) {
    Box *box = box_new(NULL, style);
    box->kind = BOX_BLOCK;
    box->children = g_new0(Box *, 1);
    return box;
}

Render *render_new(const RenderOptions *options) {
    Render *render = g_new(Render, 1);
    Style *nameless = style_new(NULL);
    *render = (Render){
        .document = options->document,
        .warnings = {options->warn, options->context,
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)},
        .timeline = animation_timeline_new(),
        .nameless = nameless,
        .screen = outer_box_new(nameless),
        .viewport = outer_box_new(nameless),
        .shown = g_array_new(FALSE, FALSE, sizeof(Shown)),
        .layers = g_byte_array_new(),
        .selectors = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    render->screen->children[render->screen->child_count++] = render->viewport;
    render->viewport->parent = render->viewport->origin = render->screen;
    render->document->free_render = free_box_of;
    render->document->render_context = render;
    render_set_viewport(render, options->width, options->height);
    return render;
}

void render_free(Render *render) {
    if (!render)
        return;
    DomNode *root = render->document->root;
    for (DomNode *node = root; node; node = dom_following(node, root))
        if (node->render)
            box_free(g_steal_pointer(&node->render));
    render->document->free_render = NULL;
    animation_timeline_free(render->timeline);
    box_free(render->viewport);
    box_free(render->screen);
    style_unref(render->nameless);
    rule_set_free(render->rules);
    g_hash_table_unref(render->warnings.said);
    g_hash_table_unref(render->selectors);
    g_array_unref(render->shown);
    g_byte_array_unref(render->layers);
    g_free(render);
}

void render_set_viewport(Render *render, float width, float height) {
    Rect *border_box = &render->screen->border_box;
    if (border_box->width == width && border_box->height == height)
        return;
    *border_box = (Rect){0, 0, width, height};
    g_clear_pointer(&render->rules, rule_set_free);
}

bool render_needs_layout(const Render *render) {
    return !render->rules || render->document->root->dirty || render->document->sheets_dirty ||
           render->is_restyled;
}

bool render_needs_paint(const Render *render) {
    return render->needs_paint || render_needs_layout(render);
}

void render_request_paint(Render *render) {
    render->needs_paint = true;
}

void render_update_styles(Render *render) {
    if (!render_needs_layout(render))
        return;
    restyle(render);
    render->is_restyled = true;
}

void render_layout(Render *render) {
    if (!render_needs_layout(render))
        return;
    restyle(render);
    Rect border_box = render->screen->border_box;
    box_layout(render->viewport, (Constraint){.width = border_box.width,
                                              .height = border_box.height,
                                              .max_height = INFINITY});
    settle(render->screen);
    render->is_restyled = false;
    render->shown_is_stale = render->needs_paint = true;
}

AnimationTimeline *render_animation_timeline(Render *render) {
    return render->timeline;
}

void render_catch_up(Render *render) {
    bool had_changed = render_needs_layout(render);
    animation_timeline_catch_up(render->timeline);
    if (!had_changed)
        render_layout(render);
}

void render_commit_animations(Render *render, double vsync_ms) {
    if (animation_timeline_commit(render->timeline, vsync_ms))
        render->shown_is_stale = render->needs_paint = true;
}

static const GArray *shown_now(Render *render) {
    render_layout(render);
    if (render->shown_is_stale)
        stack_boxes(render->screen, render->shown, render->layers);
    render->shown_is_stale = false;
    return render->shown;
}

void render_paint(Render *render, GByteArray *list) {
    paint_page(render->document, render->screen->border_box, shown_now(render), render->layers,
               render->selectors, list);
    render->needs_paint = false;
}

DomNode *render_hit_test(Render *render, float x, float y) {
    Point point = {x, y};
    if (!rect_contains(render->screen->border_box, point))
        return NULL;
    render_catch_up(render);
    DomNode *hit = shown_at_point(shown_now(render), render->layers, point);
    return hit ? hit : dom_document_element(render->document);
}

size_t render_caret_at(Render *render, const DomNode *control, float x, float y) {
    render_layout(render);
    const Box *box = box_of(control);
    if (!box || !dom_is_text_control(control))
        return 0;
    Point point = transform_undo(box_to_viewport(box), (Point){x, y});
    return control_offset_at(box, (Point){point.x + box->scroll.x, point.y + box->scroll.y});
}

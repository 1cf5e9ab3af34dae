#include "engine/web/animations.h"

#include "engine/web/dom/bindings.h"

static BrowserLoop *loop_of(const Animations *animations) {
    return animations->parts->scope->loop;
}

/* The latest vsync may be from before a reload. */
static double now(void *context) {
    const Scope *scope = ((const Animations *)context)->parts->scope;
    Nanos time = browser_loop_animation_time(scope->loop);
    return nanos_to_ms(MAX(time, scope->origin));
}

static void release_watcher(void *context, uint32_t watcher) {
    vm_release(((Animations *)context)->document->vm, watcher);
}

void animations_start(Animations *animations, RenderParts *parts, WebDocument *document) {
    *animations = (Animations){parts, document, render_animation_timeline(document->render)};
    animation_timeline_set_host(animations->timeline,
                                (TimelineHost){now, release_watcher, animations});
    define_animation_natives(animations);
}

static bool has_news(const Animations *animations) {
    g_autoptr(GPtrArray) news = animation_timeline_news(animations->timeline);
    return news->len > 0;
}

void animations_update(Animations *animations) {
    /* Chromium computes styles after a mouse button's events, so a transition that their listeners
       prepare needs one rAF where others need two. */
    if (animations->document->was_clicked)
        render_update_styles(animations->document->render);
    animations->document->was_clicked = false;
    animation_timeline_advance(animations->timeline);
    if (animation_timeline_events(animations->timeline)->len || has_news(animations))
        host_call_hook(animations->document->host, "animationsUpdated", NULL, 0);
}

void animations_before_paint(Animations *animations) {
    web_document_update_layout(animations->document);
    render_commit_animations(animations->document->render,
                             nanos_to_ms(browser_loop_latest_vsync(loop_of(animations))));
}

/* An endless animation that no script hears of must not keep a run going once all else is done.
   A run that has a length and takes no steps is there to show frames, and gets them. */
static bool is_watched(const Animations *animations) {
    const EngineOptions *options = &host_run(animations->document->host)->options;
    return browser_loop_has_more_to_do(loop_of(animations)) ||
           (options->run_for && !options->run.trace_lines);
}

void animations_after_paint(Animations *animations) {
    if (has_news(animations))
        host_call_hook(animations->document->host, "animationsCommitted", NULL, 0);
    NextFrame next = animation_timeline_rest(animations->timeline);
    double time =
        is_watched(animations) ? fmin(next.for_scripts, next.for_pixels) : next.for_scripts;
    if (animations->parts->is_due[JOB_ANIMATIONS])
        time = 0;
    /* A boundary that falls on a vsync belongs to that frame. */
    browser_loop_request_frame_at(loop_of(animations),
                                  timing_to_nanos(fmax(time - TIME_TOLERANCE, 0)));
}

/* What a commit carries of a page's animations, and when they need a render step. The tests move
   the time by hand. What scripts see is in app/tests/cases/browser. */
#include "engine/record/composition.h"
#include "engine/render/animation/timeline.h"
#include "engine/tests/rendered.h"
#include "engine/tests/testing.h"
#include "engine/trace/file/motion_json.h"

#include <string.h>

#define STYLE                                                                                      \
    "<style>div, span { position: relative; left: 0; width: 20px; height: 20px; background: red }" \
    "@keyframes slide { to { transform: translateX(400px) } }"                                     \
    "@keyframes fade { to { opacity: 0 } }"                                                        \
    "@keyframes walk { to { left: 400px } }"                                                       \
    "@keyframes mixed { to { transform: translateX(400px); width: 100px } }"                       \
    "@keyframes steady { from, to { width: 9px } to { scale: 2 } }"                                \
    "@keyframes whirl { to { opacity: 0; rotate: 1turn } }"                                        \
    "@keyframes custom { to { opacity: 0; --x: 1 } }"                                              \
    "@keyframes tumble { 30% { transform: translate(50%, 9px) rotate(400deg); opacity: 0.2;"       \
    "  animation-timing-function: steps(3) } 70% { transform: skewX(20deg) scale(2) } }"           \
    ".dot::after { content: '.'; animation: fade 8s }</style>"

static double now;

static double read_now(G_GNUC_UNUSED void *context) {
    return now;
}

static Rendered *animated_page(const char *body) {
    g_autofree char *html = g_strconcat(STYLE, body, NULL);
    Rendered *page = rendered_new(html);
    now = 0;
    animation_timeline_set_host(render_animation_timeline(page->render),
                                (TimelineHost){.now = read_now});
    return page;
}

typedef struct {
    GByteArray *list;
    NextFrame next;
    bool needed_layout;
} Frame;

static void frame_clear(Frame *frame) {
    g_byte_array_unref(frame->list);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Frame, frame_clear)

static Frame render_step(Rendered *page, double time) {
    AnimationTimeline *timeline = render_animation_timeline(page->render);
    now = time;
    animation_timeline_advance(timeline);
    Frame frame = {g_byte_array_new(), .needed_layout = render_needs_layout(page->render)};
    render_layout(page->render);
    render_commit_animations(page->render, time);
    render_paint(page->render, frame.list);
    frame.next = animation_timeline_rest(timeline);
    return frame;
}

static void pass_frame(Rendered *page, double time) {
    g_byte_array_unref(render_step(page, time).list);
}

/* The bytes of the first motion, or NULL. */
static const void *find_motion(const Frame *frame, size_t *size) {
    DisplayReader reader;
    DisplayHeader header;
    DisplayLayer layer;
    const void *motion;
    assert_true(display_list_open(&reader, frame->list->data, frame->list->len, &header));
    while (display_list_next_layer(&reader, &layer, &motion))
        if ((*size = layer.motion_size))
            return motion;
    return NULL;
}

static Motion *motion_in(const Frame *frame) {
    size_t size = 0;
    const void *bytes = find_motion(frame, &size);
    return bytes ? motion_decode(bytes, size) : NULL;
}

static void restyle_box(Rendered *page, const char *style) {
    dom_set_attribute(dom_element_by_id(page->document, "box"), "style", style);
}

/* Chromium's own trace gave which of these it composites. */
static void a_commit_says_what_ties_each_animation_to_the_page(G_GNUC_UNUSED void **state) {
    static const char *const rows[][2] = {
        {"<div id=box style='animation: slide 8s'>", "#box: slide()"},
        {"<div class='a b' style='animation: walk 8s'>", "div.a: walk(left)"},
        {"<div style='animation: mixed 8s'>", "div: mixed(width)"},
        {"<div style='animation: steady 8s'>", "div: steady()"},
        {"<div style='animation: slide 8s, walk 8s'>", "div: slide() walk(left)"},
        {"<div style='animation: slide 8s, fade 8s 1s'>", "div: slide() fade()"},
        {"<div style='animation: fade 8s, whirl 8s'>", "div: fade(opacity) whirl(opacity)"},
        {"<div style='animation: custom 8s'>", "div: custom(--x)"},
        {"<div style='animation: whirl 8s; opacity: 1 !important'>", "div: whirl(opacity)"},
        {"<span style='animation: fade 8s'>a", "span: fade()"},
        {"<span style='animation: whirl 8s'>a", "span: whirl(rotate)"},
        {"<div class=dot>", "div.dot::after: fade()"},
        {"<p style='position: absolute; left: -300px'><i style='display: inline-block;"
         "animation: slide 8s'>a",
         "i: slide()"},
        {"<span style='animation: slide 8s'>a", ""},
        {"<div style='animation: slide 8s paused'>", ""},
        {"<div style='animation: slide 8s; display: none'>", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Rendered) page = animated_page(rows[i][0]);
        g_auto(Frame) frame = render_step(page, 0);
        g_autoptr(Motion) motion = motion_in(&frame);
        g_autoptr(GString) said = g_string_new(NULL);
        if (motion)
            g_string_printf(said, "%s:", motion->element);
        for (unsigned j = 0; motion && j < motion->animations->len; j++)
            g_string_append_printf(said, " %s(%s)", motion_animation(motion, j)->name,
                                   motion_animation(motion, j)->tied_to);
        assert_string_equal(said->str, rows[i][1]);
    }
}

static void the_compositor_shows_what_the_page_would_compute(G_GNUC_UNUSED void **state) {
    g_autoptr(Rendered) page = animated_page(
        "<body style='margin: 0'><div id=box style='animation: tumble 1s 0.1s 2 alternate both;"
        "  transform: translateY(30px); rotate: 10deg; opacity: 0.8; transform-origin: 0 75%'>");
    g_auto(Frame) frame = render_step(page, 500);
    g_autoptr(Motion) motion = motion_in(&frame);
    pass_frame(page, 516);
    DomNode *box = dom_element_by_id(page->document, "box");
    for (int time = 520; time < 2800; time += 37) {
        now = time;
        render_catch_up(page->render);
        RenderGeometry geometry;
        render_geometry(page->render, box, &geometry);
        g_autofree char *opacity = render_computed_style(page->render, box, "opacity");
        Pose pose = motion_pose(motion, time * MILLISECOND);
        Rect bounds = transform_bounds(pose.transform, (Rect){0, 0, 20, 20});
        assert_float_equal(bounds.x, geometry.bounds.x, 0.01);
        assert_float_equal(bounds.y, geometry.bounds.y, 0.01);
        assert_float_equal(bounds.width, geometry.bounds.width, 0.01);
        assert_float_equal(pose.opacity, g_ascii_strtod(opacity, NULL), 0.001);
    }
}

static void the_compositor_needs_a_render_step_only_to_start_and_end(G_GNUC_UNUSED void **state) {
    g_autoptr(Rendered) page = animated_page("<div style='animation: slide 1s 3'>");
    g_auto(Frame) first = render_step(page, 100);
    assert_true(first.next.for_scripts == 100);
    g_auto(Frame) second = render_step(page, 116);
    assert_true(second.next.for_scripts == 3100 && isinf(second.next.for_pixels));

    animation_timeline_listen(render_animation_timeline(page->render), ANIMATION_ITERATION);
    g_auto(Frame) unasked = render_step(page, 1500);
    assert_false(unasked.needed_layout);
    assert_int_equal(unasked.list->len, first.list->len);
    assert_memory_equal(unasked.list->data, first.list->data, first.list->len);
    g_array_set_size(animation_timeline_events(render_animation_timeline(page->render)), 0);
    g_auto(Frame) heard = render_step(page, 1516);
    assert_true(heard.next.for_scripts == 2100);

    g_auto(Frame) last = render_step(page, 3100);
    assert_null(motion_in(&last));
    assert_true(isinf(last.next.for_scripts));
}

static void an_endless_animation_on_the_page_wants_frames_for_pixels(G_GNUC_UNUSED void **state) {
    g_autoptr(Rendered) page = animated_page("<div style='animation: walk 1s infinite'>");
    pass_frame(page, 0);
    g_auto(Frame) second = render_step(page, 16);
    assert_true(second.needed_layout);
    assert_true(second.next.for_pixels == 16 && isinf(second.next.for_scripts));
}

static void a_transition_starts_at_its_commit_and_holds_its_end(G_GNUC_UNUSED void **state) {
    g_autoptr(Rendered) page = animated_page("<div id=box>");
    pass_frame(page, 0);
    restyle_box(page, "transition: opacity 1s linear; opacity: 0.2");
    render_layout(page->render);
    g_auto(Frame) frame = render_step(page, 2000);
    g_autoptr(Motion) motion = motion_in(&frame);
    assert_float_equal(motion_pose(motion, 2500 * MILLISECOND).opacity, 0.6, 1e-6);
    assert_true(motion_moves(motion, 2999 * MILLISECOND));
    assert_false(motion_moves(motion, 3 * SECOND));
    assert_float_equal(motion_pose(motion, 9 * SECOND).opacity, 0.2, 1e-6);
}

static void an_element_that_leaves_takes_its_animations_along(G_GNUC_UNUSED void **state) {
    g_autoptr(Rendered) page =
        animated_page("<div id=box class=dot style='animation: walk 1s infinite'>");
    pass_frame(page, 0);
    size_t nodes = page->document->live_count;
    dom_remove(dom_element_by_id(page->document, "box"));
    g_auto(Frame) after = render_step(page, 16);
    assert_true(isinf(after.next.for_pixels) && isinf(after.next.for_scripts));
    /* With it go its ::after and that one's text. */
    assert_int_equal(page->document->live_count, nodes - 3);
}

static void keyframes_change_generated_content(G_GNUC_UNUSED void **state) {
    g_autoptr(Rendered) page =
        animated_page("<style>@keyframes dots { 50% { content: 'later' } }"
                      "p::after { content: 'first'; animation: dots 1s steps(1) }</style><p>");
    static const char *const texts[] = {"first", "later", "first"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_auto(Frame) frame = render_step(page, 600.0 * (double)i);
        assert_non_null(memmem(frame.list->data, frame.list->len, texts[i], strlen(texts[i])));
        assert_false(render_needs_layout(page->render));
    }
}

static void a_motion_survives_saving_and_a_cut_one_is_refused(G_GNUC_UNUSED void **state) {
    g_autoptr(Rendered) page = animated_page(
        "<div style='animation: tumble 1s infinite reverse, walk 2s linear(0, 0.7 20%, 1)'>");
    g_auto(Frame) frame = render_step(page, 40);
    size_t size = 0;
    const void *bytes = find_motion(&frame, &size);
    g_autoptr(json_t) json = motion_to_json(bytes, size);
    g_autoptr(GByteArray) loaded = g_byte_array_new();
    assert_null(motion_from_json(json, loaded));
    g_autoptr(Motion) saved = motion_decode(bytes, size);
    g_autoptr(Motion) opened = motion_decode(loaded->data, loaded->len);
    assert_string_equal(motion_animation(opened, 1)->tied_to, "left");
    for (Nanos time = 0; time < 3 * SECOND; time += 70 * MILLISECOND) {
        Pose expected = motion_pose(saved, time), found = motion_pose(opened, time);
        assert_float_equal(found.transform.b, expected.transform.b, 1e-6);
        assert_float_equal(found.transform.e, expected.transform.e, 1e-4);
        assert_float_equal(found.opacity, expected.opacity, 1e-6);
    }
    for (size_t cut = 0; cut < size; cut++)
        assert_null(motion_decode(bytes, cut));
}

static void a_damaged_motion_still_gives_a_finite_pose(G_GNUC_UNUSED void **state) {
    g_autoptr(Rendered) page = animated_page("<div style='animation: tumble 1s infinite'>");
    g_auto(Frame) frame = render_step(page, 0);
    size_t size = 0;
    const void *bytes = find_motion(&frame, &size);
    for (size_t at = 0; at + 1 < size; at++) {
        g_autofree uint8_t *damaged = g_memdup2(bytes, size);
        damaged[at] = 0xFF;
        damaged[at + 1] = 0x7F;
        g_autoptr(Motion) motion = motion_decode(damaged, size);
        if (!motion)
            continue;
        Pose pose = motion_pose(motion, 400 * MILLISECOND);
        assert_true(isfinite(pose.transform.a + pose.transform.e));
        assert_true(pose.opacity >= 0 && pose.opacity <= 1);
        motion_moves(motion, 400 * MILLISECOND);
    }
}

static void a_motion_with_too_many_keyframes_is_refused(G_GNUC_UNUSED void **state) {
    g_autoptr(Motion) motion = motion_new("div");
    for (int i = 0; i < MOTION_MAX_KEYFRAMES / MOTION_MAX_PARTS; i++) {
        MotionAnimation *animation = motion_add_animation(motion, "", "");
        for (int j = 0; j < MOTION_MAX_PARTS; j++)
            motion_add_keyframe(animation, MOTION_OPACITY);
    }
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    motion_encode(motion, bytes);
    g_autoptr(json_t) json = motion_to_json(bytes->data, bytes->len);
    assert_null(motion_from_json(json, bytes));
    json_t *animations = json_object_get(json, "animations");
    json_array_append(animations, json_array_get(animations, 0));
    assert_string_equal(motion_from_json(json, bytes), "opacity");

    motion_add_keyframe(motion_add_animation(motion, "", ""), MOTION_OPACITY);
    motion_encode(motion, g_byte_array_set_size(bytes, 0));
    assert_null(motion_decode(bytes->data, bytes->len));
}

static void keyframes_that_a_commit_cannot_carry_run_on_the_page(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) body = g_string_new("<style>@keyframes long { to { scale: 2 }");
    for (int i = 0; i < MOTION_MAX_PARTS; i++)
        g_string_append_printf(body, "0.%04d%%, ", i);
    g_string_append(body, "to { opacity: 0.5 } }</style><div style='animation: long 8s'>");
    g_autoptr(Rendered) page = animated_page(body->str);
    g_auto(Frame) frame = render_step(page, 0);
    g_autoptr(Motion) motion = motion_in(&frame);
    assert_non_null(motion);
    assert_string_equal(motion_animation(motion, 0)->tied_to, "scale");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_commit_says_what_ties_each_animation_to_the_page),
        cmocka_unit_test(the_compositor_shows_what_the_page_would_compute),
        cmocka_unit_test(the_compositor_needs_a_render_step_only_to_start_and_end),
        cmocka_unit_test(an_endless_animation_on_the_page_wants_frames_for_pixels),
        cmocka_unit_test(a_transition_starts_at_its_commit_and_holds_its_end),
        cmocka_unit_test(an_element_that_leaves_takes_its_animations_along),
        cmocka_unit_test(keyframes_change_generated_content),
        cmocka_unit_test(a_motion_survives_saving_and_a_cut_one_is_refused),
        cmocka_unit_test(a_damaged_motion_still_gives_a_finite_pose),
        cmocka_unit_test(a_motion_with_too_many_keyframes_is_refused),
        cmocka_unit_test(keyframes_that_a_commit_cannot_carry_run_on_the_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

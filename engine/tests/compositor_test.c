/* What a trace says of the compositor: partial frames, what moves, and where the wheel goes. */
#include "engine/tests/handwritten.h"
#include "engine/tests/testing.h"

#include "engine/record/motion.h"
#include "engine/trace/compositor.h"
#include "engine/trace/wheel.h"

#define MS(ms) ((Nanos)(ms)*MILLISECOND)
enum { LIST = 7 };

/* Fades from the page's time `start` on. */
static Motion *fading(const char *element, const char *tied_to, double start, double duration) {
    Motion *motion = motion_new(element);
    MotionAnimation *animation = motion_add_animation(motion, "fade", tied_to);
    animation->playback = (Playback){.start = start, .hold = NAN, .rate = 1};
    animation->timing = (Timing){.duration = duration, .iterations = 1};
    for (int end = 0; end <= 1 && !*tied_to; end++) {
        MotionKeyframe *keyframe = motion_add_keyframe(animation, MOTION_OPACITY);
        keyframe->timing.offset = end;
        keyframe->opacity = end ? 0.1F : 1;
    }
    return motion;
}

static GByteArray *new_list(void) {
    GByteArray *list = g_byte_array_new();
    display_list_begin(list, &(DisplayHeader){200, 100, .background = 0xFFFFFFFF});
    return list;
}

/* Frees the motion. */
static void add_layer(GByteArray *list, Motion *motion, LayerNumber group, float opacity) {
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    if (motion)
        motion_encode(motion, bytes);
    motion_free(motion);
    DisplayLayer layer = PLAIN_LAYER;
    layer.group = group;
    layer.opacity = opacity;
    layer.motion_size = bytes->len;
    display_list_add_layer(list, &layer, bytes->data);
}

static void add_item(GByteArray *list, DisplayItemType type, LayerNumber layer, Rect rect) {
    DisplayItem item = {.type = type,
                        .rect = rect,
                        .transform = TRANSFORM_IDENTITY,
                        .clip = {0, 0, 200, 1000},
                        .color = 0xFF,
                        .layer = layer,
                        .group = layer};
    display_list_add(list, &item, "");
}

/* Frees the list. */
static void commit(Trace *trace, int ms, GByteArray *list) {
    trace_append(trace, &(Record){MS(ms), .type = RECORD_COMMIT, .size = list->len}, list->data);
    g_byte_array_unref(list);
}

static void commit_one(Trace *trace, Motion *motion, Rect rect) {
    GByteArray *list = new_list();
    add_layer(list, motion, NO_LAYER, 1);
    add_item(list, DISPLAY_BOX, 1, rect);
    commit(trace, 1, list);
}

/* The vsyncs from 110 to 300 ms are dropped. */
static FrameTotals freeze(Trace *trace) {
    hand_begin(trace, 105, 1, JOB_TIMEOUT, "freeze", 1);
    hand_write(trace, 105, (Record){.type = RECORD_WANT_FRAME}, NULL);
    hand_write(trace, 315, (Record){.type = RECORD_EXIT}, NULL);
    FrameTotals totals = timeline_frame_totals(trace, NEVER);
    assert_int_equal(totals.dropped, 20);
    return totals;
}

static const Rect IN_SIGHT = {0, 0, 10, 10};

static void a_drop_is_partial_for_as_long_as_an_animation_runs(void **state) {
    commit_one(*state, fading("#a", "", 50, 100), IN_SIGHT);
    FrameTotals totals = freeze(*state);
    assert_int_equal(totals.composited, 10);
    assert_int_equal(totals.partial, 5);
}

static void a_tied_animation_makes_no_frame_partial(void **state) {
    commit_one(*state, fading("#a", "left", 0, 1000), IN_SIGHT);
    assert_int_equal(freeze(*state).composited, 0);
}

static void nor_does_one_that_is_out_of_sight(void **state) {
    commit_one(*state, fading("#a", "", 0, 1000), (Rect){300, 0, 10, 10});
    assert_int_equal(freeze(*state).composited, 0);
}

static void a_long_silence_is_sampled(void **state) {
    commit_one(*state, fading("#a", "", 0, 500e3), IN_SIGHT);
    hand_write(*state, 1000e3, (Record){.type = RECORD_EXIT}, NULL);
    assert_in_range(timeline_frame_totals(*state, NEVER).composited, 49900, 50100);
}

static void a_window_knows_when_to_wake_and_when_to_rest(void **state) {
    commit_one(*state, fading("#a", "", 50, 100), IN_SIGHT);
    trace_advance(*state, MS(500));
    assert_int_equal(picture_next_move(moment_picture(hand_moment(*state, 10))), MS(50));
    assert_int_equal(picture_next_move(moment_picture(hand_moment(*state, 70))), MS(70));
    assert_int_equal(picture_next_move(moment_picture(hand_moment(*state, 150))), NEVER);
}

static void a_picture_is_held_back_no_further_than_its_commit(void **state) {
    commit_one(*state, fading("#a", "", 0, 1000), IN_SIGHT);
    trace_advance(*state, MS(500));
    g_autofree Moment *moment = g_memdup2(hand_moment(*state, 401), sizeof *moment);
    moment_hold_picture_back(moment, MS(201), 0.5);
    assert_int_equal(moment_picture(moment).time, MS(301));
    moment_hold_picture_back(moment, 0, 1);
    assert_int_equal(moment_picture(moment).time, MS(1));
}

static void movers_are_those_that_run_and_can_be_seen(void **state) {
    GByteArray *list = new_list();
    add_layer(list, fading("#walk", "left", 0, 1000), NO_LAYER, 1);
    add_layer(list, fading("#fade", "", 0, 1000), NO_LAYER, 1);
    add_layer(list, fading("#over", "", 0, 5), NO_LAYER, 1);
    add_layer(list, NULL, NO_LAYER, 0);
    add_layer(list, fading("#hidden", "", 0, 1000), 4, 1);
    for (LayerNumber layer = 1; layer <= 5; layer++)
        add_item(list, DISPLAY_BOX, layer, IN_SIGHT);
    commit(*state, 1, list);
    trace_advance(*state, MS(100));
    g_autoptr(GArray) movers = moment_movers(hand_moment(*state, 100));
    assert_int_equal(movers->len, 2);
    const Mover *all = (const Mover *)movers->data;
    assert_int_equal(all[0].kind, MOVER_ANIMATION);
    assert_string_equal(all[0].element, "#fade");
    assert_string_equal(all[0].property, "opacity");
    assert_int_equal(all[1].kind, MOVER_TIED_ANIMATION);
    assert_string_equal(all[1].property, "left");
}

/* It scrolls by up to 250 px, and has a listener on its right half. */
static void commit_scroller(Trace *trace, int ms, float position) {
    GByteArray *list = new_list();
    DisplayLayer layer = PLAIN_LAYER;
    layer.node = LIST;
    layer.scroll.y = position;
    layer.scroll_range = (Rect){0, 0, 0, 250};
    display_list_add_layer(list, &layer, NULL);
    add_item(list, DISPLAY_SCROLL_AREA, 1, (Rect){0, 0, 200, 1000});
    add_item(list, DISPLAY_WHEEL_LISTENER, NO_LAYER, (Rect){100, 0, 100, 100});
    commit(trace, ms, list);
}

static WheelRoute turn_wheel(Trace *trace, int ms, uint32_t turn, float x) {
    InputEvent event = {.type = INPUT_WHEEL, .x = x, .y = 50, .delta_y = 100};
    Record record;
    if (wheel_route(hand_moment(trace, ms), turn, &event, &record))
        hand_write(trace, ms, record, NULL);
    return event.wheel;
}

static void take_turns(Trace *trace, int ms, int64_t turn) {
    hand_write(trace, ms, (Record){.type = RECORD_SCROLL, .kind = SCROLL_TAKEN, .count = turn},
               NULL);
}

static float position_at(Trace *trace, int ms) {
    g_auto(Composition) composition = composition_of(moment_picture(hand_moment(trace, ms)));
    return composition.layers[1].scroll.y;
}

static void turns_add_up_to_the_end_of_the_range(void **state) {
    static const float expected[] = {100, 100, 50, 0};
    commit_scroller(*state, 1, 0);
    for (uint32_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        WheelRoute route = turn_wheel(*state, 15 + 20 * (int)i, i + 1, 50);
        assert_true(route.is_passive);
        assert_float_equal(route.by_y, expected[i], 0);
    }
    assert_float_equal(position_at(*state, 10), 0, 0);
    assert_float_equal(position_at(*state, 40), 200, 0);
    assert_float_equal(position_at(*state, 80), 250, 0);
    assert_int_equal(freeze(*state).composited, 3);
}

static void a_commit_replaces_only_the_turns_that_the_page_has_taken(void **state) {
    commit_scroller(*state, 1, 0);
    turn_wheel(*state, 10, 1, 50);
    commit_scroller(*state, 11, 0);
    assert_float_equal(position_at(*state, 11), 100, 0);
    take_turns(*state, 20, 1);
    turn_wheel(*state, 21, 2, 50);
    commit_scroller(*state, 22, 100);
    assert_float_equal(position_at(*state, 22), 200, 0);
    take_turns(*state, 30, 2);
    commit_scroller(*state, 31, 5);
    assert_float_equal(position_at(*state, 31), 5, 0);
}

static void a_listener_holds_up_its_turn_and_those_behind_it(void **state) {
    commit_scroller(*state, 1, 0);
    assert_false(turn_wheel(*state, 10, 1, 150).is_passive);
    assert_false(turn_wheel(*state, 20, 2, 50).is_passive);
    assert_float_equal(position_at(*state, 20), 0, 0);
    take_turns(*state, 30, 2);
    commit_scroller(*state, 31, 0);
    assert_true(turn_wheel(*state, 40, 3, 50).is_passive);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HAND_SCENARIO(a_drop_is_partial_for_as_long_as_an_animation_runs),
        HAND_SCENARIO(a_tied_animation_makes_no_frame_partial),
        HAND_SCENARIO(nor_does_one_that_is_out_of_sight),
        HAND_SCENARIO(a_long_silence_is_sampled),
        HAND_SCENARIO(a_window_knows_when_to_wake_and_when_to_rest),
        HAND_SCENARIO(a_picture_is_held_back_no_further_than_its_commit),
        HAND_SCENARIO(movers_are_those_that_run_and_can_be_seen),
        HAND_SCENARIO(turns_add_up_to_the_end_of_the_range),
        HAND_SCENARIO(a_commit_replaces_only_the_turns_that_the_page_has_taken),
        HAND_SCENARIO(a_listener_holds_up_its_turn_and_those_behind_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

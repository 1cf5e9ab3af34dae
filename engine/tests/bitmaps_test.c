/* A trace's bitmaps: which one shows when, which go first, and what a saved trace keeps. */
#include "engine/tests/handwritten.h"
#include "engine/tests/testing.h"
#include "engine/trace/bitmaps.h"
#include "engine/trace/file/trace_file.h"

#include <unistd.h>

enum { SIDE = 64, PIXELS = SIDE * SIDE, SMALL_LIMIT = 400 << 10 };

/* Noise, which does not pack, with `mark` as its first pixel. */
static void add(Trace *trace, double ms, Record record, uint32_t mark) {
    uint32_t pixels[PIXELS] = {mark};
    for (size_t i = 1; i < PIXELS; i++)
        pixels[i] = pixels[i - 1] * 1664525 + 1013904223;
    g_autoptr(GBytes) packed = bitmap_pack(pixels, PIXELS);
    record.type = RECORD_BITMAP;
    record.time = nanos_from_ms(ms);
    record.bitmap.width = record.bitmap.height = SIDE;
    record.size = (uint32_t)g_bytes_get_size(packed);
    trace_append(trace, &record, g_bytes_get_data(packed, NULL));
}

enum { BLANK = 1000, DROPPED };

static uint32_t mark_at(const Trace *trace, BitmapId id, double ms) {
    BitmapView view = trace_bitmap(trace, id, nanos_from_ms(ms));
    if (view.state != BITMAP_HELD)
        return view.state == BITMAP_BLANK ? BLANK : DROPPED;
    uint32_t pixels[PIXELS];
    assert_true(bitmap_unpack(view.packed, pixels, PIXELS));
    return pixels[0];
}

/* `from` becomes `to` in the file, if they are given. */
static Trace *reopen(const Trace *trace, const char *from, const char *to, GError **error) {
    g_autofree char *path = NULL;
    close(g_file_open_tmp("bitmaps-XXXXXX.json", &path, NULL));
    assert_true(trace_save(trace, path, NULL));
    g_autofree char *saved = NULL;
    assert_true(g_file_get_contents(path, &saved, NULL, NULL));
    g_autoptr(GString) text = g_string_new(saved);
    assert_true(!from || g_string_replace(text, from, to, 1));
    assert_true(g_file_set_contents(path, text->str, -1, NULL));
    Trace *copy = trace_load(path, "saved", NULL, error);
    unlink(path);
    return copy;
}

static void a_series_shows_what_a_worker_had_drawn_by_then(void **state) {
    add(*state, 10, (Record){.id = bitmap_id(1, 1), .lane = 1}, 1);
    add(*state, 20, (Record){.id = bitmap_id(1, 2), .lane = 1}, 2);
    g_autoptr(Trace) copy = reopen(*state, NULL, NULL, NULL);
    assert_int_equal(mark_at(copy, bitmap_id(1, 0), 9), BLANK);
    assert_int_equal(mark_at(copy, bitmap_id(1, 0), 19), 1);
    assert_int_equal(mark_at(copy, bitmap_id(1, 0), 20), 2);
    assert_int_equal(mark_at(copy, bitmap_id(1, 1), 99), 1);
    BitmapView view = trace_bitmap(copy, bitmap_id(1, 0), 15 * MILLISECOND);
    assert_int_equal(view.motion, BITMAP_DRAWN_BY_WORKER);
    assert_int_equal(view.until, 20 * MILLISECOND);
}

static void an_animation_plays_as_often_as_it_says_and_then_stays(void **state) {
    for (uint32_t n = 1; n <= 2; n++)
        add(*state, 100,
            (Record){.id = bitmap_id(1, n),
                     .kind = BITMAP_FRAME,
                     .bitmap = {.delay_ms = 10 * n, .plays = 2}},
            n);
    g_autoptr(Trace) copy = reopen(*state, NULL, NULL, NULL);
    static const uint32_t expected[][2] = {{109, 1}, {110, 2}, {129, 2},
                                           {130, 1}, {140, 2}, {161, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_int_equal(mark_at(copy, bitmap_id(1, 0), expected[i][0]), expected[i][1]);
    assert_int_equal(trace_bitmap(copy, bitmap_id(1, 0), 150 * MILLISECOND).until, NEVER);
}

static void old_pictures_go_and_an_older_image_that_still_shows_stays(G_GNUC_UNUSED void **state) {
    g_autoptr(Trace) trace = hand_trace_with((TraceInfo){.max_bytes = SMALL_LIMIT});
    add(trace, 0, (Record){.id = bitmap_id(1, 1)}, 500);
    for (uint32_t n = 1; n <= 100; n++)
        add(trace, n, (Record){.id = bitmap_id(2, n)}, n);
    g_autoptr(Trace) copy = reopen(trace, NULL, NULL, NULL);
    DroppedBitmaps dropped = trace_dropped_bitmaps(copy);
    assert_in_range((101 - dropped.count) * PIXELS * 4, SMALL_LIMIT / 4, SMALL_LIMIT / 2);
    assert_int_equal(dropped.until, (dropped.count + 1) * MILLISECOND);
    assert_int_equal(mark_at(copy, bitmap_id(1, 1), 100), 500);
    assert_int_equal(mark_at(copy, bitmap_id(2, 100), 100), 100);
    assert_int_equal(mark_at(copy, bitmap_id(2, 1), 1), DROPPED);
    assert_int_equal(mark_at(copy, bitmap_id(2, 0), 1), DROPPED);
    g_autofree char *sentence = dropped_bitmaps_sentence(dropped);
    assert_contains(sentence, "dropped 89 pictures that images and canvases showed before 90 ms.");
}

static void a_file_whose_bitmap_is_wrong_does_not_open(void **state) {
    add(*state, 1, (Record){.id = bitmap_id(1, 1)}, 1);
    static const char *const changes[][2] = {{"\"height\":64", "\"height\":65"},
                                             {"\"height\":64", "\"height\":60000"},
                                             {"\"pixels\":\"", "\"pixels\":\"AAAA"},
                                             {"\"kind\":\"picture\"", "\"kind\":\"frame\""}};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(reopen(*state, changes[i][0], changes[i][1], &error));
        assert_contains(error->message, "bitmap 1 has a missing or wrong");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HAND_SCENARIO(a_series_shows_what_a_worker_had_drawn_by_then),
        HAND_SCENARIO(an_animation_plays_as_often_as_it_says_and_then_stays),
        cmocka_unit_test(old_pictures_go_and_an_older_image_that_still_shows_stays),
        HAND_SCENARIO(a_file_whose_bitmap_is_wrong_does_not_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What `record` shows, read back from the decoded frames. */
#include "app/tests/footage.h"

#include "engine/trace/file/trace_file.h"
#include "engine/trace/report/report.h"

#include <string.h>

enum { BLACK = 0x000000, WHITE = 0xFFFFFF, GREEN = 0x20C040, BLUE = 0x0000FF };
/* The first frames may be late: fonts load, and code is compiled. */
enum { WARM_UP_FRAMES = 30 };

/* The bar grows by two pixels in each frame, so its width numbers the page's frames. */
static const char *counting_page(void) {
    return scratch_write(
        "counting.html",
        "<body style='margin:0; background:#20c040'>"
        "<div style='height:16px; background:white'>"
        "<div id=bar style='height:16px; width:0; background:black'></div></div>"
        "<div id=go style='margin:30px 0 0 60px; width:80px; height:40px; background:blue'></div>"
        "<script>let width = 0;"
        "function grow() { bar.style.width = (width += 2) + 'px'; requestAnimationFrame(grow); }"
        "requestAnimationFrame(grow);"
        "go.onclick = () => { const end = Date.now() + 2000; while (Date.now() < end); };"
        "</script>");
}

static int page_frame(const Footage *footage, size_t frame) {
    return footage_count_color(footage, frame, (Region){0, 8, footage->width, 1}, BLACK, 127) / 2;
}

#define PAGE_ALONE "--view", "page", "--size", "320x180"

/* Four seconds, with a freeze from the first to the third. */
static const char *frozen_run(void) {
    const char *trace = scratch_path("frozen.json");
    if (!g_file_test(trace, G_FILE_TEST_EXISTS))
        footage_free(record("frozen.mp4", counting_page(), PAGE_ALONE, "--click", "#go@1000",
                            "--for", "4000", "--trace", trace));
    return trace;
}

static void a_freeze_lasts_its_length_and_no_other_frame_is_lost(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) one_core =
        program_start(&(ProgramSetup){.program = "sh", .args = ARGS("-c", "while :; do :; done")});
    g_autoptr(Program) another =
        program_start(&(ProgramSetup){.program = "sh", .args = ARGS("-c", "while :; do :; done")});
    frozen_run();
    g_clear_pointer(&one_core, program_free);
    g_clear_pointer(&another, program_free);
    g_autoptr(Footage) video = footage_decode(scratch_path("frozen.mp4"));
    assert_int_equal(video->count, 240);

    size_t first = WARM_UP_FRAMES;
    while (page_frame(video, first + 1) == page_frame(video, first) + 1)
        first++;
    size_t after = first;
    while (page_frame(video, after) == page_frame(video, first))
        after++;
    assert_in_range(first, 60, 70);
    assert_in_range(after - first, 118, 122);
    assert_int_equal(footage_difference(video, first + 1, video, after - 1, footage_whole(video)),
                     0);
    /* The frame that follows the late one at once shares a vsync with it, or with the next. */
    assert_in_range(page_frame(video, after + 1) - page_frame(video, after), 1, 2);
    for (size_t frame = after + 2; frame < video->count; frame++)
        assert_int_equal(page_frame(video, frame), page_frame(video, frame - 1) + 1);
}

static void the_inspector_moves_beside_a_frozen_page(G_GNUC_UNUSED void **state) {
    g_autoptr(Footage) video = record("all.mp4", frozen_run(), "--size", "640x360", "--fps", "10");
    Region page = region_inset(in_video(control(ACTION_PAGE)), 2);
    Region timeline = in_video(control(ACTION_TIMELINE));
    assert_true(footage_count_color(video, 15, page, GREEN, 12) > 10000);
    for (size_t frame = 14; frame < 30; frame++) {
        assert_int_equal(footage_difference(video, frame - 1, video, frame, page), 0);
        assert_true(footage_difference(video, frame - 1, video, frame, timeline) > 20);
    }
    assert_true(footage_difference(video, 33, video, 34, page) > 0);
}

static void each_format_keeps_its_length_and_colours(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *name, *codec, *rate;
        size_t frames;
    } formats[] = {{"a.mp4", "codec_name=h264", "r_frame_rate=60/1", 30},
                   {"a.WEBM", "codec_name=vp9", "r_frame_rate=60/1", 30},
                   {"a.gif", "codec_name=gif", "r_frame_rate=50/1", 25}};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(Footage) video =
            record(formats[i].name, counting_page(), PAGE_ALONE, "--for", "500");
        assert_int_equal(video->count, formats[i].frames);
        assert_contains(video->facts, formats[i].codec);
        assert_contains(video->facts, formats[i].rate);
        assert_contains(video->facts, "duration=0.500000");
        assert_true(colors_are_alike(footage_pixel(video, video->count - 1, 300, 160), GREEN, 3));
        assert_true(colors_are_alike(footage_pixel(video, video->count - 1, 100, 66), BLUE, 3));
        assert_true(colors_are_alike(footage_pixel(video, video->count - 1, 300, 6), WHITE, 3));
    }
}

static void an_mp4_is_what_players_expect(G_GNUC_UNUSED void **state) {
    g_autoptr(Footage) video = record("usual.mp4", counting_page(), "--for", "100");
    for (const char *const *fact =
             ARGS("\nwidth=1280\nheight=720\n", "pix_fmt=yuv420p", "color_range=tv",
                  "color_space=bt709", "color_transfer=bt709", "color_primaries=bt709");
         *fact; fact++)
        assert_contains(video->facts, *fact);
    g_autofree char *bytes = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(scratch_path("usual.mp4"), &bytes, &size, NULL));
    const char *index = memmem(bytes, size, "moov", 4);
    assert_true(index && index < (const char *)memmem(bytes, size, "mdat", 4));

    g_autoptr(Footage) odd = record("odd.mp4", counting_page(), "--for", "50", "--size", "101x75");
    assert_contains(odd->facts, "\nwidth=102\nheight=76\n");
}

static void a_trace_gives_the_same_pictures_every_time(G_GNUC_UNUSED void **state) {
    g_autoptr(Footage) one = record("1.mp4", frozen_run(), "--size", "640x360", "--fps", "5");
    g_autoptr(Footage) two = record("2.mp4", frozen_run(), "--size", "640x360", "--fps", "5");
    assert_int_equal(one->count, 20);
    assert_int_equal(two->count, 20);
    assert_int_equal(memcmp(g_mapped_file_get_contents(one->pixels),
                            g_mapped_file_get_contents(two->pixels),
                            g_mapped_file_get_length(one->pixels)),
                     0);
}

/* Its commits fall now just before, now just after, the times of the video's frames. */
static void a_windows_trace_loses_no_frame_to_jitter(G_GNUC_UNUSED void **state) {
    g_autoptr(Trace) run = trace_load(frozen_run(), "frozen", NULL, NULL);
    g_autoptr(Trace) shown = report_new_trace(
        &(TraceInfo){.run = {.vsync = VSYNC_DISPLAY, .hz = 60}, .target = "shown"});
    int64_t frame = 0;
    for (size_t i = 0; frame < 40; i++) {
        TraceEntry entry = *trace_entry(run, i);
        if (entry.record.type != RECORD_COMMIT || entry.record.size == 0)
            continue;
        frame++;
        entry.record.time = grid_time(frame, 60) + (frame % 2 ? 200 : -200) * MICROSECOND;
        trace_append(shown,
                     &(Record){.type = RECORD_VSYNC, .time = entry.record.time - 300 * MICROSECOND},
                     "");
        trace_append(shown, &entry.record, entry.data);
    }
    assert_true(trace_save(shown, scratch_path("shown.json"), NULL));
    g_autoptr(Footage) video = record("shown.mp4", "shown.json", PAGE_ALONE, "--for", "600");
    for (size_t i = 4; i < video->count; i++)
        assert_int_equal(page_frame(video, i), page_frame(video, i - 1) + 1);
}

static void slow_motion_shows_each_frame_four_times(G_GNUC_UNUSED void **state) {
    g_autoptr(Footage) video =
        record("slow.mp4", frozen_run(), PAGE_ALONE, "--speed", "0.25", "--for", "1000");
    assert_int_equal(video->count, 240);
    for (size_t frame = (size_t)4 * WARM_UP_FRAMES; frame < video->count; frame += 4)
        assert_int_equal(page_frame(video, frame), page_frame(video, frame - 4) + 1);
}

static void a_still_is_the_videos_frame_of_that_moment(G_GNUC_UNUSED void **state) {
    g_autoptr(Footage) still = record("at.png", frozen_run(), PAGE_ALONE, "--at", "3500");
    g_autoptr(Footage) last = record("last.png", frozen_run(), PAGE_ALONE);
    g_autoptr(Footage) video = footage_decode(scratch_path("frozen.mp4"));
    assert_contains(still->facts, "codec_name=png");
    assert_int_equal(footage_pixel(still, 0, 319, 179), GREEN);
    assert_int_equal(page_frame(still, 0), page_frame(video, 210));
    assert_int_equal(page_frame(last, 0), page_frame(video, 239));
}

static void a_run_that_ends_early_stays_in_view(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write("brief.html", "<body style='background:blue'>");
    g_autoptr(Footage) held = record("held.mp4", page, PAGE_ALONE, "--fps", "10");
    assert_in_range(held->count, 15, 25);
    g_autoptr(Footage) exact = record("exact.mp4", page, PAGE_ALONE, "--for", "1050");
    assert_int_equal(exact->count, 63);
    assert_true(colors_are_alike(footage_pixel(exact, 62, 160, 90), BLUE, 3));
}

static void a_pointer_comes_to_a_click_and_presses(G_GNUC_UNUSED void **state) {
    frozen_run();
    g_autoptr(Footage) video = footage_decode(scratch_path("frozen.mp4"));
    Region around = {0, 20, 320, 160}, button = {60, 46, 80, 40};
    assert_int_equal(footage_count_color(video, 5, around, BLACK, 60), 0);
    assert_true(footage_count_color(video, 30, around, BLACK, 60) > 0);
    assert_true(footage_difference(video, 30, video, 34, around) > 0);
    int unpressed = footage_count_color(video, 100, button, BLUE, 40);
    assert_true(footage_count_color(video, 5, button, BLUE, 40) > unpressed);
    assert_true(footage_count_color(video, 58, button, BLUE, 40) < unpressed);
}

static void a_click_that_is_never_handled_has_a_pointer_too(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write(
        "stuck.html", "<body style='margin:0'><button style='width:200px; height:90px'></button>"
                      "<script>setTimeout(() => { for (;;); }, 300)</script>");
    g_autoptr(Footage) still =
        record("stuck.png", page, "--view", "page", "--click", "button@500", "--at", "900");
    assert_true(footage_count_color(still, 0, (Region){100, 45, 16, 25}, BLACK, 60) > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_freeze_lasts_its_length_and_no_other_frame_is_lost),
        cmocka_unit_test(the_inspector_moves_beside_a_frozen_page),
        cmocka_unit_test(each_format_keeps_its_length_and_colours),
        cmocka_unit_test(an_mp4_is_what_players_expect),
        cmocka_unit_test(a_trace_gives_the_same_pictures_every_time),
        cmocka_unit_test(a_windows_trace_loses_no_frame_to_jitter),
        cmocka_unit_test(slow_motion_shows_each_frame_four_times),
        cmocka_unit_test(a_still_is_the_videos_frame_of_that_moment),
        cmocka_unit_test(a_run_that_ends_early_stays_in_view),
        cmocka_unit_test(a_pointer_comes_to_a_click_and_presses),
        cmocka_unit_test(a_click_that_is_never_handled_has_a_pointer_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A window's run whose vsyncs change their source or their rate. */
#include "engine/trace/pacing.h"

#include "engine/tests/handwritten.h"
#include "engine/tests/testing.h"
#include "engine/trace/file/trace_file.h"

#include <unistd.h>

static void pace(Trace *trace, int ms, VsyncKind vsync, double hz) {
    trace_set_pacing(trace, (Pacing){ms * MILLISECOND, vsync, hz});
}

static void assert_shares(const Trace *trace, const char *expected) {
    g_autoptr(GArray) shares = trace_pacing_shares(trace);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < shares->len; i++) {
        const PacingShare *share = &g_array_index(shares, PacingShare, i);
        g_string_append_printf(text, "%s %g for %g; ",
                               share->run.vsync == VSYNC_DISPLAY ? "display" : "timer",
                               share->run.hz, nanos_to_ms(share->duration));
    }
    assert_string_equal(text->str, expected);
}

static Trace *window_trace(void) {
    return hand_trace_with((TraceInfo){.run.vsync = VSYNC_DISPLAY});
}

static void a_correction_replaces_what_was_believed(G_GNUC_UNUSED void **state) {
    g_autoptr(Trace) trace = window_trace();
    trace_advance(trace, 400 * MILLISECOND);
    pace(trace, -50, VSYNC_DISPLAY, 60);
    assert_shares(trace, "display 60 for 400; ");
    assert_true(trace_info(trace)->run.hz == 60);
}

static void a_run_is_named_for_its_longest_pacing(G_GNUC_UNUSED void **state) {
    g_autoptr(Trace) trace = window_trace();
    pace(trace, 300, VSYNC_WINDOW_TIMER, 100);
    pace(trace, 500, VSYNC_DISPLAY, 100);
    pace(trace, 600, VSYNC_WINDOW_TIMER, 100);
    hand_write(trace, 1000, (Record){.type = RECORD_EXIT}, NULL);
    assert_shares(trace, "timer 100 for 600; display 100 for 400; ");
    assert_int_equal(trace_info(trace)->run.vsync, VSYNC_WINDOW_TIMER);
    assert_int_equal(trace_run_at(trace, 550 * MILLISECOND).vsync, VSYNC_DISPLAY);
}

static void a_saved_run_has_each_vsync_at_its_own_rate(G_GNUC_UNUSED void **state) {
    g_autoptr(Trace) trace = window_trace();
    pace(trace, 500, VSYNC_DISPLAY, 25);
    for (int ms = 0; ms <= 700; ms += ms < 500 ? 10 : 40)
        hand_write(trace, ms, (Record){.type = RECORD_VSYNC}, NULL);
    g_autofree char *path = NULL;
    close(g_file_open_tmp("trace-XXXXXX.json", &path, NULL));
    assert_true(trace_save(trace, path, NULL));
    g_autoptr(Trace) copy = trace_load(path, "saved", NULL, NULL);
    unlink(path);

    assert_shares(copy, "display 100 for 500; display 25 for 200; ");
    g_autoptr(GArray) frames = timeline_frames(copy, (TimeRange){0, NEVER, 0});
    const FrameSpan *last = &g_array_index(frames, FrameSpan, frames->len - 1);
    assert_int_equal(last->end - last->start, 40 * MILLISECOND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_correction_replaces_what_was_believed),
        cmocka_unit_test(a_run_is_named_for_its_longest_pacing),
        cmocka_unit_test(a_saved_run_has_each_vsync_at_its_own_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

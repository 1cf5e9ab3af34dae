/* What the pacer makes of swaps: ones that were recorded (in display/, as docs/development.md
   says), and ones from a model of a display on a hand-driven clock. */
#include "app/window/pacer.h"

#include "app/page/cadence.h"
#include "engine/tests/testing.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define START (1000 * SECOND)

/* A window with one page that always wants frames, wired as vsyncs.c and the metronome wire them.
 */
typedef struct {
    Pacer pacer;
    Cadence cadence;
    double asked_hz;
    Nanos now;
    int vsyncs, covered_swaps;
    Nanos closest_vsyncs;

    double display_hz; /* 0: swaps take no time */
    int queue;
    Nanos drawing, swap_work, stall;
    int64_t shown_at;
} Bench;

static Bench bench_claiming(DisplayClaim claim) {
    Bench bench = {.now = START, .closest_vsyncs = NEVER, .drawing = 2 * MILLISECOND};
    pacer_assume(&bench.pacer, claim, START);
    bench.cadence.hz = bench.pacer.hz;
    return bench;
}

static Bench bench_on(double display_hz, double claimed_hz) {
    Bench bench = bench_claiming((DisplayClaim){claimed_hz, .swaps_wait = true});
    bench.display_hz = display_hz;
    return bench;
}

static void pass_time(Bench *bench, Nanos until) {
    for (Nanos due; (due = MAX(cadence_due(&bench->cadence), bench->now)) <= until;) {
        bench->closest_vsyncs = MIN(bench->closest_vsyncs, due - bench->cadence.last);
        bench->vsyncs += cadence_take(&bench->cadence, due);
    }
    bench->now = until;
}

static PagePace pace_of(const Bench *bench) {
    return pacer_page_pace(&bench->pacer, bench->asked_hz);
}

static void feed(Bench *bench, Swap swap) {
    pass_time(bench, swap.began);
    cadence_start_timer(&bench->cadence, swap.began + pacer_patience(&bench->pacer));
    pass_time(bench, swap.ended);
    pacer_swapped(&bench->pacer, swap);
    bench->covered_swaps += bench->pacer.is_covered;
    bench->cadence.hz = pace_of(bench).hz;
    if (pace_of(bench).is_by_swaps) {
        cadence_stop_timer(&bench->cadence);
        cadence_owe(&bench->cadence);
    }
}

static Nanos end_of_wait(Bench *bench, Nanos ready) {
    if (bench->stall || bench->display_hz == 0)
        return ready + bench->stall;
    bench->shown_at = MAX(bench->shown_at, grid_number(ready, bench->display_hz)) + 1;
    return MAX(grid_time(bench->shown_at - bench->queue, bench->display_hz), ready);
}

/* Counts vsyncs afresh. Swaps return up to 0.2 ms late, in no short pattern. */
static void run_for(Bench *bench, Nanos duration) {
    bench->vsyncs = 0;
    for (Nanos end = bench->now + duration; bench->now < end;) {
        Nanos began = pacer_swap_time(&bench->pacer, bench->now + bench->drawing);
        Nanos ready = began + bench->swap_work;
        Nanos ended = end_of_wait(bench, ready) + bench->pacer.presented * 77 % 199 * MICROSECOND;
        feed(bench, (Swap){began, ended, ended - ready});
    }
}

static void rest_for(Bench *bench, Nanos duration) {
    pacer_rest(&bench->pacer);
    cadence_stop_timer(&bench->cadence);
    pass_time(bench, bench->now + duration);
}

static Bench replay(const char *name, DisplayClaim claim) {
    g_autofree char *path = g_build_filename(SOURCE_DIR, "app/tests/display", name, NULL);
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", 0);
    Bench bench = bench_claiming(claim);
    for (char **line = lines; *line; line++) {
        if (g_str_equal(*line, "rest")) {
            rest_for(&bench, 0);
            continue;
        }
        char *rest = *line + strlen("swap");
        Swap swap = {.began = bench.now + strtoll(rest, &rest, 10) * MICROSECOND};
        swap.ended = swap.began + strtoll(rest, &rest, 10) * MICROSECOND;
        swap.waited = strtoll(rest, &rest, 10) * MICROSECOND;
        feed(&bench, swap);
    }
    return bench;
}

#define assert_pace(bench, kind, rate)                                                             \
    do {                                                                                           \
        assert_int_equal(pace_of(bench).vsync, kind);                                              \
        assert_int_equal(lround(pace_of(bench).hz * 100), lround((rate)*100.0));                   \
    } while (0)

static void queued_swaps_bring_no_two_vsyncs_together(G_GNUC_UNUSED void **state) {
    Bench bench = replay("queued-bursts.txt", (DisplayClaim){60, .swaps_wait = true});
    assert_pace(&bench, VSYNC_DISPLAY, 60);
    assert_in_range(bench.closest_vsyncs, 15 * MILLISECOND - 1, 17 * MILLISECOND);
    assert_int_equal(bench.pacer.since, START);
}

static void short_bursts_into_a_queue_are_not_taken_for_no_vsync(G_GNUC_UNUSED void **state) {
    Bench bench = bench_on(60, 60);
    bench.queue = 3;
    for (int burst = 0; burst < 100; burst++) {
        run_for(&bench, 7 * MILLISECOND);
        rest_for(&bench, 400 * MILLISECOND);
    }
    assert_pace(&bench, VSYNC_DISPLAY, 60);
    assert_int_equal(bench.pacer.log.missed, 0);
}

static void a_late_swap_costs_the_page_no_vsync(G_GNUC_UNUSED void **state) {
    Bench bench = bench_on(50, 50);
    for (int i = 1; i <= 20; i++) {
        Nanos ended = START + (i * 20 + (i == 10 ? 9 : 0)) * MILLISECOND;
        feed(&bench, (Swap){bench.now, ended, ended - bench.now});
    }
    pass_time(&bench, bench.now);
    assert_int_equal(bench.vsyncs, 20);
    assert_int_equal(bench.closest_vsyncs, 18 * MILLISECOND);
    assert_int_equal(bench.cadence.last, bench.now);
}

static void a_compositors_loose_timing_leaves_a_true_claim_standing(G_GNUC_UNUSED void **state) {
    Bench usual = replay("sway-60.txt", (DisplayClaim){60, true, .is_wayland = true});
    assert_pace(&usual, VSYNC_DISPLAY, 60);
    assert_true(usual.pacer.is_measured);
    assert_int_equal(usual.covered_swaps, 0);
    Bench fast = replay("sway-144.txt", (DisplayClaim){144, true, .is_wayland = true});
    assert_pace(&fast, VSYNC_DISPLAY, 144);
    assert_true(fast.pacer.is_measured);
    assert_int_equal(fast.covered_swaps, 0);
}

static void
a_compositor_short_of_cpu_is_not_taken_for_a_slower_display(G_GNUC_UNUSED void **state) {
    Bench bench = replay("sway-144-busy.txt", (DisplayClaim){144, true, .is_wayland = true});
    assert_pace(&bench, VSYNC_DISPLAY, 144);
    assert_true(bench.pacer.log.missed > 0);
}

static void a_wrong_or_missing_claim_gives_way_to_the_swaps(G_GNUC_UNUSED void **state) {
    static const double rates[] = {0, 24, 30, 50, 60, 75, 120, 144, 240};
    for (size_t truth = 1; truth < G_N_ELEMENTS(rates); truth++) {
        for (size_t claim = 0; claim < G_N_ELEMENTS(rates); claim++) {
            Bench bench = bench_on(rates[truth], rates[claim]);
            bench.queue = (int)claim % 3;
            bench.drawing = MILLISECOND;
            run_for(&bench, 2 * SECOND);
            assert_pace(&bench, VSYNC_DISPLAY, rates[truth]);
            assert_int_equal(bench.pacer.log.missed, 0);
            assert_int_equal(bench.pacer.since, START);
        }
    }
}

static void the_rate_is_measured_from_recorded_swaps(G_GNUC_UNUSED void **state) {
    Bench queued = replay("queued-59.94.txt", (DisplayClaim){144, .swaps_wait = true});
    assert_pace(&queued, VSYNC_DISPLAY, 59.94);
    Bench sway = replay("sway-144.txt", (DisplayClaim){0, .swaps_wait = true});
    assert_int_equal(pace_of(&sway).vsync, VSYNC_DISPLAY);
    assert_in_range(lround(pace_of(&sway).hz), 135, 155);
}

static void a_rate_just_under_the_claim_is_told_from_it(G_GNUC_UNUSED void **state) {
    Bench bench = bench_on(59.94, 60);
    bench.asked_hz = 60;
    run_for(&bench, 3 * SECOND);
    assert_pace(&bench, VSYNC_DISPLAY, 59.94);
    pacer_assume(&bench.pacer, bench.pacer.claim, bench.now);
    assert_pace(&bench, VSYNC_DISPLAY, 59.94);
    assert_int_equal(bench.pacer.since, START);
}

static void swaps_that_are_half_a_period_late_do_not_bend_the_rate(G_GNUC_UNUSED void **state) {
    Bench bench = bench_on(100, 100);
    for (int i = 1; i <= 300; i++) {
        Nanos late = i == 150 ? 4 * MILLISECOND : (i == 151) * 8 * MILLISECOND;
        Nanos ended = START + 10 * MILLISECOND * i + late;
        feed(&bench, (Swap){bench.now, ended, ended - bench.now});
        assert_pace(&bench, VSYNC_DISPLAY, 100);
    }
}

static void a_move_to_another_display_is_noticed_and_dated(G_GNUC_UNUSED void **state) {
    static const double rates[] = {144, 60, 120, 75, 30, 60};
    Bench bench = bench_on(60, 60);
    run_for(&bench, 3 * SECOND);
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        Nanos moved = bench.now;
        bench.display_hz = rates[i];
        bench.shown_at = 0;
        run_for(&bench, SECOND);
        assert_pace(&bench, VSYNC_DISPLAY, rates[i]);
        assert_in_range(bench.pacer.since, moved, moved + 40 * MILLISECOND);
        run_for(&bench, 2 * SECOND);
        assert_in_range(bench.vsyncs, 2 * rates[i] - 1, 2 * rates[i] + 1);
    }
    /* The first swap on a display may come a part of its period late. */
    assert_in_range(bench.pacer.log.missed, 0, 2);
}

static void a_covered_window_leaves_the_page_its_vsyncs(G_GNUC_UNUSED void **state) {
    static const struct {
        DisplayClaim claim;
        Nanos stall;
    } covers[] = {{{60, .swaps_wait = true}, SECOND},
                  {{60, .swaps_wait = true}, 50 * MILLISECOND},
                  {{60, true, .is_wayland = true}, 49 * MILLISECOND},
                  {{144, true, .is_wayland = true}, 19 * MILLISECOND}};
    for (size_t i = 0; i < G_N_ELEMENTS(covers); i++) {
        double hz = covers[i].claim.hz;
        Bench bench = bench_claiming(covers[i].claim);
        bench.display_hz = hz;
        run_for(&bench, SECOND);
        Nanos covered = bench.now;
        bench.stall = covers[i].stall;
        run_for(&bench, 3 * SECOND);
        assert_pace(&bench, VSYNC_WINDOW_TIMER, hz);
        assert_int_equal(bench.pacer.since, covered + bench.drawing);
        double periods = (double)(bench.now - covered) * hz / SECOND;
        assert_in_range(bench.vsyncs, periods - 3, periods + 1);

        bench.stall = 0;
        run_for(&bench, SECOND / 5);
        assert_pace(&bench, VSYNC_DISPLAY, hz);
        assert_true(pace_of(&bench).is_by_swaps);
    }
}

static void recorded_covering_and_uncovering_are_found(G_GNUC_UNUSED void **state) {
    Bench sway = replay("sway-covered.txt", (DisplayClaim){60, true, .is_wayland = true});
    Bench queued = replay("queued-covered.txt", (DisplayClaim){60, .swaps_wait = true});
    for (const Bench *bench = &sway; bench; bench = bench == &sway ? &queued : NULL) {
        assert_true(bench->covered_swaps > 0);
        assert_pace(bench, VSYNC_DISPLAY, 60);
        double periods = (double)(bench->now - START) * 60 / SECOND;
        assert_in_range(bench->vsyncs, periods * 0.9, periods + 1);
    }
}

static void one_hiccup_is_not_a_covered_window(G_GNUC_UNUSED void **state) {
    Bench bench = bench_on(60, 60);
    run_for(&bench, SECOND);
    bench.stall = 98 * MILLISECOND;
    run_for(&bench, 1);
    bench.stall = 0;
    run_for(&bench, SECOND);
    assert_int_equal(bench.covered_swaps, 0);
    assert_int_equal(bench.pacer.log.missed, 5);
}

static void work_is_not_kept_waiting_by_a_covered_windows_swaps(G_GNUC_UNUSED void **state) {
    Bench bench = bench_on(60, 60);
    run_for(&bench, SECOND);
    assert_true(pacer_is_swap_worth_its_wait(&bench.pacer, bench.now));
    bench.stall = SECOND;
    run_for(&bench, 1);
    assert_false(pacer_is_swap_worth_its_wait(&bench.pacer, bench.now + 7 * SECOND));
    assert_true(pacer_is_swap_worth_its_wait(&bench.pacer, bench.now + 9 * SECOND));
    bench.stall = 0;
    run_for(&bench, 1);
    assert_true(pacer_is_swap_worth_its_wait(&bench.pacer, bench.now));
}

static void swaps_that_never_wait_get_a_timer(G_GNUC_UNUSED void **state) {
    Bench bench = bench_on(0, 75);
    bench.swap_work = 4 * MILLISECOND;
    run_for(&bench, SECOND);
    assert_pace(&bench, VSYNC_WINDOW_TIMER, 60);
    int64_t presented = bench.pacer.presented;
    run_for(&bench, 100 * SECOND);
    assert_pace(&bench, VSYNC_WINDOW_TIMER, 60);
    assert_in_range(bench.vsyncs, 5980, 6010);
    assert_in_range(bench.pacer.presented - presented, 6000, 6200);
    assert_int_equal(bench.pacer.since, START);
}

static void a_display_that_was_given_up_on_is_tried_again(G_GNUC_UNUSED void **state) {
    Bench bench = bench_on(0, 60);
    run_for(&bench, SECOND);
    bench.display_hz = 144;
    bench.queue = 2;
    run_for(&bench, 2 * SECOND);
    assert_pace(&bench, VSYNC_DISPLAY, 144);
}

static void a_slow_app_is_not_taken_for_a_slow_display(G_GNUC_UNUSED void **state) {
    for (int trial = 0; trial < 40 * 4; trial++) {
        Bench bench = bench_on(trial % 2 ? 60 : 144, trial % 2 ? 60 : 144);
        bench.queue = trial % 4 < 2 ? 0 : 2;
        /* A software renderer does part of its work inside the swap. */
        bench.drawing = (17 + trial / 4) * MILLISECOND / 2;
        bench.swap_work = MIN(bench.drawing, 20 * MILLISECOND);
        run_for(&bench, 5 * SECOND);
        assert_pace(&bench, VSYNC_DISPLAY, bench.display_hz);
    }
    Bench bench = bench_on(60, 60);
    bench.drawing = 20 * MILLISECOND;
    run_for(&bench, 5 * SECOND);
    assert_in_range(bench.pacer.log.missed, 148, 151);
}

static void a_rate_that_is_asked_for_holds_on_any_display(G_GNUC_UNUSED void **state) {
    static const double rates[] = {30, 60, 75, 144};
    for (size_t display = 0; display < G_N_ELEMENTS(rates); display++) {
        for (size_t asked = 0; asked < G_N_ELEMENTS(rates); asked++) {
            Bench bench = bench_on(rates[display], rates[display]);
            bench.asked_hz = rates[asked];
            run_for(&bench, SECOND);
            run_for(&bench, 2 * SECOND);
            assert_pace(&bench, asked == display ? VSYNC_DISPLAY : VSYNC_WINDOW_TIMER,
                        rates[asked]);
            assert_in_range(bench.vsyncs, 2 * rates[asked] - 1, 2 * rates[asked] + 5);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queued_swaps_bring_no_two_vsyncs_together),
        cmocka_unit_test(short_bursts_into_a_queue_are_not_taken_for_no_vsync),
        cmocka_unit_test(a_late_swap_costs_the_page_no_vsync),
        cmocka_unit_test(a_compositors_loose_timing_leaves_a_true_claim_standing),
        cmocka_unit_test(a_compositor_short_of_cpu_is_not_taken_for_a_slower_display),
        cmocka_unit_test(a_wrong_or_missing_claim_gives_way_to_the_swaps),
        cmocka_unit_test(the_rate_is_measured_from_recorded_swaps),
        cmocka_unit_test(a_rate_just_under_the_claim_is_told_from_it),
        cmocka_unit_test(swaps_that_are_half_a_period_late_do_not_bend_the_rate),
        cmocka_unit_test(a_move_to_another_display_is_noticed_and_dated),
        cmocka_unit_test(a_covered_window_leaves_the_page_its_vsyncs),
        cmocka_unit_test(recorded_covering_and_uncovering_are_found),
        cmocka_unit_test(one_hiccup_is_not_a_covered_window),
        cmocka_unit_test(work_is_not_kept_waiting_by_a_covered_windows_swaps),
        cmocka_unit_test(swaps_that_never_wait_get_a_timer),
        cmocka_unit_test(a_display_that_was_given_up_on_is_tried_again),
        cmocka_unit_test(a_slow_app_is_not_taken_for_a_slow_display),
        cmocka_unit_test(a_rate_that_is_asked_for_holds_on_any_display),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

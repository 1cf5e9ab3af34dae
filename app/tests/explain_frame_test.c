/* What steps say of the parts of a render step, and of a reload. */
#include "app/tests/explained.h"

static const char every_part[] =
    "<div id=list style='height: 50px; overflow: auto'><p id=item style='height: 500px'></div>\n"
    "<script>\n"
    "list.onscroll = function scrolled() {};\n"
    "list.scrollTop = 10;\n"
    "requestAnimationFrame(function frame() {});\n"
    "new ResizeObserver(function outer() { list.style.width = '90px'; }).observe(list);\n"
    "new ResizeObserver(function inner() {}).observe(item);\n"
    "new IntersectionObserver(function seen() {}).observe(item);\n"
    "onerror = function failed() {};\n"
    "</script>\n";

static void each_part_has_its_sentence_and_its_phase_in_order(G_GNUC_UNUSED void **state) {
    static const char *const told[][2] = {
        {"before any rAF callback, so the listener scrolled() runs", "frame-events"},
        {"The rAF callback frame() runs", "animation-frame"},
        {"the ResizeObserver callback outer() runs before the paint", "observers"},
        {"so the frame goes round again", "observers"},
        {"an error event calls failed", "observers"},
        {"the IntersectionObserver callback seen joins the task queue", "observers"},
        {"The browser paints", NULL},
        {"the first task in line: the IntersectionObserver callback seen", "task"},
    };
    g_autoptr(json_t) steps = explain("parts.html", every_part, 0);
    double last = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(told); i++) {
        const json_t *step = assert_told(steps, told[i][0]);
        assert_true(number_at(step, "step") > last);
        last = number_at(step, "step");
        if (told[i][1])
            assert_string_equal(text_at(step, "phase"), told[i][1]);
    }
    /* The first rAF callback follows another part, and not another of its kind. */
    assert_null(find_step(steps, "text", "another callback that was requested"));
}

static void a_reload_leaves_nothing_of_the_old_page_in_the_steps(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("again.js",
                                      "const visit = { number: ++localStorage.visits || 1 };\n"
                                      "localStorage.visits = visit.number;\n"
                                      "async function wait() { await new Promise(() => {}); }\n"
                                      "if (visit.number === 1) { wait(); location.reload(); }\n"
                                      "const fresh = Promise.resolve(visit.number);\n"
                                      "setTimeout(() => console.log(visit.number), 500);\n",
                                      0);
    assert_int_equal(json_array_size(json_at(assert_told(steps, "unloads the page"), "paused")), 1);
    assert_null(find_step(steps, "log", "1"));
    const json_t *last = find_step(steps, "log", "2");
    assert_int_equal(json_array_size(json_at(last, "paused")), 0);
    assert_int_equal(json_array_size(json_at(last, "promises")), 1);
    assert_string_equal(text_at(json_array_get(json_at(last, "promises"), 0), "value"), "2");
    assert_told(steps, "visit is now { number: 1 }");
    assert_told(steps, "visit is now { number: 2 }");
}

/* Both do cause work: in a later frame, and on another thread. */
static void a_line_with_no_record_speaks_only_of_this_loops_queues(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("later.js",
                                      "const sizes = new ResizeObserver(() => {});\n"
                                      "const worker = new Worker('data:,');\n"
                                      "sizes.observe(document.body);\n"
                                      "worker.postMessage(1);\n",
                                      0);
    assert_told(steps, "calls sizes.observe, which queues nothing here.");
    assert_told(steps, "calls worker.postMessage, which queues nothing here.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_has_its_sentence_and_its_phase_in_order),
        cmocka_unit_test(a_reload_leaves_nothing_of_the_old_page_in_the_steps),
        cmocka_unit_test(a_line_with_no_record_speaks_only_of_this_loops_queues),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

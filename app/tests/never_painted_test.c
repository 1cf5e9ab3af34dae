/* The report calls a text never painted just if no frame of the same run's video shows it.
   `never_painted_test 100 50` tries 50 seeds from 100 on. */
#include "app/tests/footage.h"
#include "app/tests/json_lines.h"

#include <stdlib.h>
#include <string.h>

enum { SLOTS = 4, SLOT_HEIGHT = 40, MESSAGES = 63, TURNS = 45, COLOR_TOLERANCE = 30 };
static unsigned first_seed = 1, seed_count = 3;

/* Each message brings a background of its own, by which a frame gives it away. None is white. */
static uint32_t color_of(int message) {
    return (message & 3) * 0x550000 + (message >> 2 & 3) * 0x5500 + (message >> 4) * 0x55;
}

typedef struct {
    GString *text;
    GRand *random;
    int written[SLOTS];
} Page;

#define ANY(page, count) g_rand_int_range((page)->random, 0, count)

static void add_write(Page *page, int slot) {
    if (page->written[slot] == MESSAGES)
        return;
    int message = page->written[slot]++;
    const char *property = slot == 0 ? "value" : ANY(page, 2) ? "textContent" : "innerHTML";
    g_string_append_printf(page->text, "s%d.%s = '%d/%d'; s%d.style.background = '#%06x';\n", slot,
                           property, slot, message, slot, color_of(message));
}

static void add_statement(Page *page) {
    static const char *const hiders[SLOTS][2] = {
        {"s0.style.visibility = 'hidden'", "s0.style.visibility = ''"},
        {"s1.hidden = true", "s1.hidden = false"},
        {"s2.className = 'off'", "s2.className = ''"},
        {"s3.parentNode.style.display = 'none'", "s3.parentNode.style.display = ''"}};
    int slot = ANY(page, SLOTS), kind = ANY(page, 12);
    if (kind < 6)
        add_write(page, slot);
    else if (kind < 10)
        g_string_append_printf(page->text, "%s;\n", hiders[slot][kind > 6]);
    else if (kind == 10)
        g_string_append_printf(page->text, "spin(%d);\n", 5 + ANY(page, 40));
    else
        g_string_append(page->text, "document.body.offsetWidth;\n");
}

static const char *write_page(Page *page) {
    static const char *const waits[] = {"null",
                                        "new Promise(requestAnimationFrame)",
                                        "new Promise(requestAnimationFrame)",
                                        "sleep(0)",
                                        "sleep(7)",
                                        "sleep(30)"};
    g_string_append(
        page->text,
        "<!doctype html><style>body { margin: 0 } div { height: 40px }"
        "div > * { display: block; margin: 0; border: 0; width: 300px; height: 40px }"
        "[hidden], .off { display: none }</style>"
        "<div><input id=s0></div><div><p id=s1></div><div><p id=s2></div>"
        "<div><p id=s3></div><script type=module>\n"
        "const sleep = (ms) => new Promise((done) => setTimeout(done, ms));\n"
        "const spin = (ms) => { for (ms += performance.now(); performance.now() < ms;); };\n"
        "await sleep(300);\n");
    for (int turn = 0; turn < TURNS; turn++) {
        for (int left = 1 + ANY(page, 4); left > 0; left--)
            add_statement(page);
        g_string_append_printf(page->text, "await %s;\n", waits[ANY(page, G_N_ELEMENTS(waits))]);
    }
    g_string_append(page->text, "await sleep(100);\n</script>");
    return scratch_write("page.html", page->text->str);
}

static bool is_in_video(const Footage *video, int slot, int message) {
    for (size_t frame = 0; frame < video->count; frame++)
        if (colors_are_alike(footage_pixel(video, frame, 200, slot * SLOT_HEIGHT + SLOT_HEIGHT / 2),
                             color_of(message), COLOR_TOLERANCE))
            return true;
    return false;
}

/* A row whose line only shows an element speaks of that showing, and not of the write. */
static bool is_reported(const json_t *rows, int slot, int message) {
    g_autofree char *text = g_strdup_printf("%d/%d", slot, message);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (g_str_equal(text_at(row, "text"), text) && strstr(text_at(row, "code"), text))
            return true;
    }
    return false;
}

static void the_report_agrees_with_the_video(G_GNUC_UNUSED void **state) {
    int counts[2] = {0};
    for (unsigned seed = first_seed; seed < first_seed + seed_count; seed++) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Page page = {.text = text, .random = random};
        g_autoptr(Footage) video = record("page.mp4", write_page(&page), "--view", "page", "--size",
                                          "320x180", "--fps", "60", "--trace", "page.json");
        g_autoptr(Program) run = loopscope("measure", "page.json", "--json");
        g_autoptr(json_t) lines = json_lines(run->out);
        for (int slot = 0; slot < SLOTS; slot++) {
            for (int message = 0; message < page.written[slot]; message++) {
                bool is_seen = is_in_video(video, slot, message);
                counts[is_seen]++;
                if (is_seen != is_reported(json_at(lines, "0.never_painted"), slot, message))
                    continue;
                fputs(text->str, stderr);
                fail_msg("seed %u: '%d/%d' is in %s", seed, slot, message,
                         is_seen ? "both the video and never_painted" : "neither");
            }
        }
    }
    assert_true(counts[false] > 0 && counts[true] > 0);
}

static void assert_lost(const char *markup, const char *script, const char *expected) {
    g_autofree char *text = g_strdup_printf(
        "%s<script>\n"
        "const spin = (ms) => { for (ms += performance.now(); performance.now() < ms;); };\n"
        "setTimeout(() => {\n%s\n}, 300);</script>",
        markup, script);
    g_autoptr(Program) run =
        loopscope("measure", scratch_write("case.html", text), "--clock", "virtual", "--json");
    assert_status(run, 0);
    g_autoptr(json_t) lines = json_lines(run->out);
    const json_t *rows = json_at(lines, "0.never_painted");
    g_autoptr(GString) lost = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(rows); i++)
        g_string_append_printf(lost, "%s;", text_at(json_array_get(rows, i), "text"));
    assert_string_equal(lost->str, expected);
}

static void text_that_is_shown_and_hidden_in_one_task_is_lost(G_GNUC_UNUSED void **state) {
    assert_lost("<p id=l hidden></p><input id=i>",
                "l.hidden = false; l.textContent = 'Loading'; i.value = 'Working'; spin(20);\n"
                "l.hidden = true; i.value = 'Done';",
                "Working;Loading;");
    assert_lost("<style>p:not(.on) { display: none }</style><p id=l>Saving</p>",
                "l.className = 'on'; spin(20); l.className = '';", "Saving;");
    assert_lost("<style>p:not(.on) { display: none }</style><p id=l>Saving</p>",
                "l.className = 'on'; setTimeout(() => l.className = '', 200);", "");
}

static void a_password_stays_out_of_the_report(G_GNUC_UNUSED void **state) {
    assert_lost("<input id=i type=password>", "i.value = 'secret'; i.value = '';", "");
}

int main(int argc, char **argv) {
    if (argc == 3) {
        first_seed = (unsigned)strtoul(argv[1], NULL, 10);
        seed_count = (unsigned)strtoul(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_report_agrees_with_the_video),
        cmocka_unit_test(text_that_is_shown_and_hidden_in_one_task_is_lost),
        cmocka_unit_test(a_password_stays_out_of_the_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

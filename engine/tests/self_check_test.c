/* What happens with a SpiderMonkey whose private parts have changed. */
#include "engine/engine.h"
#include "engine/tests/testing.h"

#include <glib.h>
#include <stdio.h>

/* Takes the place of js::DumpBacktrace, and tells less than the library's does. */
void dump_backtrace(void *context,
                    FILE *stream) __asm__("_ZN2js13DumpBacktraceEP9JSContextP8_IO_FILE");
void dump_backtrace(G_GNUC_UNUSED void *context, FILE *stream) {
    fputs("#0 0x1 i   self-hosted:1\n", stream);
}

static void note(void *said, const Record *record, const void *data) {
    if (record->type == RECORD_CONSOLE || record->type == RECORD_EXIT)
        g_string_append(said, data);
}

static void the_page_does_not_run_and_says_why(G_GNUC_UNUSED void **state) {
    for (HostKind host = HOST_BROWSER; host <= HOST_NODE; host++) {
        g_autoptr(GString) said = g_string_new(NULL);
        Engine *engine = engine_new(&(EngineOptions){
            .run = {.host = host, .clock = CLOCK_KIND_VIRTUAL, .hz = 60},
            .path = "/nowhere/page.js",
            .text = "console.log('ran')",
            .sink = {note, said},
        });
        assert_int_equal(engine_run(engine), 4);
        engine_free(engine);
        assert_true(g_str_has_prefix(said->str, "This SpiderMonkey ("));
        assert_contains(said->str, "is not as loopscope expects in its bytecode");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_page_does_not_run_and_says_why)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    engine_shut_down();
    return failures != 0;
}

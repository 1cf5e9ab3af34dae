#include "app/report/measured.h"

#include "engine/record/names.h"

Words time_words(Nanos time) {
    Words words;
    char number[COUNT_TEXT_SIZE];
    if (time < 100 * MILLISECOND)
        snprintf(words.text, sizeof words.text, "%.1f ms", nanos_to_ms(time));
    else if (time < 10 * SECOND)
        snprintf(words.text, sizeof words.text, "%s ms",
                 count_text((time + MILLISECOND / 2) / MILLISECOND, number));
    else
        snprintf(words.text, sizeof words.text, "%.1f s", (double)time / SECOND);
    return words;
}

Words amount_words(int64_t count, const char *noun) {
    Words words;
    char number[COUNT_TEXT_SIZE];
    snprintf(words.text, sizeof words.text, "%s%s%s%s", count_text(count, number), noun ? " " : "",
             noun ? noun : "", noun && count != 1 ? "s" : "");
    return words;
}

char *measured_conditions(const Measured *page) {
    const RunInfo *run = &trace_info(page->trace)->run;
    if (run->host == HOST_NODE)
        return g_strdup_printf("Node's loop, %s clock, no vsync", clock_names[run->clock]);
    const char *source = run->clock == CLOCK_KIND_VIRTUAL ? "on a virtual grid" : "from a timer";
    return g_strdup_printf("browser loop, %s clock, %.4g Hz vsync %s", clock_names[run->clock],
                           run->hz, run->vsync == VSYNC_DISPLAY ? "from the display" : source);
}

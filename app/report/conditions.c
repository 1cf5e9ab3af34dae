#include "app/report/measured.h"

#include "engine/record/names.h"
#include "engine/trace/pacing.h"

static const char *vsync_source(const RunInfo *run) {
    if (run->vsync == VSYNC_DISPLAY)
        return "from the display";
    return run->clock == CLOCK_KIND_VIRTUAL ? "on a virtual grid" : "from a timer";
}

char *measured_conditions(const Measured *page) {
    const RunInfo *run = &trace_info(page->trace)->run;
    if (run->host == HOST_NODE)
        return g_strdup_printf("Node's loop, %s clock, no vsync", clock_names[run->clock]);
    GString *words = g_string_new(NULL);
    g_string_printf(words, "browser loop, %s clock", clock_names[run->clock]);
    g_autoptr(GArray) shares = trace_pacing_shares(page->trace);
    for (size_t i = 0; i < shares->len; i++) {
        const PacingShare *share = &g_array_index(shares, PacingShare, i);
        g_string_append_printf(words, ", %.5g Hz %s%s", share->run.hz, i ? "" : "vsync ",
                               vsync_source(&share->run));
        if (shares->len > 1)
            g_string_append_printf(words, " (%s)", duration_words(share->duration).text);
    }
    return g_string_free(words, false);
}

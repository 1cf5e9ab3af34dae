#include "app/report/measured.h"

#include "engine/record/names.h"

char *measured_conditions(const Measured *page) {
    const RunInfo *run = &trace_info(page->trace)->run;
    if (run->host == HOST_NODE)
        return g_strdup_printf("Node's loop, %s clock, no vsync", clock_names[run->clock]);
    const char *source = run->clock == CLOCK_KIND_VIRTUAL ? "on a virtual grid" : "from a timer";
    return g_strdup_printf("browser loop, %s clock, %.4g Hz vsync %s", clock_names[run->clock],
                           run->hz, run->vsync == VSYNC_DISPLAY ? "from the display" : source);
}

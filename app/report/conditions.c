#include "app/report/measured.h"

#include "app/terminal/phrase.h"
#include "engine/trace/pacing.h"

/* Only the first of a list says what the rate is of. */
static char *vsync_phrase(const RunInfo *run, bool is_first) {
    if (run->vsync == VSYNC_DISPLAY)
        return phrase_new(is_first ? _("%.5g Hz vsync from the display")
                                   : _("%.5g Hz from the display"),
                          run->hz);
    if (run->clock == CLOCK_KIND_VIRTUAL)
        return phrase_new(is_first ? _("%.5g Hz vsync on a virtual grid")
                                   : _("%.5g Hz on a virtual grid"),
                          run->hz);
    return phrase_new(is_first ? _("%.5g Hz vsync from a timer") : _("%.5g Hz from a timer"),
                      run->hz);
}

char *measured_conditions(const Measured *page) {
    const RunInfo *run = &trace_info(page->trace)->run;
    bool is_virtual = run->clock == CLOCK_KIND_VIRTUAL;
    if (run->host == HOST_NODE)
        return phrase_new(is_virtual ? _("Node %d's loop, virtual clock, no vsync")
                                     : _("Node %d's loop, real clock, no vsync"),
                          run->node_version);
    if (run->host == HOST_CHROMIUM)
        return phrase_new(_("Chromium's loop, real clock, %.5g Hz vsync"), run->hz);
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(items, phrase_whole(is_virtual ? _("browser loop, virtual clock")
                                                   : _("browser loop, real clock")));
    g_autoptr(GArray) shares = trace_pacing_shares(page->trace);
    for (size_t i = 0; i < shares->len; i++) {
        const PacingShare *share = &g_array_index(shares, PacingShare, i);
        g_autofree char *vsync = vsync_phrase(&share->run, i == 0);
        g_ptr_array_add(items, shares->len > 1 ? phrase_new("%s (%s)", vsync,
                                                            duration_words(share->duration).text)
                                               : g_steal_pointer(&vsync));
    }
    return phrase_list(items);
}

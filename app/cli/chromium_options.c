#include "app/cli/chromium_options.h"

#include "app/cli/option_table.h"
#include "app/page/chromium/browser.h"
#include "engine/base/error.h"

static bool is_given(const GPtrArray *given, const char *name) {
    for (guint i = 0; i < given->len; i++)
        if (g_str_equal(((const OptionRow *)given->pdata[i])->name, name))
            return true;
    return false;
}

static bool check_options(const Options *options, const GPtrArray *given, GError **error) {
    static const char *const refused[][2] = {
        {"--hz", "it chooses its own rate"},
        {"--max-memory", "it has its own limit"},
        {"--node", "it is a browser"},
        {"--request", "it runs no server"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        if (is_given(given, refused[i][0])) {
            error_set(error, "%s cannot go with Chromium: %s", refused[i][0], refused[i][1]);
            return false;
        }
    }
    if (!is_given(given, "--clock") || options->asks_real_clock)
        return true;
    error_set(error, "--clock virtual cannot go with Chromium: it has only the real clock");
    return false;
}

static bool check_target(const Options *options, const Target *target, GError **error) {
    bool is_for_node = target->variant ? target->variant->host == HOST_NODE
                                       : target_default_host(target->path) == HOST_NODE;
    if (target->url && options->host != HOST_CHROMIUM)
        error_set(error, "%s is a site, which only the real browser can load: use --host chromium",
                  target->name);
    else if (target->url && options->root)
        error_set(error, "--root is for files, and %s is a site", target->name);
    else if (target->host == HOST_CHROMIUM && !target->url && is_for_node)
        error_set(error, "%s is written for Node, so Chromium cannot run it", target->name);
    else
        return true;
    return false;
}

bool chromium_options_check(const Options *options, const GPtrArray *given, GError **error) {
    bool is_needed = false;
    for (guint i = 0; i < options->targets->len; i++) {
        const Target *target = options_target(options, i);
        if (!check_target(options, target, error))
            return false;
        is_needed |= target_runs_in_chromium(target);
    }
    bool is_named = options->host == HOST_CHROMIUM || options->host == HOST_BOTH_BROWSERS;
    if (options->cpu_slowdown > 0 && (options->host != HOST_CHROMIUM || !is_needed)) {
        error_set(error, "--cpu-slowdown needs a page that runs with --host chromium");
        return false;
    }
    if (is_named && options->targets->len == 0) {
        error_set(error, "name a URL, a file or a lesson for Chromium to run");
        return false;
    }
    if (!is_needed)
        return true;
    g_autofree char *program = check_options(options, given, error) ? browser_find(error) : NULL;
    return program != NULL;
}

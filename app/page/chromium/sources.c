#include "app/page/chromium/tab.h"

#include "engine/base/error.h"
#include "engine/base/source_map.h"

#include <stdlib.h>
#include <string.h>

#define DOWNLOAD_PATIENCE (10 * SECOND)
#define ALL_DOWNLOADS_PATIENCE (60 * SECOND)
enum { LARGEST_MAP = 128 << 20 };

/* Downloads go through a blank tab, since the page's own has gone, and had its own rules. */
typedef struct {
    Tab *tab;
    char *frame, *session;
    Nanos deadline;
} Loader;

void sources_add(Tab *tab, const char *url, const GString *text, const char *map,
                 const char *map_url) {
    json_object_set_new(
        tab->sources, url,
        json_pack("{so ss* ss*}", "text", json_text(text->str), "map", map, "mapUrl", map_url));
}

static bool append(void *text, const char *bytes, size_t size, GError **error) {
    if (g_string_append_len(text, bytes, (gssize)size)->len <= LARGEST_MAP)
        return true;
    error_set(error, "it is larger than %d MB", LARGEST_MAP >> 20);
    return false;
}

static GString *download(Loader *loader, const char *url) {
    DevTools *devtools = loader->tab->devtools;
    if (!g_str_has_prefix(url, "http") || !requests_allow(loader->tab, url) ||
        monotonic_time() > loader->deadline)
        return NULL;
    if (!loader->session &&
        !devtools_open_tab(devtools, true, &loader->frame, &loader->session, NULL))
        return NULL;
    g_autoptr(json_t) result =
        devtools_call(devtools, loader->session, "Network.loadNetworkResource",
                      json_pack("{ss ss s{sb sb}}", "frameId", loader->frame, "url", url, "options",
                                "disableCache", false, "includeCredentials", true),
                      DOWNLOAD_PATIENCE, NULL);
    const char *stream = text_in(json_object_get(result, "resource"), "stream");
    g_autoptr(GString) text = g_string_new(NULL);
    return *stream && devtools_read_stream(devtools, loader->session, stream, append, text, NULL)
               ? g_steal_pointer(&text)
               : NULL;
}

static GString *load(Loader *loader, const char *url) {
    const Target *target = loader->tab->options->target;
    g_autofree char *path = site_path(target, url);
    return path ? site_read(target, path, NULL) : download(loader, url);
}

static char *resolve(const char *base, const char *url) {
    return g_uri_resolve_relative(base, url, G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, NULL);
}

/* Adds the text of the sources that the map only names. Nobody reads a package's. */
static void complete_map(Loader *loader, GString *text, const char *map_url) {
    g_autoptr(json_t) map = json_loadb(text->str, text->len, 0, NULL);
    const json_t *sources = json_object_get(map, "sources");
    const char *root = text_in(map, "sourceRoot");
    if (!sources || json_array_size(json_object_get(map, "sourcesContent")))
        return;
    json_t *contents = json_array();
    for (size_t i = 0; i < json_array_size(sources); i++) {
        const char *name = json_string_value(json_array_get(sources, i));
        g_autofree char *rooted =
            g_strconcat(root, *root && !g_str_has_suffix(root, "/") ? "/" : "", name, NULL);
        g_autofree char *url =
            name && !strstr(name, "node_modules/") ? resolve(map_url, rooted) : NULL;
        g_autoptr(GString) source = url ? load(loader, url) : NULL;
        json_array_append_new(contents, source ? json_text(source->str) : json_null());
    }
    json_object_set_new(map, "sourcesContent", contents);
    char *dumped = json_dumps(map, JSON_COMPACT);
    g_string_assign(text, dumped);
    free(dumped);
}

static void hand_over(Loader *loader, const char *url, const json_t *known) {
    ChromiumSource source = {.url = url, .text = text_in(known, "text")};
    g_autofree char *named = *text_in(known, "mapUrl") ? g_strdup(text_in(known, "mapUrl"))
                                                       : source_map_url(source.text);
    g_autofree char *map_url =
        named && !g_str_has_prefix(named, "data:") ? resolve(url, named) : NULL;
    g_autoptr(GString) map = *text_in(known, "map") ? g_string_new(text_in(known, "map"))
                             : map_url              ? load(loader, map_url)
                                                    : NULL;
    /* A server for a single-page app answers every unknown path with that page. */
    if (map && map_url && map->str[0] != '<') {
        complete_map(loader, map, map_url);
        source.map = map->str;
        source.map_url = map_url;
    } else if (map_url && site_has_origin_of(loader->tab->options->target, url)) {
        /* Scripts from elsewhere often name a map that is not published. */
        messages_warn(loader->tab,
                      "The source map %s did not load, so lines are those of the built file.",
                      map_url);
    }
    chromium_import_source(loader->tab->import, &source);
}

void sources_hand_over(Tab *tab) {
    Loader loader = {tab, .deadline = monotonic_time() + ALL_DOWNLOADS_PATIENCE};
    g_autoptr(json_t) sources = json_copy(tab->sources);
    const char *url = NULL;
    const json_t *known = NULL;
    json_object_foreach(sources, url, known) {
        hand_over(&loader, url, known);
    }
    g_free(loader.frame);
    g_free(loader.session);
}

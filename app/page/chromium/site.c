#include "app/page/chromium/tab.h"

#include "app/page/chromium/bundling.h"
#include "app/page/network/address.h"
#include "engine/base/root.h"
#include "engine/base/source_kind.h"

#include <string.h>

enum { LARGEST_FILE = 64 << 20 };

#define HTML "text/html; charset=utf-8"
#define JAVASCRIPT "text/javascript; charset=utf-8"

/* Those that Chromium does not work out from the bytes. */
static const char *media_type_of(const char *path) {
    static const char *const types[][2] = {{".css", "text/css; charset=utf-8"},
                                           {".json", "application/json"},
                                           {".svg", "image/svg+xml"},
                                           {".txt", "text/plain; charset=utf-8"},
                                           {".wasm", "application/wasm"}};
    if (source_kind_of(path))
        return name_is_html(path) ? HTML : JAVASCRIPT;
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_has_suffix(path, types[i][0]))
            return types[i][1];
    return "application/octet-stream";
}

static char *url_of_file(const Target *target, const char *path) {
    g_autofree char *relative = path_is_within(path, target->root) ? path_from(target->root, path)
                                                                   : g_path_get_basename(path);
    g_autofree char *escaped = g_uri_escape_string(relative, "/", FALSE);
    return g_strconcat(SITE_ORIGIN "/", escaped, NULL);
}

/* A script gets an empty page, which has the address of its folder. */
char *site_address(const Target *target) {
    g_autofree char *url = url_of_file(target, target->path);
    if (!name_is_html(target->path))
        strrchr(url, '/')[1] = '\0';
    return g_strconcat(url, target->query, NULL);
}

bool site_has_origin_of(const Target *target, const char *url) {
    const char *site = target->url ? target->url : SITE_ORIGIN;
    Address own, other;
    g_autofree char *own_url = address_of_url(site, &own, NULL);
    g_autofree char *other_url = address_of_url(url, &other, NULL);
    return own_url && other_url && g_str_equal(own.host, other.host) && own.port == other.port &&
           g_str_has_prefix(own_url, "https") == g_str_has_prefix(other_url, "https");
}

char *site_path(const Target *target, const char *url) {
    if (target->url || !g_str_has_prefix(url, SITE_ORIGIN "/"))
        return NULL;
    const char *start = url + strlen(SITE_ORIGIN);
    g_autofree char *relative = g_uri_unescape_segment(start, start + strcspn(start, "?#"), NULL);
    if (!relative)
        return NULL;
    char *path = g_canonicalize_filename(relative + strspn(relative, "/"), target->root);
    g_autofree char *main_url = url_of_file(target, target->path);
    g_autofree char *own_url = url_of_file(target, path);
    if (!g_str_equal(main_url, own_url) || !path_is_within(path, target->root))
        return path;
    g_free(path);
    return g_strdup(target->path);
}

GString *site_read(const Target *target, const char *path, GError **error) {
    if (g_str_equal(path, target->path))
        return g_string_new(target->text);
    /* Chromium tells of a 404 itself. */
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    size_t size = 0;
    g_autofree char *bytes = root_read(target->root, path, LARGEST_FILE, &size, error);
    return bytes ? g_string_new_len(bytes, (gssize)size) : NULL;
}

static GString *page_for_script(const Target *target) {
    g_autofree char *url = url_of_file(target, target->path);
    bool is_module = source_kind_of(target->path)->is_module ||
                     (name_needs_translation(target->path) && bundling_finds_module(target));
    GString *page = g_string_new(NULL);
    g_string_printf(page, "<!doctype html><body><script%s src=\"%s\"></script>",
                    is_module ? " type=module" : "", url);
    return page;
}

GString *site_answer(Tab *tab, const char *url, const char *resource_type, const char **media_type,
                     GError **error) {
    const Target *target = tab->options->target;
    g_autofree char *path = site_path(target, url);
    if (!path)
        return NULL;
    bool is_document = g_str_equal(resource_type, "Document");
    if (is_document && !name_is_html(target->path) && g_file_test(path, G_FILE_TEST_IS_DIR)) {
        *media_type = HTML;
        return page_for_script(target);
    }
    bool is_script = g_str_equal(resource_type, "Script") ||
                     (g_str_equal(resource_type, "Other") && source_kind_of(path));
    g_autofree char *found = is_script ? bundling_find_script(path) : g_strdup(path);
    GString *body = site_read(target, found, error);
    *media_type = media_type_of(found);
    if (!body || !(is_script || is_document))
        return body;
    g_autofree char *map = NULL;
    if (is_script && !bundling_prepare(target, found, tab->browser->folder, body, &map, error)) {
        g_string_free(body, TRUE);
        return NULL;
    }
    sources_add(tab, url, body, map, map ? url : NULL);
    return body;
}

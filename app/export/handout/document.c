#include "app/export/handout/document.h"

#include "app/export/handout/parts.h"
#include "engine/base/embedded.h"
#include "engine/base/error.h"
#include "engine/base/language.h"
#include "engine/base/whole_file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define PLAYER "app/export/handout/player/"
#define SEAL_START "<!doctype html><!-- loopscope export "
#define SEAL_END " -->\n"
enum { SHA256_BYTES = 32, SEAL_SIZE = sizeof SEAL_START - 1 + 64 + sizeof SEAL_END - 1 };

static char *seal_of(const char *rest, size_t size) {
    g_autofree char *sum =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)rest, size);
    return g_strconcat(SEAL_START, sum, SEAL_END, NULL);
}

bool document_may_replace(const char *path, GError **error) {
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || file.st_size == 0)
        return true;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, FALSE, error);
    if (!mapped)
        return false;
    const char *text = g_mapped_file_get_contents(mapped);
    size_t size = g_mapped_file_get_length(mapped);
    bool was_export = size >= SEAL_SIZE && memcmp(text, SEAL_START, strlen(SEAL_START)) == 0;
    g_autofree char *seal = was_export ? seal_of(text + SEAL_SIZE, size - SEAL_SIZE) : NULL;
    if (seal && memcmp(text, seal, SEAL_SIZE) == 0)
        return true;
    error_set(error, "export would overwrite %s, which %s. Choose another name, or remove it.",
              path,
              was_export ? "has been edited since it was exported" : "is not an earlier export");
    return false;
}

static void write_sealed(FILE *file, const void *context) {
    const GString *html = context;
    g_autofree char *seal = seal_of(html->str, html->len);
    fputs(seal, file);
    fwrite(html->str, 1, html->len, file);
}

static bool save(const GString *html, const char *name, GError **error) {
    /* The file behind a link is to be replaced as safely as any other. */
    g_autofree char *linked =
        g_file_test(name, G_FILE_TEST_IS_SYMLINK) ? realpath(name, NULL) : NULL;
    const char *path = linked && g_file_test(linked, G_FILE_TEST_IS_REGULAR) ? linked : name;
    return document_may_replace(name, error) && whole_file_write(path, write_sealed, html, error);
}

static void append_escaped(GString *html, const char *before, const char *text, const char *after) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    g_string_append_printf(html, "%s%s%s", before, escaped, after);
}

static char *script_permission(const char *script) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[SHA256_BYTES];
    gsize size = sizeof digest;
    g_checksum_update(checksum, (const guchar *)script, -1);
    g_checksum_get_digest(checksum, digest, &size);
    g_autofree char *text = g_base64_encode(digest, size);
    return g_strdup_printf("; script-src 'sha256-%s'", text);
}

/* Up to the start of the body. The browser is told to fetch nothing, and to run only `script`,
   which may be NULL. */
static GString *begin_document(const char *title, const char *script) {
    g_autofree char *permission = script ? script_permission(script) : g_strdup("");
    GString *html = g_string_new(NULL);
    g_string_append_printf(
        html,
        "<html lang=\"%s\" dir=\"%s\"><head><meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
        "style-src 'unsafe-inline'%s\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta name=\"color-scheme\" content=\"light dark\">\n"
        "<meta name=\"generator\" content=\"loopscope " LOOPSCOPE_VERSION "\">\n"
        "<link rel=\"icon\" href=\"data:,\">\n",
        language_code(), language_is_rtl() ? "rtl" : "ltr", permission);
    append_escaped(html, "<title>", title, "</title>\n<style>\n:root{");
    append_tones(html, theme_get(true));
    g_string_append(html, "}\n@media (prefers-color-scheme:dark){:root{");
    append_tones(html, theme_get(false));
    g_string_append_printf(html, "}}\n%s%s</style></head>\n", embedded_file(PLAYER "page.css"),
                           embedded_file(script ? PLAYER "player.css" : PLAYER "index.css"));
    return html;
}

/* Each file requires only those before it, and the last starts the player. */
static char *player_script(void) {
    static const char *const names[] = {"handout.js", "dom.js",     "states.js",   "mosaic.js",
                                        "code.js",    "console.js", "board.js",    "sentence.js",
                                        "predict.js", "steps.js",   "playback.js", "main.js"};
    GString *script = g_string_new("\n'use strict';\nconst files = {};\n");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strconcat(PLAYER, names[i], NULL);
        g_string_append_printf(script,
                               "((module, require) => {\n%s})(files['./%s'] = {}, "
                               "(name) => files[name].exports);\n",
                               embedded_file(path), names[i]);
    }
    return g_string_free(script, FALSE);
}

/* With no "<" in it, no text of the program's can end the element that holds it. */
static int append_inert(const char *json, size_t size, void *html) {
    for (size_t i = 0; i < size; i++) {
        if (json[i] == '<')
            g_string_append(html, "\\u003c");
        else
            g_string_append_c(html, json[i]);
    }
    return 0;
}

bool document_save_player(const char *title, const json_t *handout, const char *path,
                          GError **error) {
    g_autofree char *script = player_script();
    g_autoptr(GString) html = begin_document(title, script);
    append_escaped(
        html, "<body><noscript>",
        C_("export", "This page needs JavaScript to draw its steps. Open it in a browser."),
        "</noscript>\n<script type=\"application/json\" id=\"handout\">");
    json_dump_callback(handout, append_inert, html, JSON_COMPACT | JSON_REAL_PRECISION(7));
    g_string_append_printf(html, "</script>\n<script>%s</script>\n</body></html>\n", script);
    return save(html, path, error);
}

char *document_name_of(const GPtrArray *lessons, size_t index) {
    const char *name = ((const Lesson *)lessons->pdata[index])->name;
    /* Some hosts do not tell capitals from small letters. */
    bool is_taken = g_ascii_strcasecmp(name, "index") == 0;
    for (size_t i = 0; i < index; i++)
        is_taken |= g_ascii_strcasecmp(((const Lesson *)lessons->pdata[i])->name, name) == 0;
    return is_taken ? g_strdup_printf("%s.%zu.html", name, index + 1)
                    : g_strconcat(name, ".html", NULL);
}

bool document_save_index(const GPtrArray *lessons, const char *path, GError **error) {
    const char *title = C_("export", "The event loop, step by step");
    g_autoptr(GString) html = begin_document(title, NULL);
    append_escaped(html, "<body><main>\n<h1>", title, "</h1>\n");
    append_escaped(html, "<p>",
                   C_("export", "Each lesson is a real run of its program, recorded by loopscope."),
                   "</p>\n");
    const char *group = NULL;
    for (size_t i = 0; i < lessons->len; i++) {
        const Lesson *lesson = lessons->pdata[i];
        if (g_strcmp0(group, lesson->group) != 0)
            append_escaped(html, group ? "</ul>\n<h2>" : "<h2>", lesson->group, "</h2>\n<ul>\n");
        group = lesson->group;
        g_autofree char *name = document_name_of(lessons, i);
        g_autofree char *address = g_uri_escape_string(name, NULL, FALSE);
        append_escaped(html, "<li><a class=\"card\" href=\"", address, "\">");
        append_escaped(html, "<strong><bdi>", lesson->title, "</bdi></strong> ");
        append_escaped(html, "<span><bdi>", lesson->summary, "</bdi></span></a></li>\n");
    }
    g_string_append(html, "</ul>\n</main></body></html>\n");
    return save(html, path, error);
}

#include "app/page/chromium/bundling.h"

#include "app/page/chromium/devtools.h"
#include "app/page/esbuild.h"
#include "engine/base/error.h"
#include "engine/base/root.h"
#include "engine/base/source_kind.h"
#include "engine/base/source_map.h"

#include <stdlib.h>
#include <string.h>

static bool has(const char *pattern, const char *code) {
    return g_regex_match_simple(pattern, code, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

char *bundling_find_script(const char *path) {
    static const char *const endings[] = {".ts",       ".tsx",       ".jsx",      ".mts",
                                          "/index.ts", "/index.tsx", "/index.jsx"};
    size_t stem = source_kind_of(path) ? (size_t)(strrchr(path, '.') - path) : strlen(path);
    for (size_t i = 0; i < G_N_ELEMENTS(endings) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
         i++) {
        char *source = g_strdup_printf("%.*s%s", (int)stem, path, endings[i]);
        if (g_file_test(source, G_FILE_TEST_IS_REGULAR))
            return source;
        g_free(source);
    }
    return g_strdup(path);
}

/* The answer that esbuild.h describes. */
static json_t *translate(const char *path, const char *text, bool to_commonjs, GError **error) {
    g_autoptr(json_t) question =
        json_pack("{ss so sb s{sb}}", "extension", strrchr(path, '.'), "text", json_text(text),
                  "toCommonJs", to_commonjs, "compilerOptions", "useDefineForClassFields", true);
    char *words = json_dumps(question, JSON_COMPACT);
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(words, strlen(words), free, words);
    Errand errand = {.question = bytes};
    g_autoptr(GBytes) answer = esbuild_recall(&errand, NULL);
    if (!answer)
        answer = esbuild_translate(&errand, error);
    return answer ? json_loadb(g_bytes_get_data(answer, NULL), g_bytes_get_size(answer), 0, NULL)
                  : NULL;
}

/* esbuild indents all but the top level, and cannot make CommonJS of what awaits there. */
bool bundling_finds_module(const Target *target) {
    g_autoptr(json_t) plain = translate(target->path, target->text, false, NULL);
    const char *code = text_in(plain, "code");
    if (has("^(import|export)[ {]|\\bimport\\.meta\\b", code))
        return true;
    g_autoptr(json_t) commonjs =
        strstr(code, "await") ? translate(target->path, target->text, true, NULL) : NULL;
    return json_object_get(commonjs, "mistake") != NULL;
}

static char *json_to_text(const json_t *json, size_t flags) {
    char *dumped = json_dumps(json, flags);
    char *text = g_strdup(dumped);
    free(dumped);
    return text;
}

/* esbuild was given no name for the file, and put the map in the code. */
static char *take_map(const char *path, const char *code, GString *script) {
    g_autofree char *url = source_map_url(code);
    size_t size = 0;
    g_autofree char *decoded = (char *)g_base64_decode(url ? strchr(url, ',') + 1 : "", &size);
    g_autoptr(json_t) map = json_loadb(decoded, size, 0, NULL);
    g_autofree char *name = g_path_get_basename(path);
    json_object_set_new(map, "sources", json_pack("[o]", json_text(name)));
    json_object_set_new(map, "sourcesContent", json_pack("[o]", json_text(script->str)));
    g_string_assign(script, code);
    if (url)
        g_string_truncate(script, (size_t)(g_strrstr(code, "//# sourceMappingURL=") - code));
    return json_to_text(map, JSON_COMPACT);
}

static void append_as_string(GString *script, const char *text) {
    g_autoptr(json_t) string = json_text(text);
    g_autofree char *literal = json_to_text(string, JSON_ENCODE_ANY);
    g_string_append(script, literal);
}

static void throw_instead(GString *script, const char *mistake, int line) {
    g_string_truncate(script, 0);
    while (--line > 0)
        g_string_append_c(script, '\n');
    g_string_append(script, "throw new SyntaxError(");
    append_as_string(script, mistake);
    g_string_append(script, ");");
}

static char *read_output(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    remove(path);
    return text;
}

static GStrv bundling_command(const Target *target, const char *path, const char *scratch) {
    static const char *const assets[] = {"avif", "gif", "ico",  "jpeg", "jpg",  "png",
                                         "svg",  "ttf", "webp", "woff", "woff2"};
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *outfile = g_strconcat("--outfile=", scratch, "/bundle.js", NULL);
    g_autofree char *metafile = g_strconcat("--metafile=", scratch, "/bundle.json", NULL);
    g_strv_builder_add_many(words, "esbuild", path, outfile, metafile, "--bundle", "--format=esm",
                            "--sourcemap=external", "--tree-shaking=false", "--charset=utf8",
                            "--conditions=development,module", "--define:global=globalThis",
                            "--color=false", "--log-level=error", "--log-limit=1", NULL);
    g_autofree char *runtime =
        g_build_filename(target->root, "node_modules/react/jsx-runtime.js", NULL);
    if (g_file_test(runtime, G_FILE_TEST_EXISTS))
        g_strv_builder_add(words, "--jsx=automatic");
    if (strstr(target->text, "importmap"))
        g_strv_builder_add(words, "--packages=external");
    for (size_t i = 0; i < G_N_ELEMENTS(assets); i++) {
        g_autofree char *loader = g_strdup_printf("--loader:.%s=dataurl", assets[i]);
        g_strv_builder_add(words, loader);
    }
    return g_strv_builder_end(words);
}

static bool may_read(const Target *target, const char *relative_path, GError **error) {
    g_autofree char *path = g_canonicalize_filename(relative_path, target->root);
    return root_allows(target->root, path, error);
}

/* esbuild knows no root, so what it has read is checked before the page gets any of it. */
static bool check_inputs(const Target *target, const char *metafile, GError **error) {
    g_autoptr(json_t) json = json_loads(metafile, 0, NULL);
    const char *name = NULL;
    const json_t *input = NULL;
    json_object_foreach(json_object_get(json, "inputs"), name, input) {
        if (!may_read(target, name, error))
            return false;
    }
    return true;
}

/* The map's paths lead from the scratch folder, and are to lead from the script. */
static char *moved_map(const char *text, const char *scratch, const char *path) {
    g_autoptr(json_t) map = json_loads(text, 0, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real_scratch = path_resolved(scratch);
    json_t *sources = json_object_get(map, "sources");
    for (size_t i = 0; i < json_array_size(sources); i++) {
        g_autofree char *source =
            g_canonicalize_filename(json_string_value(json_array_get(sources, i)), real_scratch);
        g_autofree char *relative = path_from(folder, source);
        json_array_set_new(sources, i, json_text(relative));
    }
    return json_to_text(map, JSON_COMPACT);
}

/* A mistake quotes its file, so the page hears only of one in a file that it may read. */
static bool throw_for_log(const Target *target, GString *script, const char *log, GError **error) {
    g_autoptr(GRegex) pattern = g_regex_new("\\[ERROR\\] (.+)\\s+(.+):(\\d+):\\d+:$",
                                            G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, log, 0, &match)) {
        error_set(error, "esbuild failed: %s", log);
        return false;
    }
    g_autofree char *name = g_match_info_fetch(match, 2);
    if (!may_read(target, name, error))
        return false;
    g_autofree char *mistake = g_match_info_expand_references(match, "\\2:\\3: \\1", NULL);
    throw_instead(script, mistake, 1);
    return true;
}

static bool bundle(const Target *target, const char *path, const char *scratch, GString *script,
                   char **map, GError **error) {
    g_auto(GStrv) command = bundling_command(target, path, scratch);
    g_autofree char *log = NULL;
    if (!esbuild_is_installed(error) ||
        !g_spawn_sync(target->root, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, &log,
                      NULL, error))
        return false;
    g_autofree char *code = read_output(scratch, "bundle.js");
    g_autofree char *own_map = read_output(scratch, "bundle.js.map");
    g_autofree char *style = read_output(scratch, "bundle.css");
    g_autofree char *metafile = read_output(scratch, "bundle.json");
    if (!code || !own_map || !metafile)
        return throw_for_log(target, script, log, error);
    if (!check_inputs(target, metafile, error))
        return false;
    g_string_assign(script, code);
    if (style) {
        g_string_append(script,
                        "document.head.appendChild(document.createElement('style')).append(");
        append_as_string(script, style);
        g_string_append(script, ");\n");
    }
    *map = moved_map(own_map, scratch, path);
    return true;
}

bool bundling_prepare(const Target *target, const char *path, const char *scratch_folder,
                      GString *script, char **map, GError **error) {
    bool is_on_disk = target->on_disk || !g_str_equal(path, target->path);
    if (!name_needs_translation(path)) {
        bool needs_packages =
            is_on_disk && !strstr(target->text, "importmap") &&
            has("^import\\b([^;'\"]*\\bfrom)?\\s*['\"](?![./]|\\w+:)", script->str);
        return !needs_packages || bundle(target, path, scratch_folder, script, map, error);
    }
    g_autoptr(json_t) answer = translate(path, script->str, false, error);
    if (!answer)
        return false;
    const char *code = text_in(answer, "code");
    if (json_object_get(answer, "mistake"))
        throw_instead(script, text_in(answer, "mistake"), (int)number_in(answer, "line"));
    else if (has("^(import|export)\\b([^;'\"]*\\bfrom)? \"", code) ||
             (source_kind_of(path)->has_jsx && has("^(import|export)[ {]", script->str)))
        return bundle(target, path, scratch_folder, script, map, error);
    else
        *map = take_map(path, code, script);
    return true;
}

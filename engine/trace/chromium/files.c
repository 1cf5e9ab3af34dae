#include "engine/trace/chromium/files.h"

#include "engine/base/source_map.h"

#include <string.h>

typedef struct File File;
struct File {
    char *url, *name, *text, *map_json, *map_url;
    char *map_problem;
    SourceMap *map;
    File **originals; /* one for each source of the map, once it is needed */
    uint32_t id, bundle;
    bool is_document, is_package, has_sought_map;
};

/* Its URL and its text come in separate events, and a long text in several. */
typedef struct {
    char *url;
    GString *text;
} Script;

struct Files {
    GHashTable *by_url, *originals; /* of File. A translated file and its original share a URL */
    GHashTable *scripts;            /* "isolate id" -> Script */
    GPtrArray *numbered;
    char *folder; /* the page's URL up to its last slash */
    bool steps_into_packages;
};

static void free_file(void *data) {
    File *file = data;
    g_free(file->url);
    g_free(file->name);
    g_free(file->text);
    g_free(file->map_json);
    g_free(file->map_url);
    g_free(file->map_problem);
    source_map_free(file->map);
    g_free((void *)file->originals);
    g_free(file);
}

static void free_script(void *data) {
    Script *script = data;
    g_free(script->url);
    g_string_free(script->text, true);
    g_free(script);
}

Files *files_new(void) {
    Files *files = g_new0(Files, 1);
    files->by_url = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_file);
    files->originals = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_file);
    files->scripts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_script);
    files->numbered = g_ptr_array_new();
    return files;
}

void files_free(Files *files) {
    g_hash_table_unref(files->by_url);
    g_hash_table_unref(files->originals);
    g_hash_table_unref(files->scripts);
    g_ptr_array_unref(files->numbered);
    g_free(files->folder);
    g_free(files);
}

/* A document's URL may have a fragment, which its scripts' lack. */
static File *file_in(GHashTable *table, const char *url) {
    g_autofree char *key = g_strndup(url, strcspn(url, "#"));
    File *file = g_hash_table_lookup(table, key);
    if (!file) {
        file = g_new0(File, 1);
        file->url = g_steal_pointer(&key);
        g_hash_table_insert(table, file->url, file);
    }
    return file;
}

static void set_once(char **member, const char *text) {
    if (!*member && text)
        *member = g_utf8_make_valid(text, -1);
}

void files_add(Files *files, const ChromiumSource *source) {
    File *file = file_in(files->by_url, source->url);
    set_once(&file->name, source->name);
    set_once(&file->text, source->text);
    set_once(&file->map_json, source->map);
    set_once(&file->map_url, source->map_url);
}

void files_note_document(Files *files, const char *url) {
    file_in(files->by_url, url)->is_document = true;
}

void files_read_script(Files *files, const json_t *data) {
    const char *isolate = text_at(data, "isolate"), *text = text_at(data, "sourceText");
    char *key = g_strdup_printf("%s %u", isolate ? isolate : "", number_at(data, "scriptId"));
    Script *script = g_hash_table_lookup(files->scripts, key);
    if (script) {
        g_free(key);
    } else {
        script = g_memdup2(&(Script){.text = g_string_new(NULL)}, sizeof *script);
        g_hash_table_insert(files->scripts, key, script);
    }
    set_once(&script->url, text_at(data, "url"));
    if (text && number_at(data, "splitIndex") == 0)
        g_string_truncate(script->text, 0);
    if (text)
        g_string_append(script->text, text);
}

static json_t *parse_member(JsonSlice object, const char *key) {
    return json_slice_parse(json_slice_member(object, key));
}

void files_read_metadata(Files *files, JsonSlice metadata) {
    JsonSlice resources = json_slice_member(metadata, "resources");
    for (JsonSlice item; (item = json_slice_take_item(&resources)).start;) {
        g_autoptr(json_t) json = json_slice_parse(item);
        if (text_at(json, "url"))
            files_add(files,
                      &(ChromiumSource){text_at(json, "url"), .text = text_at(json, "content")});
    }
    JsonSlice maps = json_slice_member(metadata, "sourceMaps");
    for (JsonSlice item; (item = json_slice_take_item(&maps)).start;) {
        g_autoptr(json_t) url = parse_member(item, "url");
        g_autoptr(json_t) map_url = parse_member(item, "sourceMapUrl");
        JsonSlice slice = json_slice_member(item, "sourceMap");
        g_autofree char *map = slice.start ? g_strndup(slice.start, slice.end - slice.start) : NULL;
        if (json_is_string(url))
            files_add(files, &(ChromiumSource){json_string_value(url), .map = map,
                                               .map_url = json_string_value(map_url)});
    }
}

/* Its path from the page's folder if it is in there, and otherwise from its site's root. */
static char *name_of(const Files *files, const char *url) {
    const char *site = strstr(url, "://"), *path = site ? strchr(site + 3, '/') : NULL;
    if (g_str_has_prefix(url, "data:") || g_str_has_prefix(url, "blob:"))
        return g_strdup_printf("(%.4s)", url);
    path = site && g_str_has_prefix(url, files->folder) ? url + strlen(files->folder)
           : path                                       ? path + 1
                                                        : url;
    g_autofree char *escaped = g_strndup(path, strcspn(path, "?"));
    g_autofree char *name = g_uri_unescape_string(escaped, NULL);
    return g_utf8_make_valid(!*escaped ? "(index)" : name ? name : escaped, -1);
}

static File *numbered(Files *files, File *file) {
    if (file->id)
        return file;
    g_ptr_array_add(files->numbered, file);
    file->id = files->numbered->len;
    file->name = file->name ? file->name : name_of(files, file->url);
    const char *own =
        file->url + (g_str_has_prefix(file->url, files->folder) ? strlen(files->folder) : 0);
    file->is_package |= strstr(own, "node_modules/") || g_str_has_prefix(own, "chrome-extension:");
    file->is_package &= !files->steps_into_packages;
    return file;
}

void files_start(Files *files, const char *page_url, bool steps_into_packages) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, files->scripts);
    for (void *value; g_hash_table_iter_next(&iterator, NULL, &value);) {
        const Script *script = value;
        File *file = script->url ? file_in(files->by_url, script->url) : NULL;
        if (file && !file->is_document && script->text->len)
            set_once(&file->text, script->text->str);
        g_hash_table_iter_remove(&iterator);
    }
    size_t length = strcspn(page_url, "?#");
    while (length > 0 && page_url[length - 1] != '/')
        length--;
    files->folder = g_strndup(page_url, length);
    files->steps_into_packages = steps_into_packages;
    numbered(files, file_in(files->by_url, page_url));
}

static void seek_map(File *file) {
    if (file->has_sought_map || !file->text)
        return;
    file->has_sought_map = true;
    g_autoptr(GError) error = NULL;
    g_autofree char *url = file->map_json ? NULL : source_map_url(file->text);
    g_autofree char *json = url && g_str_has_prefix(url, "data:")
                                ? source_map_from_data_url(url, &error)
                                : g_steal_pointer(&file->map_json);
    file->map = json ? source_map_parse(json, strlen(json), file->text, &error) : NULL;
    if (file->map)
        file->originals = g_new0(File *, file->map->sources->len);
    else if (error)
        file->map_problem = g_strdup(error->message);
}

static File *original_of(Files *files, File *bundle, uint32_t index) {
    if (bundle->originals[index])
        return bundle->originals[index];
    const MapSource *source = &g_array_index(bundle->map->sources, MapSource, index);
    const char *base = bundle->map_url && !g_str_has_prefix(bundle->map_url, "data:")
                           ? bundle->map_url
                           : bundle->url;
    g_autofree char *url = g_uri_resolve_relative(base, source->url, G_URI_FLAGS_ENCODED, NULL);
    File *file = file_in(files->originals, url ? url : source->url);
    set_once(&file->text, source->text);
    if (g_str_equal(file->url, bundle->url))
        set_once(&file->name, bundle->name);
    if (!file->id) {
        file->bundle = bundle->id;
        file->is_package = map_source_is_third_party(source);
    }
    return bundle->originals[index] = numbered(files, file);
}

static uint32_t offset_of(const File *file, Position position) {
    return code_index_offset(file->map->index, position.line - 1, MAX(position.column, 1) - 1,
                             COLUMNS_UTF16);
}

Location files_locate(Files *files, Position position) {
    if (!position.url || !position.line)
        return (Location){0};
    File *file = file_in(files->by_url, position.url);
    seek_map(file);
    const MapSegment *segment =
        file->map ? source_map_at(file->map, offset_of(file, position)) : NULL;
    if (segment && segment->source != MAP_NONE) {
        file = original_of(files, file, segment->source);
        return (Location){{file->id, segment->line + 1}, segment->column + 1, !file->is_package};
    }
    numbered(files, file);
    return (Location){{file->id, position.line}, position.column, !file->is_package && !segment};
}

Site files_locate_stack(Files *files, const Position *stack, size_t count) {
    Location location = {0};
    for (size_t i = 0; i < count && !location.is_users; i++)
        location = files_locate(files, stack[i]);
    return location.site;
}

/* V8 says where the parameters start. A name that the function was declared with ends there. */
const char *files_function_name(Files *files, Position start, const char *name) {
    File *file = start.url && start.line && *name ? file_in(files->by_url, start.url) : NULL;
    if (file)
        seek_map(file);
    if (!file || !file->map)
        return name;
    size_t length = strlen(name), end = offset_of(file, start);
    if (end < length || strncmp(file->text + end - length, name, length) != 0)
        return name;
    const MapSegment *segment = source_map_at(file->map, end - length);
    return segment->offset == end - length && segment->name != MAP_NONE
               ? file->map->names->pdata[segment->name]
               : name;
}

static void write_strings(RecordSink sink, Record record, const char *first, const char *second) {
    g_autoptr(GString) data = g_string_new(first);
    g_string_append(g_string_append_c(data, '\0'), second);
    record.size = data->len + 1;
    sink.write(sink.context, &record, data->str);
}

void files_write(const Files *files, RecordSink sink) {
    for (guint i = 0; i < files->numbered->len; i++) {
        const File *file = files->numbered->pdata[i];
        Record source = {.type = RECORD_SOURCE,
                         .site.file = file->id,
                         .id = file->bundle,
                         .flags = file->is_package ? SOURCE_STEPPED_OVER : 0};
        write_strings(sink, source, file->name, file->text ? file->text : "");
        if (!file->map_problem)
            continue;
        g_autofree char *warning =
            g_strdup_printf("The source map of %s is ignored: %s.", file->name, file->map_problem);
        write_strings(sink, (Record){.type = RECORD_PROBLEM, .kind = PROBLEM_WARNING}, warning, "");
    }
}

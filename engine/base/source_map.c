#include "engine/base/source_map.h"

#include "engine/base/bisect.h"
#include "engine/base/error.h"

#include <jansson.h>
#include <string.h>

enum { FIELD_COLUMN, FIELD_SOURCE, FIELD_LINE, FIELD_SOURCE_COLUMN, FIELD_NAME, FIELD_COUNT };

/* The URL in a comment's text, if it is of the right kind. */
static char *url_in_comment(const char *start, const char *end) {
    static const char key[] = "sourceMappingURL=";
    if (start == end || (*start != '#' && *start != '@'))
        return NULL;
    start += 1 + strspn(start + 1, " \t");
    if (!g_str_has_prefix(start, key) || start + strlen(key) >= end)
        return NULL;
    start += strlen(key);
    char *url = g_strstrip(g_strndup(start, (size_t)(end - start)));
    /* With a quote in it, this may be the end of a string and no comment. */
    if (*url && !strpbrk(url, " \t\"'`"))
        return url;
    g_free(url);
    return NULL;
}

char *source_map_url(const char *code) {
    for (const char *end = code + strlen(code), *start; end > code; end = start) {
        while (end > code && g_ascii_isspace(end[-1]))
            end--;
        for (start = end; start > code && start[-1] != '\n';)
            start--;
        const char *first = start + strspn(start, " \t");
        bool is_all_comment = g_str_has_prefix(first, "//");
        /* Some minifiers put it on the code's own line. */
        const char *comment = is_all_comment ? first : g_strrstr_len(start, end - start, "//#");
        char *url = comment ? url_in_comment(comment + 2, end) : NULL;
        if (url || !is_all_comment)
            return url;
    }
    return NULL;
}

/* A whole map, or one section of an index map. */
typedef struct {
    SourceMap *map;
    int64_t line, first_column; /* in the code */
    uint32_t first_source, first_name;
} Section;

static bool damaged(GError **error, const char *what) {
    error_set(error, "%s", what);
    return false;
}

static int base64_digit(char character) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *found = character ? strchr(digits, character) : NULL;
    return found ? (int)(found - digits) : -1;
}

/* Adds the next number to `field`, which must stay from 0 to below 2^31. */
static bool add_number(const char **at, int64_t *field) {
    enum { BITS = 5, GOES_ON = 1 << BITS, MOST_BITS = 35 };
    int64_t value = 0;
    for (int shift = 0, digit = GOES_ON; digit & GOES_ON; shift += BITS) {
        if (shift == MOST_BITS || (digit = base64_digit(*(*at)++)) < 0)
            return false;
        value |= (int64_t)(digit & (GOES_ON - 1)) << shift;
    }
    *field += value & 1 ? -(value >> 1) : value >> 1;
    return *field >= 0 && *field < INT32_MAX;
}

static bool add_segment(const Section *section, const int64_t fields[FIELD_COUNT], size_t count,
                        GError **error) {
    SourceMap *map = section->map;
    if (count != 1 && count < FIELD_NAME)
        return damaged(error, "a mapping is cut short");
    if (section->line >= code_index_line_count(map->index))
        return damaged(error, "it is for a file with more lines, so it may be out of date");
    uint32_t column = (uint32_t)(section->first_column + fields[FIELD_COLUMN]);
    MapSegment segment = {
        .offset = code_index_offset(map->index, (uint32_t)section->line, column, COLUMNS_UTF16),
        .source = count > 1 ? section->first_source + (uint32_t)fields[FIELD_SOURCE] : MAP_NONE,
        .line = (uint32_t)fields[FIELD_LINE],
        .column = (uint32_t)fields[FIELD_SOURCE_COLUMN],
        .name = count > FIELD_NAME ? section->first_name + (uint32_t)fields[FIELD_NAME] : MAP_NONE,
    };
    if (count > 1 && segment.source >= map->sources->len)
        return damaged(error, "a mapping names a source that is not listed");
    if (count > FIELD_NAME && segment.name >= map->names->len)
        return damaged(error, "a mapping has a name that is not listed");
    if (count > 1) {
        MapSource *source = &g_array_index(map->sources, MapSource, segment.source);
        source->lines_used = MAX(source->lines_used, segment.line + 1);
    }
    g_array_append_val(map->segments, segment);
    return true;
}

static bool read_mappings(Section *section, const char *at, GError **error) {
    int64_t fields[FIELD_COUNT] = {0};
    while (*at) {
        if (*at == ';') {
            section->line++;
            section->first_column = fields[FIELD_COLUMN] = 0;
        }
        if (*at == ';' || *at == ',') {
            at++;
            continue;
        }
        size_t count = 0;
        for (; *at && *at != ',' && *at != ';'; count++)
            if (count == FIELD_COUNT || !add_number(&at, &fields[count]))
                return damaged(error, "its mappings cannot be decoded");
        if (!add_segment(section, fields, count, error))
            return false;
    }
    return true;
}

static bool read_sources(const Section *section, const json_t *json, GError **error) {
    GArray *sources = section->map->sources;
    const json_t *urls = json_object_get(json, "sources");
    if (!json_is_array(urls))
        return damaged(error, "it lists no sources");
    if (sources->len + json_array_size(urls) > MAP_MAX_SOURCES)
        return damaged(error, "it lists too many sources");
    const char *root = json_string_value(json_object_get(json, "sourceRoot"));
    if (root && strlen(root) > FILENAME_MAX)
        return damaged(error, "its sourceRoot is too long");
    const char *slash = root && *root && !g_str_has_suffix(root, "/") ? "/" : "";
    const json_t *texts = json_object_get(json, "sourcesContent");
    for (size_t i = 0; i < json_array_size(urls); i++) {
        const char *url = json_string_value(json_array_get(urls, i));
        MapSource source = {.url = g_strconcat(root ? root : "", slash, url, NULL),
                            .text = g_strdup(json_string_value(json_array_get(texts, i)))};
        g_array_append_val(sources, source);
    }
    const json_t *ignored = json_object_get(json, "ignoreList");
    ignored = ignored ? ignored : json_object_get(json, "x_google_ignoreList");
    for (size_t i = 0; i < json_array_size(ignored); i++) {
        const json_t *item = json_array_get(ignored, i);
        size_t index = (size_t)json_integer_value(item);
        if (json_is_integer(item) && index < json_array_size(urls))
            g_array_index(sources, MapSource, section->first_source + index).is_ignored = true;
    }
    return true;
}

static bool read_section(SourceMap *map, const json_t *json, const json_t *start, GError **error) {
    Section section = {map, json_integer_value(json_object_get(start, "line")),
                       json_integer_value(json_object_get(start, "column")), map->sources->len,
                       map->names->len};
    if (MIN(section.line, section.first_column) < 0 ||
        MAX(section.line, section.first_column) > INT32_MAX)
        return damaged(error, "a section starts outside the file");
    const char *mappings = json_string_value(json_object_get(json, "mappings"));
    if (!mappings)
        return damaged(error, "it has no mappings");
    const json_t *names = json_object_get(json, "names");
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        g_ptr_array_add(map->names, g_strdup(name ? name : ""));
    }
    return read_sources(&section, json, error) && read_mappings(&section, mappings, error);
}

static bool read_map(SourceMap *map, const json_t *json, GError **error) {
    if (json_integer_value(json_object_get(json, "version")) != 3)
        return damaged(error, "it is not a source map of version 3");
    const json_t *sections = json_object_get(json, "sections");
    for (size_t i = 0; i < json_array_size(sections); i++) {
        const json_t *section = json_array_get(sections, i);
        if (!read_section(map, json_object_get(section, "map"), json_object_get(section, "offset"),
                          error))
            return false;
    }
    return sections || read_section(map, json, NULL, error);
}

static int compare_offsets(const void *a, const void *b) {
    uint32_t first = ((const MapSegment *)a)->offset, second = ((const MapSegment *)b)->offset;
    return (first > second) - (first < second);
}

/* Of several at one place the last counts. The sort is stable. */
static void put_in_order(GArray *segments) {
    g_array_sort(segments, compare_offsets);
    MapSegment *all = (MapSegment *)segments->data;
    guint kept = 0;
    for (guint i = 0; i < segments->len; i++)
        if (i + 1 == segments->len || all[i].offset != all[i + 1].offset)
            all[kept++] = all[i];
    g_array_set_size(segments, kept);
}

static void clear_source(void *pointer) {
    MapSource *source = pointer;
    g_free(source->url);
    g_free(source->text);
}

SourceMap *source_map_parse(const char *json, size_t size, const char *code, GError **error) {
    json_error_t fault;
    json_auto_t *parsed = json_loadb(json, size, JSON_ALLOW_NUL, &fault);
    if (!parsed) {
        error_set(error, "it is not valid JSON, from byte %d on", fault.position);
        return NULL;
    }
    SourceMap *map = g_new(SourceMap, 1);
    *map = (SourceMap){code_index_new(code), g_array_new(FALSE, FALSE, sizeof(MapSegment)),
                       g_array_new(FALSE, FALSE, sizeof(MapSource)),
                       g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(map->sources, clear_source);
    /* A mapping ends with its line. */
    for (uint32_t line = 0; line < code_index_line_count(map->index); line++) {
        MapSegment start = {code_index_line_start(map->index, line), MAP_NONE, .name = MAP_NONE};
        g_array_append_val(map->segments, start);
    }
    if (!read_map(map, parsed, error)) {
        source_map_free(map);
        return NULL;
    }
    put_in_order(map->segments);
    return map;
}

void source_map_free(SourceMap *map) {
    if (!map)
        return;
    code_index_free(map->index);
    g_array_unref(map->segments);
    g_array_unref(map->sources);
    g_ptr_array_unref(map->names);
    g_free(map);
}

const MapSegment *source_map_at(const SourceMap *map, uint32_t offset) {
    const MapSegment *all = (const MapSegment *)map->segments->data;
    size_t after = 1;
    BISECT_WHILE(after, map->segments->len, all[after].offset <= offset);
    return &all[after - 1];
}

char *source_map_from_data_url(const char *url, GError **error) {
    const char *comma = strchr(url, ',');
    size_t size = 0;
    if (comma && g_strstr_len(url, comma + 1 - url, ";base64,")) {
        g_autofree char *bytes = (char *)g_base64_decode(comma + 1, &size);
        return g_strndup(bytes, size);
    }
    char *text = comma ? g_uri_unescape_string(comma + 1, NULL) : NULL;
    if (!text)
        error_set(error, "its data: URL is not valid");
    return text;
}

const char *map_source_project_path(const MapSource *original) {
    const char *url = original->url;
    const char *project = g_str_has_prefix(url, "file:") ? NULL : strstr(url, "://");
    const char *path = project ? strchr(project + strlen("://"), '/') : NULL;
    /* The project's name may be @scope/app. */
    return path && g_str_has_prefix(project, "://@") ? strchr(path + 1, '/') : path;
}

/* webpack lists its own code among the sources, and puts none of it on the ignoreList. */
bool map_source_is_third_party(const MapSource *original) {
    const char *path = map_source_project_path(original);
    return original->is_ignored ||
           (path && (g_str_has_prefix(path, "/webpack/") || g_str_has_prefix(path, "/external ")));
}

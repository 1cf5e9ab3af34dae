/* Says where each piece of generated code came from. https://tc39.es/ecma426/ */
#pragma once

#include "engine/base/code_index.h"

#include <stdbool.h>

G_BEGIN_DECLS

#define MAP_NONE UINT32_MAX
enum { MAP_MAX_SOURCES = 20000 };

/* The code from `offset` up to the next segment. */
typedef struct {
    uint32_t offset;       /* in bytes */
    uint32_t source;       /* MAP_NONE for code that the translator added */
    uint32_t line, column; /* from 0, and in UTF-16 units */
    uint32_t name;         /* of the identifier that it starts with, or MAP_NONE */
} MapSegment;

typedef struct {
    char *url;
    char *text;          /* NULL unless the map holds it */
    bool is_ignored;     /* the map says that it is a third party's */
    uint32_t lines_used; /* up to the last that a segment names */
} MapSource;

/* It does not change once it is parsed, so threads may share it. */
typedef struct {
    CodeIndex *index;
    GArray *segments; /* of MapSegment, in order. Each line of the code starts one */
    GArray *sources;  /* of MapSource */
    GPtrArray *names;
} SourceMap;

/* The URL in the sourceMappingURL comment at the end of `code`, or NULL. The caller frees it.
   A block comment does not count, since that is how a style sheet names its map. */
char *source_map_url(const char *code);

/* The JSON in such a URL that starts with "data:". The caller frees it. */
char *source_map_from_data_url(const char *url, GError **error);

/* Bundlers make up URLs such as webpack://app/./src/main.js, whose path starts at the project.
   NULL for any other. */
const char *map_source_project_path(const MapSource *original);
bool map_source_is_third_party(const MapSource *original);

/* The map of `code`, which is UTF-8 and is not kept. An error is a clause that says what is wrong.
 */
SourceMap *source_map_parse(const char *json, size_t size, const char *code, GError **error);
void source_map_free(SourceMap *map); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceMap, source_map_free)

/* The segment that holds this byte of the code. */
const MapSegment *source_map_at(const SourceMap *map, uint32_t offset);

G_END_DECLS

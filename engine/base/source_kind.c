#include "engine/base/source_kind.h"

#include <glib.h>
#include <string.h>

static const SourceKind kinds[] = {
    {".js", .loader = "js"},
    {".mjs", "js", .is_module = true},
    {".cjs", "js", .is_commonjs = true},
    {".jsx", "jsx", .has_jsx = true},
    {".ts", "ts", .has_types = true},
    {".mts", "ts", .has_types = true, .is_module = true},
    {".cts", "ts", .has_types = true, .is_commonjs = true},
    {".tsx", "tsx", .has_types = true, .has_jsx = true},
    {".html", .loader = NULL},
    {".htm", .loader = NULL},
};

const SourceKind *source_kind_of(const char *path) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < G_N_ELEMENTS(kinds); i++)
        if (g_ascii_strcasecmp(dot, kinds[i].extension) == 0)
            return &kinds[i];
    return NULL;
}

bool name_is_html(const char *path) {
    const SourceKind *kind = source_kind_of(path);
    return kind && !kind->loader;
}

bool name_needs_translation(const char *path) {
    const SourceKind *kind = source_kind_of(path);
    return kind && (kind->has_types || kind->has_jsx);
}

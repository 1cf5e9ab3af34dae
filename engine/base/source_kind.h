/* What a source file holds, by its extension. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *extension;
    const char *loader; /* esbuild's name for it; NULL for HTML */
    bool has_types, has_jsx, is_module, is_commonjs;
} SourceKind;

/* NULL for any other extension. Case does not count. */
const SourceKind *source_kind_of(const char *path);

bool name_is_html(const char *path);
/* Whether esbuild has to turn it into JavaScript. */
bool name_needs_translation(const char *path);

/* Makes a script that the built-in host would take into one that a browser takes. */
#pragma once

#include "app/page/target.h"

/* The file that an import of `path` means, if it leaves out or changes a TypeScript ending. */
char *bundling_find_script(const char *path);

/* Whether TypeScript or JSX imports, exports or awaits at its top level. */
bool bundling_finds_module(const Target *target);

/* Replaces TypeScript, JSX or a script that imports packages with JavaScript, and gives its source
   map. Leaves any other alone. A mistake in it becomes a script that throws at that line. */
bool bundling_prepare(const Target *target, const char *path, const char *scratch_folder,
                      GString *script, char **map, GError **error);

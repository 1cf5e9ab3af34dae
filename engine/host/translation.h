/* TypeScript and JSX, on their way to the app's esbuild and back. js/modules/translation.js decides
   what is asked. */
#pragma once

#include "engine/host/host.h"

/* As host_add_source, but a file whose name asks for it is translated. One that cannot be throws
   the reason when it is compiled. */
const Source *host_add_file(Host *host, const char *path, const char *text);

/* Before the clock starts. Gives unsaved text the extension under which it parses, and has the
   files that the main one names translated, since a real clock cannot be paused later. */
void host_translate_ahead(Host *host);

void define_translation_natives(Host *host);

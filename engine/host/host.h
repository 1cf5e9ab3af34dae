/* What the browser's and Node's hosts share: a VM joined to a loop, and the user's files. */
#pragma once

#include "engine/loop/loop.h"
#include "engine/trace/recorder.h"
#include "engine/vm/vm.h"

typedef struct Host Host;

Vm *host_vm(Host *host);
Loop *host_loop(Host *host);
Recorder *host_recorder(Host *host);

/* Runs an embedded CommonJS file once, such as "engine/web/js/window.js". */
void host_require(Host *host, const char *path);

/* Calls what embedded JavaScript stored as core.hooks[name]. What it throws is reported. */
void host_call_hook(Host *host, const char *name, const VmValue *args, size_t count);

/* Runs `text` as a classic script or starts it as a module, reports what it throws, and drains the
   microtasks if the stack is then empty. It begins at line `line` of `path`, a file which
   host_read_source has returned or the main file. */
void host_run_script(Host *host, const char *path, unsigned line, const char *text, size_t size);
void host_run_module(Host *host, const char *path, unsigned line, const char *text, size_t size);

/* The absolute path that a URL in the file `base` refers to. An error for a URL on the network. */
char *host_resolve_url(Host *host, const char *base, const char *url, GError **error);
/* The text of a source file inside the page's folder, which lasts as long as the host. It enters
   the trace, so that the inspector can show it. */
const char *host_read_source(Host *host, const char *path, GError **error);

/* Says, once for each distinct message, that something is unsupported or has no effect. */
void host_warn(Host *host, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Ends the page with END_LIMIT. The message names the limit. */
void host_stop_at_limit(Host *host, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* What the browser's and Node's hosts share: one thread's VM joined to its loop. */
#pragma once

#include "engine/host/run.h"
#include "engine/loop/loop.h"
#include "engine/vm/vm.h"

typedef struct Host Host;

/* Makes the clock and the loop. A worker's host is made on its parent's thread. */
Host *host_new(Run *run, Host *parent, uint8_t lane);
/* Makes the VM, on the thread that will use and free it. */
void host_start_vm(Host *host);
/* Outside any job, once nothing holds a value of the old one. */
void host_replace_vm(Host *host);
/* Time begins, just before the first script. */
void host_start_clock(Host *host);
void host_free(Host *host);

Run *host_run(Host *host);
Vm *host_vm(Host *host);
Loop *host_loop(Host *host);
Clock *host_clock(Host *host);
Recorder *host_recorder(Host *host);

/* Runs an embedded CommonJS file once, such as "engine/web/js/window.js". */
void host_require(Host *host, const char *path);
/* Calls what embedded JavaScript stored as core.hooks[name]. What it throws is reported. */
void host_call_hook(Host *host, const char *name, const VmValue *args, size_t count);

/* Calls the user's code, and reports what it throws. No checkpoint follows. */
void host_call(Host *host, VmRef function, VmValue self, const VmValue *args, size_t count);
/* A callback that does the same. It takes over `packed`: a function, or an array of the function,
   `this` and the arguments. */
Callback host_callback(Host *host, VmRef packed);
/* A callback for embedded code, under which the stack counts as empty. It takes over both values;
   `shown` is the function or string that it is named after. */
Callback host_job(Host *host, VmRef job, VmRef shown);

/* Runs `text` as a classic script or starts it as a module, reports what it throws, and drains the
   microtasks if the stack is then empty. It begins at line `line` of `path`, a file which
   host_read_source has returned or the main file. */
void host_run_script(Host *host, const char *path, unsigned line, const char *text, size_t size);
void host_run_module(Host *host, const char *path, unsigned line, const char *text, size_t size);

/* Tells the `rejections` hook of any, and returns whether it did. */
bool host_report_rejections(Host *host);
/* The end of a checkpoint: reports postponed errors and, except in a worker, rejections. Returns
   whether it did. The loop's checkpoint calls this unless loop_set_checkpoint replaces it. */
bool host_end_checkpoint(Host *host);

/* The absolute path that a URL in the file `base` refers to. An error for a URL on the network. */
char *host_resolve_url(Host *host, const char *base, const char *url, GError **error);
/* root_allows, for the page's root. A refusal also calls host_want_root. Any thread may call. */
bool host_may_read(Host *host, const char *path, GError **error);
/* Tells the app of a root that would have given the page a file. Any thread may call. */
void host_want_root(Host *host, const char *root);
/* For a path that was allowed by root_allows itself. */
void host_note_read(Host *host, const char *path);
/* The code of a source file inside the page's folder, which lasts as long as the host. It enters
   the trace, so that the inspector can show it. */
const char *host_read_source(Host *host, const char *path, GError **error);
/* The same, for text that is at hand. */
const Source *host_add_source(Host *host, const char *path, const char *text);
/* The same, where `code` runs in the place of `text`, and ends in an inline source map to it. */
const Source *host_add_translated_source(Host *host, const char *path, const char *text,
                                         const char *code);

/* Says, once for each distinct message, that something is unsupported or has no effect. */
#define host_warn(host, ...) host_warn_at(host, 0, __VA_ARGS__)
/* The same about a line of the main file. With 0 it is about the running line, if there is one. */
void host_warn_at(Host *host, uint32_t line, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Ends the page with END_LIMIT. The message names the limit. */
void host_stop_at_limit(Host *host, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* These may be called from any thread. */

/* Ends this thread's script and loop. */
void host_stop(Host *host);
/* Ends the script and loop of every thread of the page. */
void hosts_stop(Run *run, EndReason reason, const char *message);
/* See engine_pulse. */
bool hosts_pulse(Run *run);

/* Something to run or reopen: a file, text that is not on disk, a lesson's variant, or a trace. */
#pragma once

#include "app/page/lesson.h"

typedef struct Trace Trace;

/* It owns its strings. A caller may replace `text` (an edit) or `host` before the next start. */
typedef struct {
    char *name;  /* for reports, in UTF-8: "crunch/blocking", "my-page.html", "stdin.js" */
    char *label; /* for a heading: the variant's label, or else `name` */
    char *path;  /* absolute; its extension says what `text` is */
    char *
        root; /* as engine/base/root.h wants it: the folder of `path` or the lesson's, unless set */
    char *query; /* what follows the file's name in its address: "?a=1#b", or nothing */
    char *text;  /* the source; NULL for a saved trace */
    char *url;   /* of a site, which has no file or text; otherwise NULL */
    char *login; /* the escaped "USER:PASSWORD" that was taken out of `url`, or NULL */
    HostKind host;
    int node_version; /* for whenever the host is Node */
    bool on_disk;     /* `path` exists, and may be watched */
    bool is_trace;
    Trace *trace;         /* a reference, if that trace is in no file */
    const Lesson *lesson; /* both NULL unless it is a lesson's */
    const LessonVariant *variant;
} Target;

/* Each returns a new target, or NULL with an error that names the file and the cause. */
Target *target_from_file(const char *address, GError **error); /* a path, and perhaps a query */
Target *target_from_url(const char *url, GError **error);
Target *target_from_variant(const Lesson *lesson, const LessonVariant *variant, GError **error);
/* Whether the variant's file is there, can run, and lies in the lesson's folder. The error names
   the line of lesson.json. */
bool target_check_variant(const Lesson *lesson, const LessonVariant *variant, GError **error);
/* Pasted or piped bytes. It is named STEM.html if it begins with a tag, else STEM.js, and reads
   files in the current folder. */
Target *target_from_text(const char *stem, const char *bytes, size_t size, GError **error);
/* Source text that runs as if it were the file at this absolute path. */
Target *target_in_memory(const char *path, const char *text);
/* For text that is in no file: what it should be called once it reads `text`, and the renaming. */
const char *target_extension_for(const Target *target, const char *text);
void target_set_extension(Target *target, const char *extension);

void target_set_root(Target *target, const char *folder);

/* A lesson that is about one version of Node keeps it, whatever --node says. */
static inline bool target_has_fixed_version(const Target *target) {
    return target->variant && target->variant->node_version;
}

static inline bool target_runs_in_chromium(const Target *target) {
    return target->host == HOST_CHROMIUM && !target->is_trace;
}

Target *target_copy(const Target *target);
/* Reads the file again. On failure the target keeps its text. */
bool target_reload(Target *target, GError **error);
void target_free(Target *target); /* accepts NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Target, target_free)

/* Whether a file of this name is opened as a saved trace or a profile. */
bool name_is_trace(const char *path);
/* Node for a .cjs or .cts file, and otherwise the browser. */
HostKind target_default_host(const char *path);

/* Something to run or reopen: a file, text that is not on disk, a lesson's variant, or a trace. */
#pragma once

#include "app/page/lesson.h"

/* It owns its strings. A caller may replace `text` (an edit) or `host` before the next start. */
typedef struct {
    char *name;  /* for reports, in UTF-8: "crunch/blocking", "my-page.html", "stdin.js" */
    char *label; /* for a heading: the variant's label, or else `name` */
    char *path;  /* absolute; its extension says what `text` is */
    char *text;  /* the source; NULL for a saved trace */
    HostKind host;
    bool on_disk; /* `path` exists, and may be watched */
    bool is_trace;
    const Lesson *lesson; /* both NULL unless it is a lesson's */
    const LessonVariant *variant;
} Target;

/* Each returns a new target, or NULL with an error that names the file and the cause. */
Target *target_from_file(const char *path, GError **error);
Target *target_from_variant(const Lesson *lesson, const LessonVariant *variant, GError **error);
/* Pasted or piped bytes. It is named STEM.html if it begins with a tag, else STEM.js, and reads
   files in the current folder. */
Target *target_from_text(const char *stem, const char *bytes, size_t size, GError **error);
/* Source text that runs as if it were the file at this absolute path. */
Target *target_in_memory(const char *path, const char *text);
/* For text that is in no file: what it should be called once it reads `text`, and the renaming. */
const char *target_extension_for(const Target *target, const char *text);
void target_set_extension(Target *target, const char *extension);

Target *target_copy(const Target *target);
/* Reads the file again. On failure the target keeps its text. */
bool target_reload(Target *target, GError **error);
void target_free(Target *target); /* accepts NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Target, target_free)

/* Node for a .cjs file, and otherwise the browser. */
HostKind target_default_host(const char *path);

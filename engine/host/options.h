/* What a page is run with. */
#pragma once

#include "engine/record/input.h"
#include "engine/record/record.h"
#include "engine/record/run_info.h"

typedef struct {
    Nanos time; /* after load */
    InputEvent event;
} ScriptedInput;

/* To an alert, a confirm or a prompt. */
typedef struct {
    bool is_cancel;
    char text[256];
} ScriptedAnswer;

/* Everything here is borrowed, and must outlive the engine. Zero means the default. */
typedef struct {
    RunInfo run;
    const char *path;   /* absolute; its extension says what `text` is, and it need not exist */
    const char *text;   /* as host/source_text.h returns it */
    const char *folder; /* the page reads inside it alone; by default that of `path` */
    const char *query;  /* what follows `path` in the page's address: "?a=1#b" */
    /* Any thread calls it, with a `folder` under which the page would have had a file. */
    void (*wants_folder)(const char *folder);
    /* Likewise, with each path that it is allowed to read. */
    void (*reads_file)(const char *path);
    RecordSink sink;
    struct Door *door; /* to the app; without one, all that is asked of it fails */
    const ScriptedInput *inputs;
    size_t input_count;
    const ScriptedAnswer *answers; /* to the first dialogs, in turn */
    size_t answer_count;
    Nanos run_for;       /* by default, no limit */
    float width, height; /* the viewport: 800 by 600 */
    bool is_unsaved;     /* `text` is in no file, so it may be TypeScript or JSX after all */
    bool interactive;    /* a user is there: a browser page stays open, and dialogs wait */
    bool every_line;     /* send the console lines of a flood too, as CONSOLE_OVERFLOW */
} EngineOptions;

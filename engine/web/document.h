/* The document of a browser page: what the window's loop needs from the DOM and its rendering. */
#pragma once

#include "engine/host/host.h"
#include "engine/record/input.h"

typedef struct WebDocument WebDocument;

typedef struct {
    Host *host;
    float width, height; /* the viewport */
    /* Called when the picture may have changed. Cheap, and harmless to repeat. */
    void (*request_frame)(void *context);
    /* Called after the load event. */
    void (*loaded)(void *context);
    void *context;
} WebDocumentOptions;

/* Adds the DOM's natives and globals. The window's own globals exist by then. */
WebDocument *web_document_new(const WebDocumentOptions *options);
/* After the VM has been freed, since its finalizers release nodes. */
void web_document_free(WebDocument *document);
/* With the viewport as it is now. */
const WebDocumentOptions *web_document_options(const WebDocument *document);

typedef enum { MAIN_HTML, MAIN_SCRIPT, MAIN_MODULE } MainKind;

/* The body of the page's first task: parses the document and runs its scripts, or runs one script
   in an empty <body>, and queues what follows, up to the load event. */
void web_document_load(WebDocument *document, MainKind kind, const char *path, const char *text);

/* Dispatches real input. An INPUT_CLICK gets its position filled in, before any listener runs, by
   web_document_aim; if nothing matches, that warns and returns false. */
bool web_document_aim(WebDocument *document, InputEvent *input);
void web_document_dispatch(WebDocument *document, const InputEvent *input);

/* The end of a render step: style and JOB_LAYOUT; then JOB_PAINT and the RECORD_COMMIT. */
void web_document_update_layout(WebDocument *document);
void web_document_paint(WebDocument *document);

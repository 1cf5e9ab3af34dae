/* What the libFuzzer targets share. NAME_fuzz.c starts from the inputs in NAME/. */
#pragma once

#include "engine/dom/html.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input as a parser gets it, which is UTF-8 with a final NUL. The caller frees it. */
static inline char *fuzz_text(const uint8_t *data, size_t size) {
    return size ? g_utf8_make_valid((const char *)data, (gssize)size) : g_strdup("");
}

/* A small page with something for most selectors and properties to act on. */
static inline DomDocument *fuzz_document(void) {
    static const char page[] =
        "<style id=sheet></style>"
        "<div id=a class='x y' lang=en-GB data-n=1><p>One <b>two</b> <span id=b>three</span></p>"
        "<ul><li>a<li class=x dir=rtl>b<li></ul></div>"
        "<button disabled>Go</button><input type=checkbox checked><input value=text>"
        "<progress value=0.5></progress><a href=next.html>link</a>";
    DomDocument *document = dom_document_new();
    html_parse_document(document->root, page, strlen(page));
    return document;
}

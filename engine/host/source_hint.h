/* Recognises text that was never JavaScript: TypeScript, and what a paste brings with it. */
#pragma once

/* `message` is that of an uncaught error at `line` of `text`. Returns a sentence that names the
   likely cause, for the caller to free, or NULL if it knows of none. */
char *source_hint(const char *path, const char *text, unsigned line, const char *message);
/* HTML has no errors, so a page is searched. Returns a sentence about `*line`, or NULL. */
const char *source_markup_hint(const char *text, unsigned *line);

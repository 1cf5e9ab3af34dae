/* Reads a gettext catalogue as a person wrote it, so that a lesson's needs no compiling.
   https://www.gnu.org/software/gettext/manual/html_node/PO-Files.html */
#pragma once

#include <glib.h>

/* From each msgid to its msgstr. Entries that are empty, fuzzy, plural or have a context are left
   out. `text` is valid UTF-8. NULL, with an error that begins "NAME:LINE: ", after a mistake. */
GHashTable *po_file_parse(const char *name, const char *text, GError **error);

/* A target's text in the editor, and the rules that keep it from being lost: what differs from the
   file is in a draft, and text that gives way to other text is set aside as a draft first. */
#pragma once

#include "app/editor/buffer.h"
#include "app/editor/drafts.h"
#include "app/page/target.h"

typedef struct {
    Target *origin; /* its text is the file's, as last read */
    Buffer *buffer;
    Draft *draft;
    uint64_t kept_version; /* of the buffer */
} Document;

/* Starts from the text of `chosen`, if that is given. Otherwise it starts from the newest draft of
   the target's file that no window has open, or else from the target's text. */
Document *document_open(const Target *target, const Draft *chosen);
/* Does not write the draft: see document_keep. Accepts NULL. */
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

/* Whether the text differs from the file's; and whether the file has changed under those edits. */
bool document_is_edited(const Document *document);
bool document_has_conflict(const Document *document);
/* False for pasted code, and for any file in the folder of the bundled lessons. */
bool document_can_save(const Document *document);

/* Writes the draft, or deletes it if the file has the same text. */
bool document_keep(Document *document, GError **error);
/* Gives another extension to text that is in no file. A file keeps its name. */
void document_rename(Document *document, const char *extension);

/* Reads the file again. Its text replaces the buffer's only if that has no edits. */
bool document_reload(Document *document, GError **error);
/* Goes back to the file's text. */
bool document_revert(Document *document, GError **error);
/* Writes the file, with the line ends, byte order mark and permissions that it had. */
bool document_save(Document *document, GError **error);
/* Writes a new file in `folder`, or for a lesson a new folder with the files beside it too.
   Returns the file's path. The edits are then the copy's, and the document has none. */
char *document_save_copy(Document *document, const char *folder, GError **error);

/* What a draft is run as: its lesson or its file if that can still be read, else pasted code. */
Target *draft_target(const Draft *draft);

/* Text that is being edited, with its selection and its history. Places are counted in bytes.
   The text is always source text (host/source_text.h): UTF-8, with \n for line ends. */
#pragma once

#include "app/editor/motion.h"

typedef struct Buffer Buffer;

Buffer *buffer_new(const char *text);
void buffer_free(Buffer *buffer); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Buffer, buffer_free)

/* Valid until the next change. */
const GString *buffer_text(const Buffer *buffer);
/* Grows with each change of the text, undoing included. */
uint64_t buffer_version(const Buffer *buffer);

Selection buffer_selection(const Buffer *buffer);
/* Places beyond the text, or inside a character, are moved back. */
void buffer_select(Buffer *buffer, Selection selection);
void buffer_move(Buffer *buffer, CaretMotion motion, int times, bool extend);

/* Each of these is one step to undo. Those that add text change nothing, and return false, if the
   whole would be too large for a source file. */

/* The one way in which text changes. `after` is a selection in the new text. */
bool buffer_replace(Buffer *buffer, size_t start, size_t end, const char *text, Selection after);
/* The text replaces the selection. */
bool buffer_insert(Buffer *buffer, const char *text);
/* Likewise, but a word that is typed in one go is undone in one go. */
bool buffer_type(Buffer *buffer, const char *text);
/* The selection, or else what lies between the caret and where the motion leads. */
void buffer_erase(Buffer *buffer, CaretMotion motion);
/* The selection stays with the text around it. */
void buffer_set_text(Buffer *buffer, const char *text);

void buffer_undo(Buffer *buffer);
void buffer_redo(Buffer *buffer);

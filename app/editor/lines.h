/* Edits that know about lines of code. Each is one step to undo, and fails as buffer_insert does.
 */
#pragma once

#include "app/editor/buffer.h"

/* Keeps the indentation, and adds a level after an opening bracket. */
bool lines_break(Buffer *buffer);
/* As buffer_type, but a closing bracket that begins a line takes a level off. */
bool lines_type(Buffer *buffer, const char *text);
/* Tab: inserts one level, or indents each line of a selection. */
bool lines_indent(Buffer *buffer);
void lines_outdent(Buffer *buffer);
/* Puts // before the selected lines, or takes it away if all have it. */
bool lines_toggle_comment(Buffer *buffer);

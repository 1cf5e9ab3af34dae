#include "app/editor/lines.h"

#include <string.h>

/* One level: a tab or four spaces if the text's first indented line has that, else two spaces. */
static const char *indent_unit(const GString *text) {
    for (const char *line = text->str; (line = strchr(line, '\n'));) {
        line++;
        size_t spaces = strspn(line, " ");
        if (*line == '\t')
            return "\t";
        if (spaces > 1)
            return spaces == 4 ? "    " : "  ";
    }
    return "  ";
}

static bool is_one_of(char byte, const char *bytes) {
    return byte && strchr(bytes, byte);
}

bool lines_break(Buffer *buffer) {
    const GString *text = buffer_text(buffer);
    size_t start = selection_start(buffer_selection(buffer));
    size_t end = selection_end(buffer_selection(buffer));
    size_t line = line_start_at(text, start);
    g_autofree char *indentation =
        g_strndup(text->str + line, MIN(indentation_end_at(text, start), start) - line);
    bool opens = start > 0 && is_one_of(text->str[start - 1], "{[(");
    g_autoptr(GString) added = g_string_new(NULL);
    g_string_printf(added, "\n%s%s", indentation, opens ? indent_unit(text) : "");
    size_t caret = start + added->len;
    if (opens && is_one_of(text->str[end], "}])"))
        g_string_append_printf(added, "\n%s", indentation);
    return buffer_replace(buffer, start, end, added->str, selection_at(caret));
}

/* How many bytes at the start of this line make one level. */
static size_t first_level(const char *line, const char *unit) {
    return *line == '\t' ? 1 : MIN(strspn(line, " "), MAX(strlen(unit), 2));
}

bool lines_type(Buffer *buffer, const char *typed) {
    const GString *text = buffer_text(buffer);
    Selection selection = buffer_selection(buffer);
    size_t caret = selection.caret;
    size_t line = line_start_at(text, caret);
    if (!is_one_of(*typed, "}])") || selection.anchor != caret || caret == line ||
        caret != indentation_end_at(text, caret))
        return buffer_type(buffer, typed);
    size_t start = caret - first_level(text->str + line, indent_unit(text));
    return buffer_replace(buffer, start, caret, typed, selection_at(start + strlen(typed)));
}

/* What to do to one line: `removed` bytes from byte `at` on make way for `added`. */
typedef struct {
    size_t at, removed;
    const char *added;
} LineEdit;

typedef struct {
    const char *unit;
    size_t margin; /* the least indentation */
    bool all_comments;
} Block;

static bool is_blank(const char *line) {
    return !line[strspn(line, " \t")];
}

static Block survey(const GString *text, char **lines) {
    Block block = {indent_unit(text), SIZE_MAX, true};
    for (; *lines; lines++) {
        if (is_blank(*lines))
            continue;
        size_t indentation = strspn(*lines, " \t");
        block.margin = MIN(block.margin, indentation);
        block.all_comments &= g_str_has_prefix(*lines + indentation, "//");
    }
    return block;
}

static size_t moved_by(size_t place, size_t at, LineEdit edit) {
    if (place <= at)
        return place;
    return place < at + edit.removed ? at : place - edit.removed + strlen(edit.added);
}

static bool edit_lines(Buffer *buffer, LineEdit (*edit_of)(const char *line, const Block *block)) {
    const GString *text = buffer_text(buffer);
    Selection selection = buffer_selection(buffer);
    size_t start = line_start_at(text, selection_start(selection));
    /* A selection that ends at the start of a line has nothing of that line. */
    size_t end =
        line_end_at(text, selection_end(selection) - (selection.anchor != selection.caret));
    g_autofree char *old = g_strndup(text->str + start, end - start);
    g_auto(GStrv) lines = g_strsplit(old, "\n", 0);
    Block block = survey(text, lines);
    g_autoptr(GString) edited = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        LineEdit edit = edit_of(*line, &block);
        g_string_append_len(edited, *line, (gssize)edit.at);
        selection.anchor = moved_by(selection.anchor, start + edited->len, edit);
        selection.caret = moved_by(selection.caret, start + edited->len, edit);
        g_string_append(edited, edit.added);
        g_string_append(edited, *line + edit.at + edit.removed);
        g_string_append(edited, line[1] ? "\n" : "");
    }
    return buffer_replace(buffer, start, end, edited->str, selection);
}

static LineEdit indent_line(const char *line, const Block *block) {
    return (LineEdit){.added = is_blank(line) ? "" : block->unit};
}

static LineEdit outdent_line(const char *line, const Block *block) {
    return (LineEdit){.removed = first_level(line, block->unit), .added = ""};
}

static LineEdit comment_line(const char *line, const Block *block) {
    if (is_blank(line))
        return (LineEdit){.added = ""};
    if (!block->all_comments)
        return (LineEdit){.at = block->margin, .added = "// "};
    size_t at = strspn(line, " \t");
    return (LineEdit){at, line[at + 2] == ' ' ? 3 : 2, ""};
}

bool lines_indent(Buffer *buffer) {
    Selection selection = buffer_selection(buffer);
    if (selection.anchor == selection.caret)
        return buffer_insert(buffer, indent_unit(buffer_text(buffer)));
    return edit_lines(buffer, indent_line);
}

void lines_outdent(Buffer *buffer) {
    edit_lines(buffer, outdent_line);
}

bool lines_toggle_comment(Buffer *buffer) {
    return edit_lines(buffer, comment_line);
}

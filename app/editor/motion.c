/* stb_textedit moves the caret and the selection. It is given no way to change the text, because
   its undo goes one byte at a time and forgets a change that outgrows a fixed store. */
#include "app/editor/motion.h"

#include <pango/pango.h>
#include <string.h>

enum { TAB_COLUMNS = 4, CLUSTER_REACH = 128 };

size_t line_start_at(const GString *text, size_t place) {
    const char *newline = memrchr(text->str, '\n', MIN(place, text->len));
    return newline ? (size_t)(newline + 1 - text->str) : 0;
}

size_t line_end_at(const GString *text, size_t place) {
    return (size_t)(strchrnul(text->str + MIN(place, text->len), '\n') - text->str);
}

size_t indentation_end_at(const GString *text, size_t place) {
    size_t start = line_start_at(text, place);
    return start + strspn(text->str + start, " \t");
}

static bool is_inside_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

static bool is_between_clusters(const GString *text, size_t place) {
    if (place == 0 || place >= text->len)
        return true;
    if (is_inside_character(text->str[place]))
        return false;
    const char *start = text->str + place - MIN(place, CLUSTER_REACH);
    while (is_inside_character(*start))
        start++;
    const char *here = text->str + place;
    int size = (int)(g_utf8_next_char(here) - start);
    long before = g_utf8_pointer_to_offset(start, here);
    PangoLogAttr attributes[CLUSTER_REACH + 2];
    pango_get_log_attrs(start, size, -1, pango_language_get_default(), attributes, (int)before + 2);
    return attributes[before].is_cursor_position;
}

typedef enum { BYTE_BLANK, BYTE_NEWLINE, BYTE_WORD, BYTE_MARK } ByteClass;

static ByteClass class_at(const GString *text, size_t place) {
    char byte = text->str[MIN(place, text->len)];
    if (byte == '\n' || byte == '\0')
        return BYTE_NEWLINE;
    if (byte == ' ' || byte == '\t')
        return BYTE_BLANK;
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || byte & 0x80 ? BYTE_WORD
                                                                              : BYTE_MARK;
}

static size_t run_start(const GString *text, size_t place, ByteClass class) {
    while (place > 0 && class_at(text, place - 1) == class)
        place--;
    return place;
}

static size_t run_end(const GString *text, size_t place, ByteClass class) {
    while (place < text->len && class_at(text, place) == class)
        place++;
    return place;
}

static int word_left(const GString *text, int from) {
    size_t place = run_start(text, (size_t)from, BYTE_BLANK);
    if (place > 0 && class_at(text, place - 1) != BYTE_NEWLINE)
        return (int)run_start(text, place, class_at(text, place - 1));
    return place == (size_t)from ? MAX(from - 1, 0) : (int)place;
}

static int word_right(const GString *text, int from) {
    size_t place = run_end(text, (size_t)from, BYTE_BLANK);
    if (class_at(text, place) != BYTE_NEWLINE)
        return (int)run_end(text, place, class_at(text, place));
    return place == (size_t)from ? from + 1 : (int)place;
}

Selection word_around(const GString *text, size_t place) {
    ByteClass class = class_at(text, place);
    if (place > 0 && (class == BYTE_NEWLINE || class_at(text, place - 1) == BYTE_WORD))
        class = class_at(text, place - 1);
    if (class == BYTE_NEWLINE)
        return selection_at(place);
    return (Selection){.anchor = run_start(text, place, class),
                       .caret = run_end(text, place, class)};
}

Selection line_around(const GString *text, size_t place) {
    return (Selection){.anchor = line_start_at(text, place),
                       .caret = MIN(line_end_at(text, place) + 1, text->len)};
}

/* stb_textedit sees bytes, and one more newline at the end: without it, Up from the end of the
   last line would go to that line's start. */
static char byte_at(const GString *text, int place) {
    return (size_t)place < text->len ? text->str[place] : '\n';
}

/* The first byte of a character has all of its width, so that the caret never stops inside one. */
static float columns_at(const GString *text, int place) {
    char byte = byte_at(text, place);
    if (byte == '\n' || byte == '\t')
        return byte == '\t' ? TAB_COLUMNS : -1;
    if (is_inside_character(byte))
        return 0;
    gunichar character = g_utf8_get_char(text->str + place);
    return g_unichar_iszerowidth(character) ? 0 : g_unichar_iswide(character) ? 2 : 1;
}

enum { KEY_SHIFT = 0x100, KEY_NEVER = 0x80 };

#define STB_TEXTEDIT_IMPLEMENTATION
#define STB_TEXTEDIT_CHARTYPE char
#define STB_TEXTEDIT_STRING const GString
#define STB_TEXTEDIT_STRINGLEN(text) ((int)(text)->len + 1)
#define STB_TEXTEDIT_GETCHAR byte_at
#define STB_TEXTEDIT_NEWLINE '\n'
#define STB_TEXTEDIT_GETWIDTH(text, row, i) columns_at(text, (row) + (i))
#define STB_TEXTEDIT_GETWIDTH_NEWLINE (-1)
#define STB_TEXTEDIT_LAYOUTROW(row, text, start)                                                   \
    (*(row) = (StbTexteditRow){.num_chars = (int)line_end_at(text, start) + 1 - (start)})
#define STB_TEXTEDIT_MOVEWORDLEFT word_left
#define STB_TEXTEDIT_MOVEWORDRIGHT word_right
#define STB_TEXTEDIT_KEYTOTEXT(key) (-1)
#define STB_TEXTEDIT_DELETECHARS(text, place, count) ((void)0)
#define STB_TEXTEDIT_INSERTCHARS(text, place, bytes, count) false
#define STB_TEXTEDIT_K_SHIFT KEY_SHIFT
#define STB_TEXTEDIT_K_LEFT MOTION_LEFT
#define STB_TEXTEDIT_K_RIGHT MOTION_RIGHT
#define STB_TEXTEDIT_K_WORDLEFT MOTION_WORD_LEFT
#define STB_TEXTEDIT_K_WORDRIGHT MOTION_WORD_RIGHT
#define STB_TEXTEDIT_K_PGUP MOTION_UP
#define STB_TEXTEDIT_K_PGDOWN MOTION_DOWN
#define STB_TEXTEDIT_K_LINESTART MOTION_LINE_START
#define STB_TEXTEDIT_K_LINEEND MOTION_LINE_END
#define STB_TEXTEDIT_K_TEXTSTART MOTION_TEXT_START
#define STB_TEXTEDIT_K_TEXTEND MOTION_TEXT_END
#define STB_TEXTEDIT_K_UP KEY_NEVER
#define STB_TEXTEDIT_K_DOWN (KEY_NEVER + 1)
#define STB_TEXTEDIT_K_DELETE (KEY_NEVER + 2)
#define STB_TEXTEDIT_K_BACKSPACE (KEY_NEVER + 3)
#define STB_TEXTEDIT_K_UNDO (KEY_NEVER + 4)
#define STB_TEXTEDIT_K_REDO (KEY_NEVER + 5)
#include <stb/stb_textedit.h>

Selection motion_apply(const GString *text, Selection from, CaretMotion motion, int times,
                       bool extend) {
    STB_TexteditState state;
    stb_textedit_initialize_state(&state, false);
    state.cursor = (int)from.caret;
    bool along_line = motion == MOTION_LINE_START || motion == MOTION_LINE_END;
    state.select_start = (int)(along_line && !extend ? from.caret : from.anchor);
    state.select_end = (int)from.caret;
    state.has_preferred_x = from.goal > 0;
    state.preferred_x = (float)from.goal - 1;
    state.row_count_per_page = times;
    int key = (int)motion | (extend ? KEY_SHIFT : 0);
    stb_textedit_key(text, &state, key);

    size_t caret = MIN((size_t)state.cursor, text->len);
    while (!is_between_clusters(text, caret))
        caret = motion == MOTION_RIGHT ? caret + 1 : caret - 1;
    if (motion == MOTION_LINE_START && from.caret != indentation_end_at(text, caret))
        caret = indentation_end_at(text, caret);
    bool vertical = motion == MOTION_UP || motion == MOTION_DOWN;
    return (Selection){extend ? from.anchor : caret, caret,
                       vertical && state.has_preferred_x ? (int)state.preferred_x + 1 : 0};
}

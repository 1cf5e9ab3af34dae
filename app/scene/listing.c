/* The scanner is only good enough for colours: it never fails, and it always moves on. */
#include "app/scene/listing.h"

#include <string.h>

enum { MAX_TEMPLATE_DEPTH = 32 };

typedef struct {
    Listing *listing;
    const char *text;
    uint32_t at;
} Scanner;

static void add_token(Scanner *scanner, uint32_t start, TokenKind kind) {
    Token token = {start, scanner->at, kind};
    if (token.end > start)
        g_array_append_val(scanner->listing->tokens, token);
}

static bool is_at(const Scanner *scanner, const char *word) {
    return g_ascii_strncasecmp(scanner->text + scanner->at, word, strlen(word)) == 0;
}

static void skip_past(Scanner *scanner, const char *word, uint32_t end) {
    while (scanner->at < end && !is_at(scanner, word))
        scanner->at++;
    scanner->at = MIN(scanner->at + (uint32_t)strlen(word), end);
}

static bool is_word_byte(char byte) {
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

static bool is_keyword(const char *word, size_t size) {
    static const char list[] =
        " async await break case catch class const continue debugger default delete do else export"
        " extends false finally for function if import in instanceof let new null of return static"
        " super switch this throw true try typeof undefined var void while yield ";
    char padded[16] = " ";
    if (size > sizeof padded - 3)
        return false;
    memcpy(padded + 1, word, size);
    padded[size + 1] = ' ';
    return strstr(list, padded) != NULL;
}

/* A string or a regular expression, which ends with its line at the latest. */
static void scan_quoted(Scanner *scanner, uint32_t end) {
    const char *text = scanner->text;
    uint32_t start = scanner->at++;
    bool in_class = false;
    while (scanner->at < end && text[scanner->at] != '\n') {
        char byte = text[scanner->at++];
        if (byte == '\\' && scanner->at < end)
            scanner->at++;
        else if (text[start] == '/' && (byte == '[' || byte == ']'))
            in_class = byte == '[';
        else if (byte == text[start] && !in_class)
            break;
    }
    add_token(scanner, start, TOKEN_STRING);
}

/* From a backquote or the end of a substitution. Returns whether another substitution begins. */
static bool scan_template_part(Scanner *scanner, uint32_t end) {
    uint32_t start = scanner->at++;
    bool opens = false;
    while (scanner->at < end && !opens) {
        char byte = scanner->text[scanner->at++];
        if (byte == '`')
            break;
        opens = byte == '$' && scanner->text[scanner->at] == '{';
        if ((opens || byte == '\\') && scanner->at < end)
            scanner->at++;
    }
    add_token(scanner, start, TOKEN_STRING);
    return opens;
}

/* Returns whether the word is a value, after which a slash divides. */
static bool scan_word(Scanner *scanner, uint32_t end) {
    const char *text = scanner->text;
    uint32_t start = scanner->at;
    bool number = g_ascii_isdigit(text[start]);
    while (scanner->at < end &&
           (is_word_byte(text[scanner->at]) || (number && text[scanner->at] == '.')))
        scanner->at++;
    bool is_property = start > 1 && text[start - 1] == '.' && text[start - 2] != '.';
    bool keyword = !is_property && is_keyword(text + start, scanner->at - start);
    if (number || keyword)
        add_token(scanner, start, number ? TOKEN_NUMBER : TOKEN_KEYWORD);
    return !keyword;
}

static void measure_columns(Scanner *scanner, uint32_t end) {
    uint32_t columns = 0;
    for (const char *byte = scanner->text + scanner->at; byte < scanner->text + end; byte++) {
        columns = *byte == '\n' ? 0 : columns + ((*byte & 0xC0) != 0x80);
        scanner->listing->columns = MAX(scanner->listing->columns, columns);
    }
}

static void scan_script(Scanner *scanner, uint32_t end) {
    measure_columns(scanner, end);
    int braces = 0;
    int substitutions[MAX_TEMPLATE_DEPTH]; /* `braces` where each began */
    size_t depth = 0;
    bool after_value = false;
    while (scanner->at < end) {
        uint32_t start = scanner->at;
        char byte = scanner->text[start];
        bool resumes = byte == '}' && depth > 0 && substitutions[depth - 1] == braces;
        if (byte == '/' && (is_at(scanner, "//") || is_at(scanner, "/*"))) {
            scanner->at += 2;
            skip_past(scanner, scanner->text[start + 1] == '/' ? "\n" : "*/", end);
            add_token(scanner, start, TOKEN_COMMENT);
        } else if (byte == '"' || byte == '\'' || (byte == '/' && !after_value)) {
            scan_quoted(scanner, end);
            after_value = true;
        } else if (byte == '`' || resumes) {
            depth -= resumes;
            after_value = !scan_template_part(scanner, end);
            if (!after_value && depth < MAX_TEMPLATE_DEPTH)
                substitutions[depth++] = braces;
        } else if (is_word_byte(byte)) {
            after_value = scan_word(scanner, end);
        } else {
            braces += (byte == '{') - (byte == '}');
            after_value = g_ascii_isspace(byte) ? after_value : byte == ')' || byte == ']';
            scanner->at++;
        }
    }
}

static void scan_tag(Scanner *scanner, uint32_t end) {
    const char *text = scanner->text;
    uint32_t start = scanner->at;
    scanner->at += 2 + (uint32_t)strcspn(text + start + 2, " \t\n>");
    add_token(scanner, start, TOKEN_TAG);
    while (scanner->at < end && text[scanner->at] != '>') {
        if (text[scanner->at] == '"' || text[scanner->at] == '\'')
            scan_quoted(scanner, end);
        else
            scanner->at++;
    }
    start = scanner->at;
    scanner->at = MIN(start + 1, end);
    add_token(scanner, start, TOKEN_TAG);
}

/* Returns where the first script with any text begins, or 0. */
static uint32_t scan_html(Scanner *scanner, uint32_t end) {
    uint32_t first_script = 0;
    while (scanner->at < end) {
        uint32_t start = scanner->at;
        char next = scanner->text[start + 1];
        if (scanner->text[start] != '<' || !(g_ascii_isalpha(next) || next == '/' || next == '!')) {
            scanner->at++;
        } else if (is_at(scanner, "<!--")) {
            skip_past(scanner, "-->", end);
            add_token(scanner, start, TOKEN_COMMENT);
        } else {
            bool is_script = is_at(scanner, "<script");
            scan_tag(scanner, end);
            Scanner ahead = *scanner;
            while (is_script && ahead.at < end && !is_at(&ahead, "</script"))
                ahead.at++;
            if (!first_script && ahead.at > scanner->at)
                first_script = scanner->at + (scanner->text[scanner->at] == '\n');
            scan_script(scanner, ahead.at);
        }
    }
    return first_script;
}

bool name_is_html(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && (!g_ascii_strcasecmp(dot, ".html") || !g_ascii_strcasecmp(dot, ".htm"));
}

Listing *listing_new(const char *name, const char *text) {
    Listing *listing = g_new0(Listing, 1);
    listing->text = text;
    listing->starts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    listing->tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    uint32_t size = (uint32_t)strlen(text);
    Scanner scanner = {listing, text, 0};
    uint32_t first_script = 0;
    if (name_is_html(name))
        first_script = scan_html(&scanner, size);
    else
        scan_script(&scanner, size);

    uint32_t start = 0;
    for (; start <= size; start += (uint32_t)strcspn(text + start, "\n") + 1) {
        g_array_append_val(listing->starts, start);
        listing->first_script_line += start <= first_script;
    }
    g_array_append_val(listing->starts, start);
    return listing;
}

void listing_free(Listing *listing) {
    if (!listing)
        return;
    g_array_unref(listing->starts);
    g_array_unref(listing->tokens);
    g_free(listing);
}

size_t listing_token_after(const Listing *listing, uint32_t byte) {
    size_t low = 0;
    size_t high = listing->tokens->len;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (g_array_index(listing->tokens, Token, middle).end <= byte)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The scanner is only good enough for colours: it never fails, and it always moves on. */
#include "app/scene/listing.h"

#include "engine/base/bisect.h"

#include <string.h>

enum { MAX_TEMPLATE_DEPTH = 32 };

typedef struct {
    Listing *listing;
    const char *text;
    uint32_t at;
    bool has_types, has_jsx;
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

static const char keywords[] =
    " async await break case catch class const continue debugger default delete do else export"
    " extends false finally for function if import in instanceof let new null of return static"
    " super switch this throw true try typeof undefined var void while yield ";
/* Any of these may also be a name. The first kind is a keyword before a word. */
static const char type_prefixes[] =
    " abstract as declare enum implements interface is keyof namespace override private protected"
    " public readonly satisfies type ";
static const char type_names[] = " any bigint boolean never number string symbol unknown ";

static bool is_among(const char *list, const char *word, size_t size) {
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

static bool is_type_word(const Scanner *scanner, uint32_t start) {
    const char *word = scanner->text + start, *after = scanner->text + scanner->at;
    size_t size = scanner->at - start;
    bool precedes_word = after[0] == ' ' && (is_word_byte(after[1]) || after[1] == '{');
    return scanner->has_types &&
           ((precedes_word && is_among(type_prefixes, word, size)) ||
            (!strchr(":.(", *after ? *after : ' ') && is_among(type_names, word, size)));
}

/* The start of a JSX tag with its name, or the end of an empty element. */
static bool scan_jsx_mark(Scanner *scanner, bool after_value, uint32_t end) {
    const char *text = scanner->text;
    uint32_t start = scanner->at;
    /* Type arguments follow a name with no space between. */
    bool follows_name = after_value && start > 0 && !g_ascii_isspace(text[start - 1]);
    bool opens = text[start] == '<' && !follows_name &&
                 (g_ascii_isalpha(text[start + 1]) || text[start + 1] == '>');
    if (!scanner->has_jsx || !(opens || is_at(scanner, "</") || is_at(scanner, "/>")))
        return false;
    scanner->at += 1 + is_at(scanner, "</");
    while (scanner->at < end &&
           (is_word_byte(text[scanner->at]) || strchr(".-", text[scanner->at])))
        scanner->at++;
    scanner->at += scanner->at < end && text[scanner->at] == '>';
    add_token(scanner, start, TOKEN_TAG);
    return true;
}

/* In the text of a JSX element. */
static bool is_apostrophe(const Scanner *scanner) {
    uint32_t start = scanner->at;
    while (start > 0 && is_word_byte(scanner->text[start - 1]))
        start--;
    size_t size = scanner->at - start;
    return scanner->has_jsx && size && !is_among(keywords, scanner->text + start, size) &&
           !is_among(" from ", scanner->text + start, size);
}

/* Returns whether the word is a value, after which a slash divides. */
static bool scan_word(Scanner *scanner, uint32_t end) {
    const char *text = scanner->text;
    uint32_t start = scanner->at;
    bool number = g_ascii_isdigit(text[start]);
    bool is_ascii = true;
    while (scanner->at < end &&
           (is_word_byte(text[scanner->at]) || (number && text[scanner->at] == '.')))
        is_ascii &= !(text[scanner->at++] & 0x80);
    bool is_property = start > 1 && text[start - 1] == '.' && text[start - 2] != '.';
    bool keyword = !is_property && (is_among(keywords, text + start, scanner->at - start) ||
                                    is_type_word(scanner, start));
    if (number || keyword)
        add_token(scanner, start, number ? TOKEN_NUMBER : TOKEN_KEYWORD);
    else if (!is_ascii)
        add_token(scanner, start, TOKEN_NAME);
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
        } else if (scan_jsx_mark(scanner, after_value, end)) {
            after_value = false;
        } else if (byte == '"' || (byte == '\'' && !is_apostrophe(scanner)) ||
                   (byte == '/' && !after_value)) {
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

Listing *listing_new(const char *name, const char *text) {
    Listing *listing = g_new0(Listing, 1);
    static _Atomic uint64_t made;
    listing->text = text;
    listing->serial = ++made;
    listing->starts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    listing->tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    uint32_t size = (uint32_t)strlen(text);
    const SourceKind *language = source_kind_of(name);
    Scanner scanner = {listing, text, 0, language && language->has_types,
                       language && language->has_jsx};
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
    size_t at = 0;
    BISECT_WHILE(at, listing->tokens->len, g_array_index(listing->tokens, Token, at).end <= byte);
    return at;
}

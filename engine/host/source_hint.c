#include "engine/host/source_hint.h"

#include "engine/base/source_kind.h"
#include "engine/host/source_text.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* Enough to judge a line by, and a bound on the patterns' work in minified code. */
enum { LONGEST_LINE = 400 };

#define TYPE "(string|number|boolean|void|any|unknown|[A-Z]\\w*)\\b"
static const char typescript[] =
    "^\\s*(export\\s+)?(interface|enum|declare|namespace|type|abstract)\\s+\\w"
    "|^\\s*(private|public|protected|readonly)\\s+\\w"
    "|^\\s*\\w+[?!]?:\\s*" TYPE "(\\[\\])?\\s*[;=]"
    "|\\b(let|const|var)\\s+\\w+\\s*:"
    "|\\(([\\w\\s,.]*,)?\\s*\\w+\\??\\s*:\\s*(" TYPE "|\\(\\) =>)"
    "|\\)\\s*:\\s*" TYPE ".*(\\{|=>)"
    "|\\sas\\s+(const\\b|" TYPE ")"
    "|\\w<" TYPE "(\\[\\])?>\\("
    "|\\)!\\.|\\bimplements\\s|\\bimport\\s+type\\s";

#define WITH_ESBUILD " and needs esbuild (sudo apt install esbuild)."

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, 0, 0);
}

static const char *next_line(const char *line) {
    const char *end = strchr(line, '\n');
    return end ? end + 1 : NULL;
}

/* The number of the first fence up to line `last`, or 0. */
static unsigned find_fence(const char *text, unsigned last) {
    for (unsigned number = 1; text && number <= last; number++, text = next_line(text))
        if (g_str_has_prefix(text + strspn(text, " \t"), "```"))
            return number;
    return 0;
}

static char *copy_line(const char *text, unsigned number) {
    while (text && --number > 0)
        text = next_line(text);
    return text ? g_utf8_make_valid(text, (gssize)MIN(strcspn(text, "\n"), LONGEST_LINE))
                : g_strdup("");
}

char *source_hint(const char *path, const char *text, unsigned line, const char *message) {
    bool is_syntax = line > 0 && strstr(message, "SyntaxError") && !strstr(message, "JSON");
    /* A pair of fences is valid JavaScript: an empty template, which tags the code between. */
    bool called_a_string = strstr(message, "\"\" is not a function") != NULL;
    unsigned fence = is_syntax || called_a_string ? find_fence(text, line) : 0;
    if (fence)
        return g_strdup_printf("Line %u is a Markdown fence (```), not code: remove the fences.",
                               fence);
    if (!is_syntax)
        return NULL;
    g_autofree char *code = copy_line(text, line);
    if (matches("[‘’“”„]", code) && matches("U\\+201[89CDE]|literal|[‘’“”„]", message))
        return g_strdup("This line has curly quotes: JavaScript needs straight ones, ' or \".");
    if (matches("\\b(with|assert)\\s*:?\\s*\\{\\s*type\\s*:", code))
        return g_strdup("Import attributes are not supported: read the file, and use JSON.parse.");
    if (matches("illegal character U\\+(200[B-F]|202[A-E]|206[0-9])", message))
        return g_strdup("This line has an invisible character, as pastes can: type it again.");
    if (strstr(message, "got '<'") && matches("<[!A-Za-z]", code))
        return g_strdup("This looks like HTML or JSX. A page goes in a .html file. JSX goes in a "
                        ".jsx file" WITH_ESBUILD);
    if (!name_needs_translation(path) && matches(typescript, code))
        return g_strdup("This looks like TypeScript, which goes in a .ts file" WITH_ESBUILD);
    if (strstr(message, "\"cjs\" output format"))
        return g_strdup(
            "This file is CommonJS, by its extension or the \"type\" in package.json. To "
            "await outside an async function, name it .mts.");
    /* In a script, `await` between brackets is read as a name, so the message does not name it. */
    if (matches("\\bawait\\s", code) && matches("missing [])}]|for await", message))
        return g_strdup("To await outside an async function, name the file .mjs or use "
                        "<script type=\"module\">.");
    return NULL;
}

const char *source_markup_hint(const char *text, unsigned *line) {
    static const char curly_attribute[] =
        "<\\w++(\\s++[\\w-]++(=(\"[^\"]*+\"|'[^']*+'|\\w++))?)*\\s++[\\w-]++=\\K[‘’“”„]";
    const char *start = text + strspn(text, " \t\n");
    if (g_str_has_prefix(start, "```")) {
        *line = source_line_of(text, start);
        return "This line is a Markdown fence (```), not HTML: remove the fences.";
    }
    g_autoptr(GRegex) pattern = g_regex_new(curly_attribute, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int offset = 0;
    if (!g_regex_match(pattern, text, 0, &match) ||
        !g_match_info_fetch_pos(match, 0, &offset, NULL))
        return NULL;
    *line = source_line_of(text, text + offset);
    return "An attribute on this line has curly quotes: HTML needs straight ones, ' or \".";
}

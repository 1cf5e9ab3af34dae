#include "app/export/handout/sources.h"

#include <string.h>

enum { WHOLE_FILE_LINES = 600, LINES_AROUND = 20, LONGEST_LINE = 2000 };

/* Two runs may number a file differently, so it is known by its name and text. */
typedef struct {
    char *name, *text;
    const char *text_in_trace; /* where it was last seen, to save comparing it */
    Listing *listing;
    bool *is_kept; /* by line */
} Source;

struct Sources {
    GArray *files;
};

static void source_clear(void *data) {
    Source *source = data;
    listing_free(source->listing);
    g_free(source->name);
    g_free(source->text);
    g_free(source->is_kept);
}

Sources *sources_new(void) {
    Sources *sources = g_new(Sources, 1);
    sources->files = g_array_new(FALSE, FALSE, sizeof(Source));
    g_array_set_clear_func(sources->files, source_clear);
    return sources;
}

void sources_free(Sources *sources) {
    if (sources)
        g_array_unref(sources->files);
    g_free(sources);
}

static guint place_of_source(Sources *sources, const TraceSource *found) {
    for (guint i = 0; i < sources->files->len; i++) {
        Source *source = &g_array_index(sources->files, Source, i);
        if (g_str_equal(source->name, found->name) &&
            (source->text_in_trace == found->text || g_str_equal(source->text, found->text))) {
            source->text_in_trace = found->text;
            return i;
        }
    }
    Source source = {g_strdup(found->name), g_strdup(found->text), .text_in_trace = found->text};
    source.listing = listing_new(source.name, source.text);
    source.is_kept = g_new0(bool, listing_line_count(source.listing) + 1);
    g_array_append_val(sources->files, source);
    return sources->files->len - 1;
}

void sources_put_site(Sources *sources, Trace *trace, Site site, uint32_t *file, json_t *state) {
    bool is_known = site.line && trace_source(trace, site.file);
    if (is_known)
        *file = site.file;
    else if (!*file)
        *file = trace_home_file(trace);
    const TraceSource *found = trace_source(trace, *file);
    if (!found)
        return;
    guint place = place_of_source(sources, found);
    Source *source = &g_array_index(sources->files, Source, place);
    uint32_t count = listing_line_count(source->listing);
    uint32_t line = MIN(is_known ? site.line : source->listing->first_script_line, count);
    for (uint32_t near = MAX(line, LINES_AROUND + 1) - LINES_AROUND;
         near <= MIN(line + LINES_AROUND, count); near++)
        source->is_kept[near] = true;
    json_object_set_new(state, "file", json_integer(place));
    put_number(state, "line", is_known ? site.line : 0);
}

static void add_piece(json_t *line, const char *text, uint32_t start, uint32_t end,
                      const char *tone) {
    if (start >= end)
        return;
    g_autofree char *piece = g_strndup(text + start, end - start);
    json_array_append_new(line,
                          tone ? json_pack("[so]", tone, json_text(piece)) : json_text(piece));
}

/* Its number, and then its pieces. */
static json_t *line_to_json(const Listing *listing, uint32_t number) {
    static const char *const tones[] = {
        [TOKEN_KEYWORD] = "keyword", [TOKEN_STRING] = "string", [TOKEN_NUMBER] = "number",
        [TOKEN_COMMENT] = "comment", [TOKEN_TAG] = "tag",       [TOKEN_NAME] = "text"};
    uint32_t at = listing_line_start(listing, number), size = listing_line_size(listing, number);
    uint32_t end = at + MIN(size, LONGEST_LINE);
    while (end > at && (listing->text[end] & 0xC0) == 0x80)
        end--;
    json_t *line = json_pack("[I]", (json_int_t)number);
    for (size_t i = listing_token_after(listing, at); i < listing->tokens->len; i++) {
        const Token *token = &g_array_index(listing->tokens, Token, i);
        if (token->start >= end)
            break;
        add_piece(line, listing->text, at, token->start, NULL);
        add_piece(line, listing->text, MAX(at, token->start), MIN(token->end, end),
                  tones[token->kind]);
        at = MIN(token->end, end);
    }
    add_piece(line, listing->text, at, end, NULL);
    if (size > LONGEST_LINE)
        json_array_append_new(line, json_string("…"));
    return line;
}

json_t *sources_to_json(const Sources *sources) {
    json_t *files = json_array();
    for (guint i = 0; i < sources->files->len; i++) {
        const Source *source = &g_array_index(sources->files, Source, i);
        uint32_t count = listing_line_count(source->listing);
        count -= count > 1 && listing_line_size(source->listing, count) == 0;
        json_t *lines = json_array();
        for (uint32_t line = 1; line <= count; line++)
            if (count <= WHOLE_FILE_LINES || source->is_kept[line])
                json_array_append_new(lines, line_to_json(source->listing, line));
        json_array_append_new(files, json_pack("{so sI sI so}", "name", json_text(source->name),
                                               "length", (json_int_t)count, "start",
                                               (json_int_t)source->listing->first_script_line,
                                               "lines", lines));
    }
    return files;
}

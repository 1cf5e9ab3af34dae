#include "app/export/reader.h"

/* New wording goes at the pace of subtitles. Known wording is only recognised. */
enum { NEW_CHARACTERS_PER_SECOND = 20, KNOWN_CHARACTERS_PER_SECOND = 80 };
#define SHORTEST_READING (1200 * MILLISECOND)
/* The program's own text is in view beside the sentence, so it counts as one short word. */
#define CODE_WORD "code"

struct Reader {
    GHashTable *pairs; /* each word that was read, after the one before it */
};

Reader *reader_new(void) {
    Reader *reader = g_new(Reader, 1);
    reader->pairs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return reader;
}

void reader_free(Reader *reader) {
    if (!reader)
        return;
    g_hash_table_unref(reader->pairs);
    g_free(reader);
}

/* The sentence without what differs from one use to the next: code and numbers. */
static char *wording_of(const Sentence *sentence) {
    GString *wording = g_string_new(NULL);
    uint32_t at = 0;
    for (const SentenceSpan *span = sentence->spans; span < sentence->spans + sentence->span_count;
         span++) {
        if (span->term != TERM_NONE || span->start < at)
            continue;
        g_string_append_len(wording, sentence->text + at, span->start - at);
        g_string_append(wording, CODE_WORD);
        at = span->end;
    }
    g_string_append(wording, sentence->text + at);
    return g_strdelimit(g_string_free(wording, FALSE), "123456789", '0');
}

Nanos reader_read(Reader *reader, const Sentence *sentence) {
    g_autofree char *wording = wording_of(sentence);
    g_auto(GStrv) words = g_strsplit(wording, " ", -1);
    Nanos time = 0;
    for (size_t i = 0; words[i]; i++) {
        bool is_new = g_hash_table_add(reader->pairs,
                                       g_strconcat(i ? words[i - 1] : "", " ", words[i], NULL));
        time += (g_utf8_strlen(words[i], -1) + 1) * SECOND /
                (is_new ? NEW_CHARACTERS_PER_SECOND : KNOWN_CHARACTERS_PER_SECOND);
    }
    return MAX(time, SHORTEST_READING);
}

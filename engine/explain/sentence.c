/* Turns facts into words. All the English of a step is in templates.def and nouns.def. */
#include "engine/explain/sentence.h"

#include "engine/base/language.h"
#include "engine/explain/facts.h"

#include <string.h>

enum { SINGULAR, PLURAL, EXACTLY_ONE, FORMS };

static const char *const templates[FACT_COUNT][FORMS] = {
#define FACT(kind, ...) [FACT_##kind] = {__VA_ARGS__},
#include "engine/explain/templates.def"
#undef FACT
};

static const char *const nouns[NOUN_COUNT] = {
    [NOUN_NONE] = "",
#define NOUN(kind, template) [NOUN_##kind] = (template),
#include "engine/explain/nouns.def"
#undef NOUN
};

/* The labels of job_kinds that are English, and not the name of an API. */
G_GNUC_UNUSED static const char *const callback_kinds[] = {
    /* Translators: these are the {word} of "the {word} callback". */
    NC_("kind of callback", "script"),
    NC_("kind of callback", "timer"),
    NC_("kind of callback", "interval"),
    NC_("kind of callback", "message"),
    NC_("kind of callback", "input"),
    NC_("kind of callback", "idle"),
    NC_("kind of callback", "network"),
    NC_("kind of callback", "accept"),
    NC_("kind of callback", "connect"),
    NC_("kind of callback", "read"),
    NC_("kind of callback", "write"),
    NC_("kind of callback", "pending"),
    NC_("kind of callback", "event"),
    NC_("kind of callback", "reload"),
    NC_("kind of callback", "close"),
    NC_("kind of callback", "task"),
    NC_("kind of callback", "follow"),
    NC_("kind of callback", "microtask"),
    NC_("kind of callback", "observer"),
    NC_("kind of callback", "microtasks"),
    NC_("kind of callback", "render"),
    NC_("kind of callback", "resize"),
    NC_("kind of callback", "scroll"),
    NC_("kind of callback", "media queries"),
    NC_("kind of callback", "animations"),
    NC_("kind of callback", "layout"),
    NC_("kind of callback", "resize loop error"),
    NC_("kind of callback", "intersections"),
    NC_("kind of callback", "paint"),
    NC_("kind of callback", "listener"),
    NC_("kind of callback", "dialog"),
};

static const char *const term_names[TERM_COUNT] = {
    [TERM_NONE] = "",
    [TERM_CALL_STACK] = "stack",
    [TERM_CALLBACK] = "callback",
    [TERM_EVENT_LOOP] = "loop",
    [TERM_TASK] = "task",
    [TERM_MICROTASK] = "microtask",
    [TERM_TICK] = "tick",
    [TERM_TIMER] = "timer",
    [TERM_ANIMATION_FRAME] = "animation-frame",
    [TERM_PAINT] = "paint",
    [TERM_LAYOUT] = "layout",
    [TERM_FRAME_EVENTS] = "frame-events",
    [TERM_OBSERVERS] = "observers",
    [TERM_PROMISE] = "promise",
    [TERM_PENDING] = "pending",
    [TERM_FULFILLED] = "fulfilled",
    [TERM_REJECTED] = "rejected",
    [TERM_AWAIT] = "await",
    [TERM_GENERATOR] = "generator",
    [TERM_CAPTURED] = "captured",
    [TERM_PHASE] = "phase",
};

typedef enum { PART_NOUN, PART_WORD, PART_CODE, PART_LINE, PART_NUMBER, PART_DURATION } PartType;

#define PART(member, type)                                                                         \
    { #member, type, offsetof(Fact, member) }
static const struct {
    const char *name;
    PartType type;
    size_t offset;
} parts[] = {
    PART(who, PART_NOUN),          PART(job, PART_NOUN),     PART(call, PART_NOUN),
    PART(promise, PART_NOUN),      PART(other, PART_NOUN),   PART(another, PART_NOUN),
    PART(queue, PART_NOUN),        PART(name, PART_CODE),    PART(word, PART_WORD),
    PART(value, PART_CODE),        PART(text, PART_CODE),    PART(line, PART_LINE),
    PART(count, PART_NUMBER),      PART(total, PART_NUMBER), PART(more, PART_NUMBER),
    PART(duration, PART_DURATION),
};

typedef struct {
    const Trace *trace;
    GString *text;
    Sentence sentence;
    bool is_rtl;
} Writer;

static void add_span(Writer *writer, size_t start, Term term) {
    Sentence *sentence = &writer->sentence;
    if (sentence->span_count < SENTENCE_SPANS && writer->text->len > start)
        sentence->spans[sentence->span_count++] =
            (SentenceSpan){(uint32_t)start, (uint32_t)writer->text->len, term};
}

static void write_isolate(Writer *writer, const char *mark) {
    g_string_append(writer->text, writer->is_rtl ? mark : "");
}

/* On one line, and cut if it is long. Code runs left to right, and quoted text as it begins. */
static void write_users_text(Writer *writer, const char *text) {
    write_isolate(writer, g_str_has_suffix(writer->text->str, "«") ? ISOLATE_START : ISOLATE_LTR);
    size_t start = writer->text->len;
    g_autofree char *head = g_strndup(text ? text : "", (size_t)(QUOTED_CHARACTERS + 1) * 4);
    g_autofree char *valid = g_utf8_make_valid(head, -1);
    const char *next = valid;
    for (int count = 0; *next && count < QUOTED_CHARACTERS;
         count++, next = g_utf8_next_char(next)) {
        gunichar c = g_utf8_get_char(next);
        if (writer->is_rtl && overrides_direction(c)) /* It could end the isolate early. */
            g_string_append_printf(writer->text, "\\u%04x", c);
        else
            g_string_append_unichar(writer->text, g_unichar_iscntrl(c) ? ' ' : c);
    }
    g_string_append(writer->text, *next ? "…" : "");
    add_span(writer, start, TERM_NONE);
    write_isolate(writer, ISOLATE_END);
}

static void write_whole(Writer *writer, const char *words) {
    write_isolate(writer, ISOLATE_START);
    g_string_append(writer->text, words);
    write_isolate(writer, ISOLATE_END);
}

/* A translated noun may have other cases: "подія {name}|acc=подію {name}". The first stands for any
   that it lacks. `ending` is what follows a part's name: ":acc}", or just "}". */
static char *noun_in_case(NounKind kind, const char *ending) {
    const char *forms = C_("noun", nouns[kind]);
    g_autofree char *key =
        *ending == ':' ? g_strdup_printf("|%.*s=", (int)strcspn(ending + 1, "}"), ending + 1)
                       : NULL;
    const char *found = key ? strstr(forms, key) : NULL;
    const char *form = found ? found + strlen(key) : forms;
    return g_strndup(form, strcspn(form, "|"));
}

static bool is_named(const char *name, const char *start, const char *end) {
    return strncmp(name, start, (size_t)(end - start)) == 0 && name[end - start] == '\0';
}

/* Returns what follows "[words](term)". */
static const char *write_term(Writer *writer, const char *markup) {
    const char *middle = strchr(markup, ']');
    const char *end = strchr(middle, ')');
    size_t start = writer->text->len;
    g_string_append_len(writer->text, markup + 1, middle - markup - 1);
    Term term = TERM_COUNT - 1;
    while (term > TERM_NONE && !is_named(term_names[term], middle + 2, end))
        term--;
    g_assert(term != TERM_NONE);
    add_span(writer, start, term);
    return end + 1;
}

// NOLINTBEGIN(misc-no-recursion): a sentence holds nouns, and a noun a line
static void write_template(Writer *writer, const char *template, const Fact *fact);

static void write_line(Writer *writer, Site site) {
    const TraceSource *source = site.file != 1 ? trace_source(writer->trace, site.file) : NULL;
    if (source)
        write_template(writer, C_("noun", nouns[NOUN_LINE_OF_FILE]),
                       &(Fact){.count = site.line, .name = source->name});
    else
        g_string_append_printf(writer->text, "%u", site.line);
}

static void write_noun(Writer *writer, const Noun *noun, const char *ending) {
    g_autofree char *template = noun_in_case(noun->kind, ending);
    /* Node's phases keep their names. */
    const char *word =
        noun->kind == NOUN_PHASE_QUEUE ? noun->word : C_("kind of callback", noun->word);
    write_template(writer, template, &(Fact){.name = noun->name, .word = word, .line = noun->site});
}

static void write_part(Writer *writer, PartType type, const void *part, const char *ending) {
    switch (type) {
    case PART_NOUN:
        write_noun(writer, part, ending);
        break;
    case PART_WORD:
        write_whole(writer, *(const char *const *)part);
        break;
    case PART_CODE:
        write_users_text(writer, *(const char *const *)part);
        break;
    case PART_LINE:
        write_line(writer, *(const Site *)part);
        break;
    case PART_NUMBER:
        g_string_append(writer->text, number_words(*(const int64_t *)part).text);
        break;
    case PART_DURATION:
        write_whole(writer, duration_words(*(const Nanos *)part).text);
        break;
    }
}

static void write_template(Writer *writer, const char *template, const Fact *fact) {
    for (const char *at = template; *at;) {
        if (*at == '[') {
            at = write_term(writer, at);
        } else if (*at == '{') {
            const char *end = strpbrk(at, ":}");
            size_t part = 0;
            while (part < G_N_ELEMENTS(parts) && !is_named(parts[part].name, at + 1, end))
                part++;
            g_assert(part < G_N_ELEMENTS(parts));
            write_part(writer, parts[part].type, (const char *)fact + parts[part].offset, end);
            at = strchr(end, '}') + 1;
        } else {
            g_string_append_c(writer->text, *at++);
        }
    }
}
// NOLINTEND(misc-no-recursion)

static const char *template_of(const Fact *fact) {
    const char *const *forms = templates[fact->kind];
    if (fact->count == 1 && forms[EXACTLY_ONE])
        return _(forms[EXACTLY_ONE]);
    return forms[PLURAL] ? P_(forms[SINGULAR], forms[PLURAL], fact->count) : _(forms[SINGULAR]);
}

/* Spans count bytes, so a letter whose capital is longer or shorter stays as it is. */
static void capitalise(char *letter) {
    char capital[6];
    int length = g_unichar_to_utf8(g_unichar_totitle(g_utf8_get_char(letter)), capital);
    if (length == g_utf8_next_char(letter) - letter)
        memcpy(letter, capital, (size_t)length);
}

static void write_fact(Writer *writer, const Fact *fact) {
    const char *template = template_of(fact);
    g_string_append(writer->text, writer->text->len ? " " : "");
    size_t start = writer->text->len;
    size_t first_span = writer->sentence.span_count;
    write_template(writer, template, fact);
    /* A noun may begin a sentence, but the program's own names keep their case. */
    const SentenceSpan *span = &writer->sentence.spans[first_span];
    bool starts_with_name =
        writer->sentence.span_count > first_span && span->start == start && span->term == TERM_NONE;
    if (*template == '{' && !starts_with_name)
        capitalise(writer->text->str + start);
}

Sentence steps_sentence(const Steps *steps, size_t index) {
    Effects effects = effects_read(steps, steps_get(steps, index));
    steps_moment(steps, index, steps->scratch);
    g_autoptr(StepValues) values = step_values_new(steps, index, steps->scratch);
    Facts facts = facts_of_step(values, &effects, steps_is_dropped(steps, index));
    Writer writer = {steps->trace, .text = g_string_new(NULL), .is_rtl = language_is_rtl()};
    for (size_t i = 0; i < facts.count; i++)
        write_fact(&writer, &facts.list[i]);
    g_ptr_array_unref(effects.records);
    writer.sentence.text = g_string_free(writer.text, FALSE);
    return writer.sentence;
}

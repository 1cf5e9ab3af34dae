#include "app/export/handout/parts.h"

#include "app/views/panels/panels.h"
#include "engine/base/language.h"

#include <string.h>

enum { LONGEST_CONSOLE_LINE = 4000, QUOTED_CHARACTERS = 30 };

#define TONE(name)                                                                                 \
    { #name, offsetof(Theme, name) }
/* Of two that are alike in the dark theme, the first is used. */
static const struct {
    const char *name;
    size_t offset;
} TONES[] = {TONE(ground),  TONE(card),       TONE(raised),    TONE(line),    TONE(text),
             TONE(muted),   TONE(faint),      TONE(on_accent), TONE(task),    TONE(microtask),
             TONE(tick),    TONE(frame),      TONE(good),      TONE(paint),   TONE(input),
             TONE(worker),  TONE(compositor), TONE(warning),   TONE(bad),     TONE(focus),
             TONE(keyword), TONE(string),     TONE(number),    TONE(comment), TONE(tag)};

const char *tone_of(Color color) {
    for (size_t i = 0; i < G_N_ELEMENTS(TONES); i++)
        if (G_STRUCT_MEMBER(Color, theme_get(false), TONES[i].offset) == color)
            return TONES[i].name;
    return "text";
}

void append_tones(GString *css, const Theme *theme) {
    for (size_t i = 0; i < G_N_ELEMENTS(TONES); i++)
        g_string_append_printf(css, "--%s:#%06x;", TONES[i].name,
                               G_STRUCT_MEMBER(Color, theme, TONES[i].offset) >> 8);
}

void put_text(json_t *json, const char *key, const char *text) {
    if (text && *text)
        json_object_set_new(json, key, json_text(text));
}

void put_number(json_t *json, const char *key, uint64_t number) {
    if (number)
        json_object_set_new(json, key, json_integer((json_int_t)number));
}

void put_flag(json_t *json, const char *key, bool is_set) {
    if (is_set)
        json_object_set_new(json, key, json_true());
}

static json_t *line_to_json(const Trace *trace, const ConsoleLine *line) {
    size_t size = strnlen(line->text, LONGEST_CONSOLE_LINE);
    bool is_cut = line->text[size] != '\0';
    while (size && (line->text[size] & 0xC0) == 0x80)
        size--;
    if (line->level == CONSOLE_RAW && size && line->text[size - 1] == '\n')
        size--;
    g_autofree char *text = g_strdup_printf("%.*s%s", (int)size, line->text, is_cut ? "…" : "");
    g_autofree char *site = line->is_problem ? trace_site_text(trace, line->site) : NULL;
    json_t *json = json_pack("{so sI}", "text", json_text(text), "id", (json_int_t)line->record);
    put_text(json, "site", site);
    if (line->level == CONSOLE_ERROR || line->level == CONSOLE_WARN)
        put_text(json, "tone", line->level == CONSOLE_ERROR ? "bad" : "warning");
    return json;
}

static void add_omission(json_t *lines, int64_t count) {
    if (count <= 0)
        return;
    g_autofree char *words = language_format(
        P_("… %s line is left out", "… %s lines are left out", count), number_words(count).text);
    json_array_append_new(lines, json_pack("{so}", "remark", json_text(words)));
}

void put_console(json_t *state, Ui *ui) {
    const Moment *moment = &ui->moments[0];
    json_t *lines = json_array();
    int64_t older = moment->console_total;
    for (size_t i = 0; i < moment->console_count; i++)
        older -= 1 + moment->console[i].folded;
    add_omission(lines, moment->console_count == MOMENT_CONSOLE_LINES ? older : 0);
    for (size_t i = 0; i < moment->console_count; i++) {
        add_omission(lines, moment->console[i].folded);
        json_array_append_new(lines, line_to_json(moment->trace, &moment->console[i]));
    }
    json_object_set_new(state, "console", lines);
}

void put_unpainted(json_t *state, Ui *ui) {
    const UnpaintedText *text = noticeably_unpainted(ui, 0);
    if (!text)
        return;
    g_autofree char *words = language_format(C_("export", "DOM says %s · screen shows %s"),
                                             quoted_words(ui, text->dom, QUOTED_CHARACTERS),
                                             quoted_words(ui, text->screen, QUOTED_CHARACTERS));
    put_text(state, "unpainted", words);
}

/* The language of the words that loopscope shows. docs/development.md says how to mark a string.
   The catalogues are built into the program, and the process's locale is neither needed nor
   changed. So numbers, dates and a page's Intl are the same in every language. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The translation, or the English if there is none. It lasts as long as the program. */
#define _(text) language_text(NULL, text)
/* The context tells apart two uses of the same English. */
#define C_(context, text) language_text(context, text)
/* The form that goes with the count. */
#define P_(one, many, count) language_plural(one, many, count)

/* These only mark a table's strings, which go through _, C_ or P_ where they are shown. */
#define N_(text) text
#define NC_(context, text) text
#define NP_(one, many) one, many

const char *language_text(const char *context, const char *text) __attribute__((format_arg(2)));
const char *language_plural(const char *one, const char *many, int64_t count)
    __attribute__((format_arg(1), format_arg(2)));

/* It is "en" until this is called. False, with no change, if no language has this code. Any thread
   may translate meanwhile. */
bool language_choose(const char *code);
const char *language_code(void);
bool language_is_rtl(void);

/* Languages are numbered from 0, which is English. */
int language_count(void);
const char *language_code_at(int index);
/* What the language calls itself. */
const char *language_name_at(int index);
/* -1 if there is none. A region or a character set, as in "uk_UA.UTF-8", does not count. */
int language_index(const char *code);
/* The first that LANGUAGE, LC_ALL, LC_MESSAGES or LANG asks for and that there is; or "en". */
const char *language_of_environment(void);

/* Text between these keeps its own direction, and does not disturb the sentence around it. */
#define ISOLATE_START "\u2068"
#define ISOLATE_LTR "\u2066"
#define ISOLATE_RTL "\u2067"
#define ISOLATE_END "\u2069"

/* These reorder the rest of the line, whoever wrote it. Marks such as U+200F do not. */
static inline bool overrides_direction(uint32_t c) {
    return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

/* As g_strdup_printf. In a right-to-left language, what each %s puts in is isolated. */
char *language_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The format that language_format would use. The caller frees it. */
char *language_isolating_format(const char *format);

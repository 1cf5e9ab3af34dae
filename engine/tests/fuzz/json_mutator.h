/* The mutator of the targets that read JSON. A target includes it once. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

static inline size_t pick(GRand *random, size_t count) {
    return (size_t)g_rand_int_range(random, 0, (gint32)count);
}

static inline void replace_a_number(GString *text, GRand *random) {
    static const char *const numbers[] = {
        "0", "1", "2", "255", "16666667", "90000000", "4294967295", "-1", "9223372036854775807"};
    size_t at = pick(random, text->len);
    while (at < text->len && !(text->str[at] == ':' && g_ascii_isdigit(text->str[at + 1])))
        at++;
    if (at++ == text->len)
        return;
    g_string_erase(text, (gssize)at, (gssize)strspn(text->str + at, "0123456789."));
    g_string_insert(text, (gssize)at, numbers[pick(random, G_N_ELEMENTS(numbers))]);
}

/* A record or an event is a line. */
static inline void copy_or_drop_a_line(GString *text, GRand *random) {
    const char *from = strchr(text->str + pick(random, text->len), '\n');
    const char *to = strchr(text->str + pick(random, text->len), '\n');
    if (!from || !to)
        return;
    gssize length = 1 + (gssize)strcspn(from + 1, "\n");
    if (g_rand_boolean(random))
        g_string_insert_len(text, to - text->str, from, length);
    else
        g_string_erase(text, from - text->str, length);
}

/* Most changes to bytes only break the JSON, and never reach what reads a trace. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    if (size == 0 || seed % 4 == 0)
        return LLVMFuzzerMutate(data, size, max_size);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    if (seed % 4 == 1)
        replace_a_number(text, random);
    else
        copy_or_drop_a_line(text, random);
    size = MIN(text->len, max_size);
    memcpy(data, text->str, size);
    return size;
}

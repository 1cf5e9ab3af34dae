#include "engine/explain/value_text.h"

#include <string.h>

/* In bytes. Past this an object's further items are only hinted at. */
enum { LONGEST_TEXT = 1000 };

typedef struct {
    const char *key, *separator, *value;
} Item;

typedef struct {
    const ValueReader *reader;
    GString *text;
    uint64_t path[VALUE_DEPTH]; /* the objects that are being written, outermost first */
    unsigned cycles[VALUE_DEPTH], cycle_count; /* the number of each, if it holds itself */
    bool is_changed;
} Writer;

static const char *next_string(const char *string) {
    return string + strlen(string) + 1;
}

static const char *first_item(const Stored *object) {
    const char *end = object->data + stored_record(object)->size;
    const char *closing = next_string(object->data);
    return closing < end ? next_string(closing) : end;
}

static bool take_item(const Stored *object, const char **at, Item *item) {
    const char *end = object->data + stored_record(object)->size;
    const char **strings[] = {&item->key, &item->separator, &item->value};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++) {
        if (*at >= end)
            return false;
        *strings[i] = *at;
        *at = next_string(*at);
    }
    return true;
}

/* 0 for any other value. `summary` is the text that stands for it. */
static uint64_t object_in(const char *encoded, const char **summary) {
    *summary = encoded + (*encoded == '#');
    uint64_t id = *encoded == '#' ? take_id(summary) : 0;
    *summary += id && **summary == ' ';
    return id;
}

static const Stored *find_object(const ValueReader *reader, uint64_t id) {
    const Stored *object = history_at(reader->history, TOPIC_OBJECT, id, reader->point);
    return object && *object->data ? object : NULL;
}

static bool write_cycle(Writer *writer, uint64_t id, unsigned depth) {
    for (unsigned i = 0; id && i < depth; i++) {
        if (writer->path[i] != id)
            continue;
        writer->cycles[i] = writer->cycles[i] ? writer->cycles[i] : ++writer->cycle_count;
        g_string_append_printf(writer->text, "[Circular *%u]", writer->cycles[i]);
        return true;
    }
    return false;
}

// NOLINTNEXTLINE(misc-no-recursion): VALUE_DEPTH levels at most
static void write_value(Writer *writer, const char *encoded, unsigned depth, unsigned levels) {
    GString *text = writer->text;
    const char *summary = NULL;
    uint64_t id = object_in(encoded, &summary);
    const Stored *object = depth < levels ? find_object(writer->reader, id) : NULL;
    if (write_cycle(writer, id, depth))
        return;
    if (!object) {
        g_string_append(text, summary);
        return;
    }
    writer->is_changed |=
        object->index >= writer->reader->since && stored_record(object)->flags & VALUE_CHANGED;
    writer->path[depth] = id;
    writer->cycles[depth] = 0;
    size_t start = text->len;
    g_string_append(text, object->data);
    size_t count = 0;
    Item item;
    for (const char *at = first_item(object); take_item(object, &at, &item);) {
        g_string_append(text, count++ ? ", " : " ");
        if (text->len > LONGEST_TEXT) {
            g_string_append(text, "...");
            break;
        }
        if (*item.separator)
            write_value(writer, item.key, depth + 1, levels);
        g_string_append(text, item.separator);
        write_value(writer, item.value, depth + 1, levels);
    }
    g_string_append(text, count ? " " : "");
    g_string_append(text, stored_string(object, 1));
    if (writer->cycles[depth]) {
        g_autofree char *label = g_strdup_printf("<ref *%u> ", writer->cycles[depth]);
        g_string_insert(text, (gssize)start, label);
    }
}

static bool has_parts(const Stored *object) {
    const char *at = object ? first_item(object) : NULL;
    return object && take_item(object, &at, &(Item){0});
}

Value value_read(const ValueReader *reader, const char *encoded, unsigned level, bool *is_changed) {
    if (*encoded != '#')
        return (Value){*encoded ? encoded : NULL, 0, level};
    g_autoptr(GString) text = g_string_new(NULL);
    Writer writer = {reader, .text = text};
    write_value(&writer, encoded, 0, VALUE_DEPTH - MIN(level, VALUE_DEPTH));
    if (is_changed)
        *is_changed |= writer.is_changed;
    uint64_t id = object_in(encoded, &encoded);
    return (Value){g_string_chunk_insert(reader->strings, text->str),
                   level < VALUE_DEPTH && has_parts(find_object(reader, id)) ? id : 0, level};
}

GArray *value_parts(const ValueReader *reader, Value value) {
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(ValuePart));
    const Stored *object = find_object(reader, value.object);
    Item item;
    for (const char *at = object ? first_item(object) : NULL;
         object && take_item(object, &at, &item);) {
        const char *key = value_read(reader, item.key, value.level + 1, NULL).text;
        ValuePart part = {key ? key : "", value_read(reader, item.value, value.level + 1, NULL)};
        g_array_append_val(parts, part);
    }
    return parts;
}

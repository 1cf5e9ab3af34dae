/* Maps a struct to a JSON object and back with one table, so that the two cannot drift apart. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

G_BEGIN_DECLS

typedef enum {
    FIELD_NUMBER, /* an integer of any size; null is NEVER */
    FIELD_NAME,   /* an enumeration */
    FIELD_FLAG,   /* the bits `mask` of a byte */
    FIELD_FLOATS, /* one float, or a struct of them as an array */
    FIELD_COLOR,  /* "#rrggbbaa" */
    FIELD_CHARS,  /* a char array */
} JsonFieldType;

/* A table ends with a row whose key is NULL. */
typedef struct {
    const char *key;
    JsonFieldType type;
    size_t offset, size;
    const void *names; /* an array of names, or of rows that start with one */
    size_t name_count, name_stride;
    unsigned mask;
    int64_t least, most; /* for fields_check, unless `most` is 0 */
    bool may_be_never;
} JsonField;

#define MEMBER(Struct, member)                                                                     \
    .offset = offsetof(Struct, member), .size = sizeof(((Struct *)NULL)->member)
#define NAMED_BY(list)                                                                             \
    .names = (list), .name_count = G_N_ELEMENTS(list), .name_stride = sizeof *(list)

/* Leaves out what is zero, apart from names. Returns `object`. */
json_t *json_put_fields(json_t *object, const JsonField *fields, const void *from);
/* Leaves alone what the object lacks. Returns the key of a value that is wrong, or NULL. */
const char *json_get_fields(const json_t *object, const JsonField *fields, void *to);
/* Clamps the numbers that have limits. Returns whether each enumeration has a name. */
bool fields_check(const JsonField *fields, void *in);
/* The value that has this name, or -1. `name` may be NULL. */
int field_find_name(const JsonField *field, const char *name);

/* Bytes that are not UTF-8 become U+FFFD. */
json_t *json_text(const char *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

G_END_DECLS

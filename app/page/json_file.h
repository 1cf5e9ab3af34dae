/* JSON that a person wrote. It knows the line of each value, so that a mistake can be named. */
#pragma once

#include "engine/base/json_fields.h"

typedef struct {
    const char *name; /* borrowed, for errors */
    json_t *root;
    GArray *lines; /* of each value or its key, in the order of the text */
} JsonFile;

/* NULL, with an error that begins "NAME:LINE: ", if the text is not JSON. */
JsonFile *json_file_parse(const char *name, const char *text, GError **error);
void json_file_free(JsonFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonFile, json_file_free)

/* The line of an object's key, or of the object if it has no such key. */
unsigned json_key_line(const JsonFile *file, json_t *object, const char *key);
unsigned json_item_line(const JsonFile *file, json_t *list, size_t index);

/* Sets an error that begins "NAME:LINE: ", and returns false. */
bool json_mistake(const char *name, unsigned line, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

typedef enum { HOLDS_TEXT, HOLDS_NUMBER, HOLDS_INT, HOLDS_FLAG, HOLDS_LIST, HOLDS_ANY } JsonHolds;

/* A table ends with a row whose name is NULL. */
typedef struct {
    const char *name;
    JsonHolds holds;
    bool is_required;
} JsonKey;

/* Whether an item of a list is an object with these keys and no other. With no list, the root. */
bool json_check_keys(const JsonFile *file, json_t *list, size_t index, const JsonKey *keys,
                     GError **error);

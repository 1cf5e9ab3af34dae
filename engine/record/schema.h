/* The one table of records. Saving, loading, checking and eviction all go by it. */
#pragma once

#include "engine/base/json_fields.h"
#include "engine/record/record.h"

G_BEGIN_DECLS

/* 36 years. Sums and differences of times up to this cannot overflow. */
#define TIME_LIMIT ((Nanos)1 << 60)

typedef enum {
    DATA_STRINGS, /* those that the row names, if any */
    DATA_MESSAGE, /* the same, and cut if they are very long */
    DATA_ITEMS,   /* the same, and any number of strings after them */
    DATA_STACK,   /* packed */
    DATA_INPUT,   /* an InputEvent */
    DATA_PICTURE, /* a display list, or none */
} DataKind;

typedef struct {
    const char *name;       /* in saved traces, for ever */
    JsonField fields[10];   /* beside record_common_fields */
    const char *strings[4]; /* the keys of its data */
    DataKind data;
    /* It stays when the oldest records go. Others do only while the state points at them. */
    bool is_retained;
} RecordRow;

extern const RecordRow record_rows[RECORD_TYPE_COUNT];
extern const JsonField record_common_fields[];

/* Brings the record's numbers within their limits. False if it is not one that a page could write,
   so that its readers can rely on its enumerations. */
bool record_check(Record *record);

/* The value of `kind` that a record of this type is saved with `name` for. Embedded JavaScript says
   kinds by these names, so a wrong one is a bug, and ends the process. */
unsigned record_kind_named(RecordType type, const char *name);

G_END_DECLS

/* Every option. Parsing, --help, the manual page and completion all come from this table. */
#pragma once

#include "app/cli/commands.h"

/* What an option's value is, and so the type of its field in Options. */
typedef enum {
    VALUE_NONE,         /* bool */
    VALUE_CHOICE,       /* int: the word's place in `value`, such as "real|virtual" */
    VALUE_INTEGER,      /* int */
    VALUE_NUMBER,       /* double */
    VALUE_MILLISECONDS, /* Nanos */
    VALUE_OUTPUT_FILE,  /* const char * */
    VALUE_INPUT_FILE,   /* const char * */
    VALUE_FOLDER,       /* const char *: one that exists */
    VALUE_TEXT,         /* const char *: in UTF-8 */
    VALUE_PANELS,       /* PanelSet */
    VALUE_SIZE,         /* PixelSize */
    VALUE_CLICK,        /* GArray * of ScriptedInput */
    VALUE_REQUEST,      /* the same */
    VALUE_TYPING,       /* the same */
    VALUE_KEY,          /* the same */
    VALUE_SCROLL,       /* the same */
    VALUE_CAPTION,      /* GArray * of Caption */
    VALUE_HOSTS,        /* const char *: a list, only ever after "=", and "" without one */
    VALUE_LANGUAGE,     /* const char *: its code. The language is chosen at once */
} ValueKind;

typedef struct {
    const char *name;
    const char *value; /* as help shows it */
    const char *help;
    const char *commands; /* their names, between spaces; NULL is every command */
    ValueKind kind;
    size_t field; /* its offset in Options */
    double min, max;
    const char *short_name;
} OptionRow;

/* Ends with a row whose name is NULL. */
extern const OptionRow option_table[];

bool option_applies(const OptionRow *row, const Command *command);
/* Checks `text` and stores it. Errors name the option and what it accepts. */
bool option_store(const OptionRow *row, const char *text, Options *options, GError **error);

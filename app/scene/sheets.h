/* What a Scene knows of the sheets that open a file and save a lesson. Its strings are interned. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { ENTRY_LESSON, ENTRY_FILE, ENTRY_FOLDER } EntryKind;

typedef struct {
    EntryKind kind;
    char name[];
} FolderEntry;

typedef enum { PLACE_ABOVE, PLACE_HOME, PLACE_LIBRARY, PLACE_COUNT } ChooserPlace;

typedef struct {
    const char *typed;   /* a folder, a slash, and the start of a name */
    GPtrArray *entries;  /* of FolderEntry: those that begin so; never changed */
    const char *problem; /* or NULL */
    unsigned page;
} Chooser;

typedef enum { FORM_TITLE, FORM_SUMMARY, FORM_LOOK_FOR, FORM_FIELDS } FormField;

typedef struct {
    const char *typed[FORM_FIELDS];
    const char *otherwise[FORM_FIELDS]; /* stands if nothing is typed */
    const char *library;
    const char *file_names; /* the first few */
    unsigned file_count;
    const char *problem; /* or NULL */
    bool quiz, whole_folder;
    bool is_copy; /* of a lesson, which needs its whole folder */
} LessonForm;

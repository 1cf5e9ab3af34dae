#include "app/editor/document.h"

#include "app/editor/saving.h"
#include "app/page/installation.h"
#include "engine/base/error.h"
#include "engine/base/language.h"

#include <stdlib.h>
#include <string.h>

static char *checksum_of(const Target *target) {
    return target->on_disk ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, target->text, -1)
                           : NULL;
}

static Draft *draft_for(const Target *target) {
    Draft draft = {.path = g_strdup(target->path),
                   .lesson = lesson_is_bundled(target->lesson) ? g_strdup(target->name) : NULL,
                   .base = checksum_of(target)};
    return g_memdup2(&draft, sizeof draft);
}

/* A bundled lesson is known by its name, so that its drafts outlast a move of the installation. */
static bool is_draft_of(const Draft *draft, const Target *target) {
    if (lesson_is_bundled(target->lesson))
        return g_strcmp0(draft->lesson, target->name) == 0;
    return !draft->lesson && g_str_equal(draft->path, target->path) &&
           target->on_disk == (draft->base != NULL);
}

/* Claims the newest draft of the target: one with this text, or if that is NULL, one in force. */
static Draft *claim_draft(const Target *target, const char *text) {
    g_autoptr(GPtrArray) drafts = drafts_read(NULL);
    for (guint i = 0; i < drafts->len; i++) {
        Draft *draft = g_ptr_array_index(drafts, i);
        if (is_draft_of(draft, target) &&
            (text ? g_str_equal(draft->text, text) : !draft->set_aside) && draft_claim(draft))
            return g_ptr_array_steal_index(drafts, i);
    }
    return NULL;
}

/* The draft may have changed since it was listed, or be open in another window: then it stays as it
   is, and the edits go on in a new one. */
static Draft *take_chosen(const Target *target, const Draft *chosen) {
    Draft *draft = claim_draft(target, chosen->text);
    if (!draft) {
        draft = draft_for(target);
        draft->text = g_strdup(chosen->text);
    }
    return draft;
}

Document *document_open(const Target *target, const Draft *chosen) {
    Document *document = g_new0(Document, 1);
    document->origin = target_copy(target);
    Draft *draft = chosen            ? take_chosen(target, chosen)
                   : target->on_disk ? claim_draft(target, NULL)
                                     : NULL;
    document->buffer = buffer_new(draft ? draft->text : target->text);
    document->draft = draft ? draft : draft_for(target);
    document->kept_version = chosen ? UINT64_MAX : 0;
    if (chosen && !target->on_disk)
        *document->origin->text = '\0';
    if (draft && !document_is_edited(document))
        document->kept_version = UINT64_MAX;
    return document;
}

void document_free(Document *document) {
    if (!document)
        return;
    target_free(document->origin);
    buffer_free(document->buffer);
    draft_free(document->draft);
    g_free(document);
}

static const char *text_of(const Document *document) {
    return buffer_text(document->buffer)->str;
}

bool document_is_edited(const Document *document) {
    return !g_str_equal(text_of(document), document->origin->text);
}

bool document_has_conflict(const Document *document) {
    if (!document_is_edited(document))
        return false;
    g_autofree char *checksum = checksum_of(document->origin);
    return g_strcmp0(checksum, document->draft->base) != 0;
}

static bool is_bundled(const char *path) {
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *lessons = realpath(installation_lessons(), NULL);
    const char *file = real ? real : path;
    return lessons && g_str_has_prefix(file, lessons) && file[strlen(lessons)] == '/';
}

bool document_can_save(const Document *document) {
    return document->origin->on_disk && !is_bundled(document->origin->path);
}

/* The buffer and the file agree, so later edits start from here. */
static void start_afresh(Document *document) {
    draft_delete(document->draft);
    draft_free(document->draft);
    document->draft = draft_for(document->origin);
}

static bool write_text(Draft *draft, const Target *origin, const char *text, GError **error) {
    g_free(draft->text);
    g_free(draft->path);
    draft->text = g_strdup(text);
    draft->path = g_strdup(origin->path);
    draft->host = origin->host;
    return draft_write(draft, error);
}

bool document_keep(Document *document, GError **error) {
    document->draft->set_aside = false;
    if (!document_is_edited(document))
        start_afresh(document);
    else if (!write_text(document->draft, document->origin, text_of(document), error))
        return false;
    document->kept_version = buffer_version(document->buffer);
    return true;
}

void document_rename(Document *document, const char *extension) {
    if (document->origin->on_disk || g_str_has_suffix(document->origin->path, extension))
        return;
    target_set_extension(document->origin, extension);
    document->kept_version = UINT64_MAX;
}

static bool set_aside(const Document *document, const char *text, GError **error) {
    g_autoptr(Draft) draft = claim_draft(document->origin, text);
    if (!draft)
        draft = draft_for(document->origin);
    draft->set_aside = true;
    return write_text(draft, document->origin, text, error);
}

static void take_file_text(Document *document) {
    buffer_set_text(document->buffer, document->origin->text);
    document_keep(document, NULL);
}

bool document_reload(Document *document, GError **error) {
    bool edited = document_is_edited(document);
    if (!target_reload(document->origin, error))
        return false;
    if (!edited || !document_is_edited(document))
        take_file_text(document);
    return true;
}

bool document_revert(Document *document, GError **error) {
    if (document_is_edited(document) && !set_aside(document, text_of(document), error))
        return false;
    take_file_text(document);
    return true;
}

bool document_save(Document *document, GError **error) {
    Target *origin = document->origin;
    if (!document_can_save(document)) {
        error_set(error, _("%s is not a file of yours: save a copy instead"), origin->name);
        return false;
    }
    /* A file that has gone is written anew, but one that cannot be read is not written over. */
    if (g_file_test(origin->path, G_FILE_TEST_EXISTS) && !document_reload(document, error))
        return false;
    if (document_has_conflict(document) && !set_aside(document, origin->text, error))
        return false;
    if (!save_over(origin->path, text_of(document), error))
        return false;
    g_free(origin->text);
    origin->text = g_strdup(text_of(document));
    return document_keep(document, error);
}

char *document_save_copy(Document *document, const char *folder, GError **error) {
    const Target *origin = document->origin;
    char *path = origin->on_disk ? save_with_folder(origin->path, text_of(document), folder, error)
                                 : save_as_new(origin->path, text_of(document), folder, error);
    if (path)
        take_file_text(document);
    return path;
}

static Target *lesson_target(const char *name) {
    g_auto(GStrv) words = g_strsplit(name, "/", 2);
    const Lesson *lesson = words[0] && words[1] ? lesson_find(words[0]) : NULL;
    const LessonVariant *variant = lesson ? lesson_find_variant(lesson, words[1]) : NULL;
    return variant ? target_from_variant(lesson, variant, NULL) : NULL;
}

Target *draft_target(const Draft *draft) {
    Target *target = draft->lesson ? lesson_target(draft->lesson)
                     : draft->base ? target_from_file(draft->path, NULL)
                                   : NULL;
    if (!target)
        target = target_in_memory(draft->path, draft->text);
    target->host = draft->host;
    return target;
}

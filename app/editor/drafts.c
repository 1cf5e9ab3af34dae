#include "app/editor/drafts.h"

#include "engine/base/error.h"
#include "engine/base/language.h"
#include "engine/base/whole_file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <jansson.h>
#include <sys/file.h>

enum { DRAFT_FORMAT = 1 };

static char *drafts_folder(void) {
    return g_build_filename(g_get_user_data_dir(), "loopscope", "drafts", NULL);
}

static void release(Draft *draft) {
    if (draft->claim)
        fclose(g_steal_pointer(&draft->claim));
}

void draft_free(Draft *draft) {
    if (!draft)
        return;
    release(draft);
    g_free(draft->file);
    g_free(draft->path);
    g_free(draft->lesson);
    g_free(draft->base);
    g_free(draft->text);
    g_free(draft);
}

static Draft *draft_read(const char *file, GError **error) {
    json_auto_t *root = json_load_file(file, 0, NULL);
    const char *uri = NULL;
    const char *text = NULL;
    const char *host = NULL;
    const char *lesson = NULL;
    const char *base = NULL;
    json_int_t time = 0;
    int set_aside = false;
    json_int_t format = json_integer_value(json_object_get(root, "format"));
    bool whole =
        format == DRAFT_FORMAT &&
        json_unpack(root, "{ss ss ss sI s?s s?s s?b}", "uri", &uri, "text", &text, "host", &host,
                    "time", &time, "lesson", &lesson, "base", &base, "set_aside", &set_aside) == 0;
    char *path = whole ? g_filename_from_uri(uri, NULL, NULL) : NULL;
    if (!path) {
        g_autofree char *name = g_filename_display_name(file);
        error_set(error,
                  format > DRAFT_FORMAT
                      ? _("The draft %s needs a newer loopscope. It is left as it is.")
                      : _("The draft %s is damaged. It is left as it is."),
                  name);
        return NULL;
    }
    Draft draft = {g_strdup(file),   path,
                   g_strdup(lesson), g_strdup(base),
                   g_strdup(text),   g_str_equal(host, "node") ? HOST_NODE : HOST_BROWSER,
                   set_aside,        .time = time};
    return g_memdup2(&draft, sizeof draft);
}

static int newer_first(const void *a, const void *b) {
    int64_t first = (*(Draft *const *)a)->time;
    int64_t second = (*(Draft *const *)b)->time;
    return (first < second) - (first > second);
}

GPtrArray *drafts_read(GError **error) {
    GPtrArray *drafts = g_ptr_array_new_with_free_func((GDestroyNotify)draft_free);
    g_autofree char *folder = drafts_folder();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        if (!g_str_has_suffix(name, ".json"))
            continue;
        g_autofree char *file = g_build_filename(folder, name, NULL);
        Draft *draft = draft_read(file, error && !*error ? error : NULL);
        if (draft)
            g_ptr_array_add(drafts, draft);
    }
    g_ptr_array_sort(drafts, newer_first);
    return drafts;
}

bool draft_claim(Draft *draft) {
    release(draft);
    draft->claim = fopen(draft->file, "re");
    if (draft->claim && flock(fileno(draft->claim), LOCK_EX | LOCK_NB) != 0)
        release(draft);
    return draft->claim != NULL;
}

static void write_json(FILE *file, const void *context) {
    json_dumpf(context, file, JSON_INDENT(1));
}

bool draft_write(Draft *draft, GError **error) {
    g_autofree char *folder = drafts_folder();
    g_mkdir_with_parents(folder, 0700);
    if (!draft->file) {
        g_autofree char *id = g_uuid_string_random();
        draft->file = g_strconcat(folder, "/", id, ".json", NULL);
    }
    draft->time = g_get_real_time();
    g_autofree char *uri = g_filename_to_uri(draft->path, NULL, NULL);
    json_auto_t *root = json_pack(
        "{si ss ss* ss* ss sb sI ss}", "format", DRAFT_FORMAT, "uri", uri, "lesson", draft->lesson,
        "base", draft->base, "host", draft->host == HOST_NODE ? "node" : "browser", "set_aside",
        draft->set_aside, "time", (json_int_t)draft->time, "text", draft->text);
    if (!whole_file_write(draft->file, write_json, root, error))
        return false;
    draft_claim(draft);
    return true;
}

void draft_delete(Draft *draft) {
    if (draft->file)
        g_remove(draft->file);
    g_clear_pointer(&draft->file, g_free);
    release(draft);
}

bool draft_remove(const Draft *draft, GError **error) {
    g_autofree char *folder = drafts_folder();
    g_autofree char *removed = g_build_filename(folder, "removed", NULL);
    g_autofree char *name = g_path_get_basename(draft->file);
    g_autofree char *file = g_build_filename(removed, name, NULL);
    if (g_mkdir_with_parents(removed, 0700) == 0 && g_rename(draft->file, file) == 0)
        return true;
    error_set(error, _("cannot remove the draft: %s"), g_strerror(errno));
    return false;
}

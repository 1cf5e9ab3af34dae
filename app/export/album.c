#include "app/export/album.h"

#include "app/editor/saving.h"
#include "engine/base/error.h"
#include "engine/base/language.h"
#include "engine/trace/file/trace_file.h"

#include <stdio.h>
#include <string.h>

static char *user_folder(GUserDirectory which, const char *usual_name) {
    const char *chosen = g_get_user_special_dir(which);
    return chosen ? g_strdup(chosen) : g_build_filename(g_get_home_dir(), usual_name, NULL);
}

/* An empty file, so that another window cannot choose the same name. */
static char *claim_name(const char *folder, const char *extension, GError **error) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *stem = g_date_time_format(now, "loopscope-%Y-%m-%d-%H%M%S");
    g_autofree char *name = g_strconcat(stem, extension, NULL);
    return save_empty_file(name, folder, error);
}

static char *keep_if(bool is_written, char *path) {
    if (is_written)
        return path;
    if (path)
        remove(path);
    g_free(path);
    return NULL;
}

char *album_add_still(const Still *still, GError **error) {
    g_autofree char *folder = user_folder(G_USER_DIRECTORY_PICTURES, "Pictures");
    char *path = claim_name(folder, ".png", error);
    return keep_if(path && still_save(still, path, error), path);
}

char *album_add_video(const Video *video, GError **error) {
    g_autofree char *folder = user_folder(G_USER_DIRECTORY_VIDEOS, "Videos");
    char *path = claim_name(folder, ".mp4", error);
    return keep_if(path && video_save(video, path, error), path);
}

char *album_add_handout(const Handout *handout, const char *name, GError **error) {
    g_autofree char *folder = user_folder(G_USER_DIRECTORY_DOCUMENTS, "Documents");
    g_autofree char *stem = g_path_get_basename(name);
    stem[strcspn(stem, ".?#")] = '\0';
    g_autofree char *file = g_strconcat(stem, *stem ? "-" : "", "loopscope.html", NULL);
    char *path = save_empty_file(file, folder, error);
    return keep_if(path && handout_save(handout, path, error), path);
}

static char *add_trace(const Trace *trace, const char *folder, GError **error) {
    char *path = claim_name(folder, ".json", error);
    return keep_if(path && trace_save(trace, path, error), path);
}

char *album_add_traces(const Take *take, GError **error) {
    g_autofree char *folder = user_folder(G_USER_DIRECTORY_VIDEOS, "Videos");
    const GPtrArray *traces = take_traces(take);
    g_autofree char *first = NULL;
    for (guint i = 0; i < traces->len; i++) {
        const Trace *trace = g_ptr_array_index(traces, i);
        g_autofree char *path = add_trace(trace, folder, NULL);
        if (!path && !(path = add_trace(trace, g_get_tmp_dir(), error)))
            return NULL;
        if (!first)
            first = g_steal_pointer(&path);
    }
    if (!first)
        error_set(error, "it shows no page");
    return traces->len > 1 ? language_format(_("%s and %u more"), first, traces->len - 1)
                           : g_steal_pointer(&first);
}

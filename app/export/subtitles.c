#include "app/export/subtitles.h"

#include "engine/base/whole_file.h"

/* As one line, with no markup. An empty line would end the cue, and "-->" would begin another. */
static void add_caption(GString *text, const char *caption) {
    g_autofree char *line = g_utf8_make_valid(caption, -1);
    for (char *at = line; *at; at++)
        if (g_ascii_iscntrl(*at))
            *at = ' ';
    g_autoptr(GString) plain = g_string_new(g_strstrip(line));
    g_string_replace(plain, "&", "&amp;", 0);
    g_string_replace(plain, "<", "&lt;", 0);
    g_string_replace(plain, ">", "&gt;", 0);
    if (plain->len)
        g_string_append_printf(text, "%s\n", plain->str);
}

static char *captions_of_frame(const Film *film, int64_t frame) {
    GString *text = g_string_new(NULL);
    Scene scene = film_frame(film, frame).shot.scene;
    for (size_t row = 0; row < CAPTION_ROWS; row++)
        if (scene.captions[row])
            add_caption(text, scene.captions[row]);
    return g_string_free(text, FALSE);
}

static void write_time(FILE *file, const Film *film, int64_t frame, const char *after) {
    long long ms = frame * 1000 / film->fps;
    fprintf(file, "%02lld:%02lld:%02lld.%03lld%s", ms / 3600000, ms / 60000 % 60, ms / 1000 % 60,
            ms % 1000, after);
}

/* It asks each frame, so the file cannot disagree with the picture. */
static void write_cues(FILE *file, const void *context) {
    const Film *film = context;
    fputs("WEBVTT\n", file);
    g_autofree char *shown = g_strdup("");
    for (int64_t frame = 0, since = 0; frame <= film->frame_count; frame++) {
        g_autofree char *text =
            frame < film->frame_count ? captions_of_frame(film, frame) : g_strdup("");
        if (g_str_equal(text, shown))
            continue;
        if (*shown) {
            fputc('\n', file);
            write_time(file, film, since, " --> ");
            write_time(file, film, frame, "\n");
            fputs(shown, file);
        }
        g_free(shown);
        shown = g_steal_pointer(&text);
        since = frame;
    }
}

bool subtitles_save(const Film *film, const char *path, GError **error) {
    return whole_file_write(path, write_cues, film, error);
}

#include "app/editor/lesson_files.h"

#include "engine/base/error.h"
#include "engine/base/language.h"
#include "engine/base/root.h"
#include "engine/trace/trace.h"

#include <glib/gstdio.h>

enum { MOST_FILES = 5000, MOST_MEGABYTES = 100, MOST_ENTRIES_SEEN = 200000 };

typedef struct {
    GPtrArray *pieces;
    GHashTable *names;
    const char *root, *prefix; /* of the page in hand */
    int64_t bytes, entries_seen;
} Gathering;

void lesson_pages_clear(LessonPages *pages) {
    for (size_t i = 0; i < pages->count; i++) {
        target_free(pages->targets[i]);
        trace_unref(pages->traces[i]);
        g_strfreev(pages->files_read[i]);
        json_decref(pages->clicks[i]);
    }
    *pages = (LessonPages){0};
}

/* Pages from two folders get one each, since their files may have the same names. */
static const char *prefix_of(const LessonPages *pages, size_t index) {
    if (g_str_equal(pages->targets[0]->root, pages->targets[pages->count - 1]->root))
        return "";
    return index ? "right/" : "left/";
}

char *lesson_pages_file(const LessonPages *pages, size_t index) {
    const Target *target = pages->targets[index];
    g_autofree char *name = path_is_within(target->path, target->root)
                                ? path_from(target->root, target->path)
                                : g_path_get_basename(target->path);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    return g_strconcat(prefix_of(pages, index), valid, NULL);
}

bool lesson_pages_are_project(const LessonPages *pages) {
    for (size_t i = 0; i < pages->count; i++) {
        const Target *target = pages->targets[i];
        g_autofree char *manifest = g_build_filename(target->root, "package.json", NULL);
        if (!target->lesson && !(target->on_disk && g_file_test(manifest, G_FILE_TEST_EXISTS)))
            return false;
    }
    return true;
}

static void free_piece(void *data) {
    LessonPiece *piece = data;
    g_free(piece->name);
    g_free(piece->content);
    g_free(piece);
}

/* Takes over `name`. Returns whether it is new. */
static bool add_piece(Gathering *all, PieceKind kind, char *name, const char *content) {
    if (g_str_equal(name, LESSON_FILE) || g_str_equal(name, "claims.json") ||
        g_hash_table_contains(all->names, name)) {
        g_free(name);
        return false;
    }
    g_hash_table_add(all->names, name);
    LessonPiece piece = {kind, name, g_strdup(content)};
    g_ptr_array_add(all->pieces, g_memdup2(&piece, sizeof piece));
    return true;
}

static char *name_for(const Gathering *all, const char *path) {
    g_autofree char *name = path_from(all->root, path);
    return g_strconcat(all->prefix, name, NULL);
}

static void add_file(Gathering *all, const char *path) {
    GStatBuf file;
    if (g_stat(path, &file) == 0 && S_ISREG(file.st_mode) && path_is_within(path, all->root) &&
        root_allows(all->root, path, NULL) && add_piece(all, PIECE_COPY, name_for(all, path), path))
        all->bytes += file.st_size;
}

/* With its map, and the files above it that say how it is to be found and read. */
static void add_loaded_file(Gathering *all, const char *path) {
    static const char *const settings[] = {"package.json", "tsconfig.json"};
    g_autofree char *map = g_strconcat(path, ".map", NULL);
    add_file(all, path);
    add_file(all, map);
    g_autofree char *folder = g_path_get_dirname(path);
    for (bool is_inside = path_is_within(folder, all->root); is_inside;) {
        for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
            g_autofree char *file = g_build_filename(folder, settings[i], NULL);
            add_file(all, file);
        }
        is_inside = !g_str_equal(folder, all->root);
        g_autofree char *inner = folder;
        folder = g_path_get_dirname(inner);
    }
}

static void add_loaded(Gathering *all, const Target *target, const Trace *trace, bool keeps_links) {
    g_autofree char *folder = g_path_get_dirname(target->path);
    const TraceSource *source;
    if (target->on_disk)
        add_loaded_file(all, target->path);
    for (size_t i = 1; (source = trace_nth_source(trace, i)); i++) {
        g_autofree char *named = g_canonicalize_filename(source->name, folder);
        g_autofree char *real = path_resolved(named);
        if (g_file_test(real, G_FILE_TEST_IS_REGULAR))
            add_loaded_file(all, keeps_links ? real : named);
    }
}

/* Images and data, but not a .env. */
static void add_read(Gathering *all, char *const *paths, bool keeps_links) {
    for (; paths && *paths; paths++) {
        if (!g_path_is_absolute(*paths))
            continue;
        g_autofree char *named = g_canonicalize_filename(*paths, NULL);
        g_autofree char *real = path_resolved(named);
        if (path_is_within(real, all->root) &&
            (!root_hides(all->root, real) || strstr(real, "/node_modules/")))
            add_file(all, keeps_links ? real : named);
    }
}

static bool is_too_much(const Gathering *all) {
    return all->pieces->len > MOST_FILES || all->bytes > (int64_t)MOST_MEGABYTES << 20 ||
           all->entries_seen > MOST_ENTRIES_SEEN;
}

static void add_link(Gathering *all, const char *folder, const char *path) {
    g_autofree char *real = path_resolved(path);
    g_autofree char *way = path_from(folder, real);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && root_allows(all->root, path, NULL))
        add_piece(all, PIECE_LINK, name_for(all, path), way);
}

/* Among packages it takes only the links, by which pnpm and workspaces lead to them. */
static void add_folder(Gathering *all, const char *folder, bool holds_packages) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && !is_too_much(all) && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf entry;
        all->entries_seen++;
        if ((*name == '.' && !g_str_equal(name, ".pnpm")) || g_lstat(path, &entry) != 0)
            continue;
        if (S_ISLNK(entry.st_mode))
            add_link(all, folder, path);
        else if (S_ISDIR(entry.st_mode))
            add_folder(all, path, holds_packages || g_str_equal(name, "node_modules"));
        else if (!holds_packages)
            add_file(all, path);
    }
}

GPtrArray *lesson_files_gather(const LessonPages *pages, bool whole_folder, GError **error) {
    g_autoptr(GPtrArray) pieces = g_ptr_array_new_with_free_func(free_piece);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    Gathering all = {pieces, .names = names};
    for (size_t i = 0; i < pages->count; i++)
        add_piece(&all, PIECE_TEXT, lesson_pages_file(pages, i), pages->targets[i]->text);
    for (size_t i = 0; i < pages->count; i++) {
        all.root = pages->targets[i]->root;
        all.prefix = prefix_of(pages, i);
        if (whole_folder && root_holds_home(all.root)) {
            error_set(error, _("That would copy your whole home folder."));
            return NULL;
        }
        add_loaded(&all, pages->targets[i], pages->traces[i], whole_folder);
        add_read(&all, pages->files_read[i], whole_folder);
        if (whole_folder)
            add_folder(&all, all.root, false);
    }
    if (!is_too_much(&all))
        return g_steal_pointer(&pieces);
    error_set(error, _("That is too much for a lesson: the limits are %d files and %d MB."),
              MOST_FILES, MOST_MEGABYTES);
    return NULL;
}

#include "app/page/provisions.h"

#include <fontconfig/fontconfig.h>
#include <stdbool.h>
#include <string.h>

/* How an entry of the environment begins. */
static const char *const needed_variables[] = {
    "LANG=",
    "LANGUAGE=",
    "LC_",
    "LOCPATH=",
    "LOCALE_ARCHIVE=",
    "TZ=",
    "TZDIR=",
    "FONTCONFIG_",
    "XDG_CACHE_HOME=",
    "XDG_CONFIG_HOME=",
    "XDG_DATA_HOME=",
    "XDG_DATA_DIRS=",
    "LD_LIBRARY_PATH=",
    "UV_THREADPOOL_SIZE=",
    "LOOPSCOPE_SHOW_INTERNALS=",
#ifdef __SANITIZE_ADDRESS__
    "ASAN_OPTIONS=",
    "UBSAN_OPTIONS=",
    "G_SLICE=",
#endif
};

GStrv provisions_environment(void) {
    g_auto(GStrv) all = g_get_environ();
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **entry = all; *entry; entry++)
        for (size_t i = 0; i < G_N_ELEMENTS(needed_variables); i++)
            if (g_str_has_prefix(*entry, needed_variables[i]))
                g_strv_builder_add(kept, *entry);
    /* Always, so that the page and the app agree on what a root hides. */
    return g_environ_setenv(g_strv_builder_end(kept), "HOME", g_get_home_dir(), TRUE);
}

/* A page reads all of /usr/share anyway, and most fonts are there. */
static bool is_shared(const FcChar8 *path) {
    return g_str_has_prefix((const char *)path, "/usr/share/");
}

static void add_path(GString *paths, const FcChar8 *path) {
    g_string_append_len(paths, (const char *)path, (gssize)strlen((const char *)path) + 1);
}

static void add_list(GString *paths, FcStrList *list) {
    for (const FcChar8 *path; (path = FcStrListNext(list));)
        if (!is_shared(path))
            add_path(paths, path);
    FcStrListDone(list);
}

/* The rule for a folder does not reach to where a link in it leads. */
static void add_linked_fonts(GString *paths, const FcFontSet *fonts) {
    FcChar8 *path = NULL;
    for (int i = 0; fonts && i < fonts->nfont; i++)
        if (FcPatternGetString(fonts->fonts[i], FC_FILE, 0, &path) == FcResultMatch &&
            !is_shared(path) && g_file_test((const char *)path, G_FILE_TEST_IS_SYMLINK))
            add_path(paths, path);
}

static void *list_fonts(G_GNUC_UNUSED void *unused) {
    GString *paths = g_string_new(NULL);
    FcConfig *config = FcConfigReference(NULL);
    if (!config)
        return paths;
    add_list(paths, FcConfigGetConfigFiles(config));
    add_list(paths, FcConfigGetCacheDirs(config));
    add_list(paths, FcConfigGetFontDirs(config));
    add_linked_fonts(paths, FcConfigGetFonts(config, FcSetSystem));
    FcConfigDestroy(config);
    return paths;
}

const GString *provisions_fonts(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, list_fonts, NULL);
}

#include "app/desktop/settings.h"

static const char group[] = "window";

static char *settings_path(void) {
    return g_build_filename(g_get_user_config_dir(), "loopscope", "settings.ini", NULL);
}

static double number_within(GKeyFile *file, const char *key, double least, double most,
                            double otherwise) {
    double number = g_key_file_get_double(file, group, key, NULL);
    return number >= least && number <= most ? number : otherwise;
}

Settings settings_load(void) {
    g_autofree char *path = settings_path();
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
    g_autofree char *theme = g_key_file_get_string(file, group, "theme", NULL);
    g_autofree char *notes = g_key_file_get_string(file, group, "notes", NULL);
    return (Settings){
        .width = (int)number_within(file, "width", 320, 8192, SETTINGS_DEFAULT.width),
        .height = (int)number_within(file, "height", 240, 8192, SETTINGS_DEFAULT.height),
        .scale = number_within(file, "scale", 0.25, 8, SETTINGS_DEFAULT.scale),
        .light_theme = g_strcmp0(theme, "light") == 0,
        .show_notes = g_strcmp0(notes, "hidden") != 0,
    };
}

bool settings_save(const Settings *settings, GError **error) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    char scale[G_ASCII_DTOSTR_BUF_SIZE];
    g_key_file_set_integer(file, group, "width", settings->width);
    g_key_file_set_integer(file, group, "height", settings->height);
    g_key_file_set_value(file, group, "scale",
                         g_ascii_formatd(scale, sizeof scale, "%.4g", settings->scale));
    g_key_file_set_string(file, group, "theme", settings->light_theme ? "light" : "dark");
    g_key_file_set_string(file, group, "notes", settings->show_notes ? "shown" : "hidden");

    g_autofree char *path = settings_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    return g_key_file_save_to_file(file, path, error);
}

#include "app/desktop/settings.h"

#include "engine/base/language.h"

static const char group[] = "window", dividers_group[] = "dividers";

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
    g_autofree char *language = g_key_file_get_string(file, group, "language", NULL);
    int language_number = language ? language_index(language) : -1;
    Settings settings = {
        .width = (int)number_within(file, "width", 320, 8192, SETTINGS_DEFAULT.width),
        .height = (int)number_within(file, "height", 240, 8192, SETTINGS_DEFAULT.height),
        .scale = number_within(file, "scale", 0.25, 8, SETTINGS_DEFAULT.scale),
        .light_theme = g_strcmp0(theme, "light") == 0,
        .language = language_number >= 0 ? language_code_at(language_number) : NULL,
        .show_notes = g_strcmp0(notes, "hidden") != 0,
    };
    for (Divider i = 0; i < DIVIDER_COUNT; i++) {
        double share = g_key_file_get_double(file, dividers_group, dividers[i].key, NULL);
        settings.arrangement.shares[i] = share > 0 && share <= 1 ? (float)share : 0;
    }
    return settings;
}

static void set_number(GKeyFile *file, const char *in_group, const char *key, double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_key_file_set_value(file, in_group, key, g_ascii_formatd(text, sizeof text, "%.4g", number));
}

bool settings_save(const Settings *settings, GError **error) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_integer(file, group, "width", settings->width);
    g_key_file_set_integer(file, group, "height", settings->height);
    set_number(file, group, "scale", settings->scale);
    g_key_file_set_string(file, group, "theme", settings->light_theme ? "light" : "dark");
    g_key_file_set_string(file, group, "notes", settings->show_notes ? "shown" : "hidden");
    if (settings->language)
        g_key_file_set_string(file, group, "language", settings->language);
    for (Divider i = 0; i < DIVIDER_COUNT; i++)
        if (settings->arrangement.shares[i] > 0)
            set_number(file, dividers_group, dividers[i].key, settings->arrangement.shares[i]);

    g_autofree char *path = settings_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    return g_key_file_save_to_file(file, path, error);
}

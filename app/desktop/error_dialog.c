/* Drawn with Cairo, since the failure may be OpenGL's. SDL's own message box needs another program
   on Wayland, and on X11 has no letters for most of the world's file names. */
#include "app/desktop/error_dialog.h"

#include "app/desktop/icon.h"
#include "app/desktop/identity.h"
#include "app/gfx/direction.h"
#include "app/gfx/surface.h"
#include "app/page/interrupt.h"
#include "engine/base/language.h"

#include <pango/pangocairo.h>

enum { WIDTH = 560, MARGIN = 24, ICON_SIZE = 56, MOST_TEXT_HEIGHT = 400 };
enum { TEXT_X = ICON_SIZE + 2 * MARGIN, BUTTON_WIDTH = 96, BUTTON_HEIGHT = 34 };
enum { SIGNAL_CHECK_MS = 100 };

static bool enabled;

void error_dialog_enable(void) {
    enabled = true;
}

static PangoLayout *lay_out(const char *text, int width, PangoAlignment alignment) {
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    PangoFontDescription *font = pango_font_description_from_string("Inter 16px");
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    /* An English sentence may begin with a Persian name, and the other way round. */
    bool is_rtl = text_in_language(&(Text){.text = text}).right_to_left;
    g_autofree char *marked = g_strconcat(is_rtl ? "\u200F" : "\u200E", text, NULL);
    pango_layout_set_text(layout, marked, -1);
    pango_layout_set_alignment(layout, alignment);
    pango_layout_set_width(layout, width * PANGO_SCALE);
    pango_layout_set_height(layout, MOST_TEXT_HEIGHT * PANGO_SCALE);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    return layout;
}

static SDL_Rect button_area(int height) {
    return (SDL_Rect){WIDTH - MARGIN - BUTTON_WIDTH, height - MARGIN - BUTTON_HEIGHT, BUTTON_WIDTH,
                      BUTTON_HEIGHT};
}

static cairo_surface_t *draw(const char *message) {
    g_autoptr(PangoLayout) text = lay_out(message, WIDTH - TEXT_X - MARGIN, PANGO_ALIGN_LEFT);
    g_autoptr(PangoLayout) label = lay_out(_("Close"), BUTTON_WIDTH, PANGO_ALIGN_CENTER);
    int text_height = 0, label_height = 0;
    pango_layout_get_pixel_size(text, NULL, &text_height);
    pango_layout_get_pixel_size(label, NULL, &label_height);
    int height = MAX(text_height, ICON_SIZE) + BUTTON_HEIGHT + 3 * MARGIN;
    SDL_Rect button = button_area(height);

    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, height);
    cairo_surface_t *icon = icon_image(ICON_SIZE);
    cairo_t *cr = cairo_create(image);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    cairo_set_source_surface(cr, icon, MARGIN, MARGIN);
    cairo_paint(cr);
    cairo_set_source_rgb(cr, 0.1, 0.11, 0.15);
    cairo_move_to(cr, TEXT_X, MARGIN);
    pango_cairo_show_layout(cr, text);
    cairo_rectangle(cr, button.x, button.y, button.w, button.h);
    cairo_fill(cr);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_move_to(cr, button.x, button.y + (button.h - label_height) / 2.0);
    pango_cairo_show_layout(cr, label);
    cairo_destroy(cr);
    cairo_surface_destroy(icon);
    cairo_surface_flush(image);
    return image;
}

static bool dismisses(const SDL_Event *event, SDL_Rect button) {
    if (event->type == SDL_MOUSEBUTTONUP)
        return SDL_PointInRect(&(SDL_Point){event->button.x, event->button.y}, &button);
    /* A key that is still down from the launcher repeats. */
    if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        SDL_Keycode key = event->key.keysym.sym;
        return key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_SPACE ||
               key == SDLK_ESCAPE;
    }
    return event->type == SDL_QUIT;
}

static void show_until_dismissed(SDL_Surface *picture) {
    SDL_Window *window = SDL_CreateWindow(_("loopscope: error"), SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, picture->w, picture->h, 0);
    if (!window)
        return;
    identity_set_icon(window);
    SDL_Event event = {.type = SDL_WINDOWEVENT};
    while (!dismisses(&event, button_area(picture->h)) && !interrupt_pending()) {
        if (event.type == SDL_WINDOWEVENT &&
            (SDL_BlitSurface(picture, NULL, SDL_GetWindowSurface(window), NULL) != 0 ||
             SDL_UpdateWindowSurface(window) != 0))
            break;
        if (!SDL_WaitEventTimeout(&event, SIGNAL_CHECK_MS))
            event.type = SDL_FIRSTEVENT;
    }
    SDL_DestroyWindow(window);
}

void error_dialog_show(const char *message) {
    if (!enabled)
        return;
    identity_announce();
    if (!surface_connect_to_display(NULL))
        return;
    cairo_surface_t *image = draw(message);
    SDL_Surface *picture = image_as_sdl_surface(image);
    show_until_dismissed(picture);
    SDL_FreeSurface(picture);
    cairo_surface_destroy(image);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

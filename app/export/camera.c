#include "app/export/camera.h"

#include "app/export/places.h"
#include "app/gfx/quads.h"
#include "app/gfx/renderer.h"

/* Only what changes is drawn and read back, so each shot of a dissolve has a plate of its own. */
typedef struct {
    Renderer *renderer;
    Ui *ui;
    uint32_t *pixels;
} Plate;

struct Camera {
    int width, height;
    Plate main, fading;
    uint32_t *blend;
    bool is_blended;
    GArray *changes;
};

/* Four pixels, with two channels in each lane. Compilers do not find this form at -O2. */
typedef uint16_t Lanes __attribute__((vector_size(16)));
enum { LANES_PIXELS = sizeof(Lanes) / sizeof(uint32_t) };

/* With room for a last, partly used Lanes. */
static uint32_t *pixels_new(const Camera *camera) {
    return g_new0(uint32_t, (size_t)camera->width * camera->height + LANES_PIXELS);
}

static bool make_plate(const Camera *camera, Plate *plate, GError **error) {
    Renderer *renderer = renderer_new(error);
    if (renderer)
        *plate = (Plate){renderer, ui_new(), pixels_new(camera)};
    return renderer != NULL;
}

static void clear_plate(Plate *plate) {
    renderer_free(plate->renderer);
    ui_free(plate->ui);
    g_free(plate->pixels);
}

Camera *camera_new(int width, int height, GError **error) {
    Camera camera = {.width = width, .height = height};
    if (!make_plate(&camera, &camera.main, error))
        return NULL;
    camera.changes = g_array_new(FALSE, FALSE, sizeof(Pixels));
    return g_memdup2(&camera, sizeof camera);
}

void camera_free(Camera *camera) {
    if (!camera)
        return;
    clear_plate(&camera->main);
    clear_plate(&camera->fading);
    g_free(camera->blend);
    g_array_unref(camera->changes);
    g_free(camera);
}

static void expose(Camera *camera, Plate *plate, Shot *shot) {
    shot->scene.width = camera->width;
    shot->scene.height = camera->height;
    shot_draw(plate->ui, shot);
    g_array_set_size(camera->changes, 0);
    if (renderer_draw(plate->renderer, plate->ui->out))
        renderer_read_changes(plate->renderer, plate->pixels, camera->changes);
}

static void blend_plates(Camera *camera, float fading_share) {
    if (!camera->blend)
        camera->blend = pixels_new(camera);
    const uint32_t *fading = camera->fading.pixels, *coming = camera->main.pixels;
    uint32_t *blend = camera->blend;
    uint16_t old = (uint16_t)lroundf(fading_share * 256), fresh = 256 - old;
    for (size_t i = 0, count = (size_t)camera->width * camera->height; i < count;
         i += LANES_PIXELS) {
        Lanes a, b;
        memcpy(&a, fading + i, sizeof a);
        memcpy(&b, coming + i, sizeof b);
        Lanes low = (a & 0xFF) * old + (b & 0xFF) * fresh, high = (a >> 8) * old + (b >> 8) * fresh;
        Lanes mixed = low >> 8 | (high & 0xFF00);
        memcpy(blend + i, &mixed, sizeof mixed);
    }
}

bool camera_shoot(Camera *camera, FilmFrame frame) {
    bool was_blended = camera->is_blended;
    camera->is_blended = frame.fading_share > 0 &&
                         (camera->fading.renderer || make_plate(camera, &camera->fading, NULL));
    if (camera->is_blended)
        expose(camera, &camera->fading, &frame.fading);
    expose(camera, &camera->main, &frame.shot);
    places_publish("video", camera->main.ui, &frame.shot.scene, (Point){0, 0});
    if (camera->is_blended)
        blend_plates(camera, frame.fading_share);
    if (camera->is_blended || was_blended) {
        g_array_set_size(camera->changes, 1);
        g_array_index(camera->changes, Pixels, 0) = (Pixels){0, 0, camera->width, camera->height};
    }
    return camera->changes->len > 0;
}

const uint32_t *camera_pixels(const Camera *camera) {
    return camera->is_blended ? camera->blend : camera->main.pixels;
}

const GArray *camera_changes(const Camera *camera) {
    return camera->changes;
}

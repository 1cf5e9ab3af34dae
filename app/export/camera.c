#include "app/export/camera.h"

#include "app/export/places.h"
#include "app/gfx/renderer.h"
#include "app/views/shell/shell.h"

struct Camera {
    int width, height;
    Renderer *renderer;
    Ui *ui;
    uint32_t *pixels;
};

Camera *camera_new(int width, int height, GError **error) {
    Renderer *renderer = renderer_new(error);
    if (!renderer)
        return NULL;
    Camera camera = {width, height, renderer, ui_new(), g_new(uint32_t, width * height)};
    return g_memdup2(&camera, sizeof camera);
}

void camera_free(Camera *camera) {
    if (!camera)
        return;
    renderer_free(camera->renderer);
    ui_free(camera->ui);
    g_free(camera->pixels);
    g_free(camera);
}

bool camera_shoot(Camera *camera, Scene scene) {
    scene.width = camera->width;
    scene.height = camera->height;
    scene_draw(camera->ui, &scene);
    places_publish("video", camera->ui, &scene, (Point){0, 0});
    bool has_changed = renderer_draw(camera->renderer, camera->ui->out);
    if (has_changed)
        renderer_read(camera->renderer, camera->pixels);
    return has_changed;
}

const uint32_t *camera_pixels(const Camera *camera) {
    return camera->pixels;
}

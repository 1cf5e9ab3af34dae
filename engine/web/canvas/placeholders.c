/* A <canvas> that has given control to an OffscreenCanvas. Its display item names a series, and
   whichever thread has the OffscreenCanvas adds pictures to that: the page's thread has no part in
   it, so they reach the screen while it is frozen. */
#include "engine/web/canvas/canvases.h"

typedef struct {
    Host *page;
    uint32_t series, count;
    int width, height;
    GBytes *packed; /* the last picture, for scripts that read the <canvas> */
} Placeholder;

static GMutex lock;
static GHashTable *placeholders; /* by series; NULL while there is none */

static Placeholder *find_placeholder(uint32_t series) {
    return placeholders ? g_hash_table_lookup(placeholders, GUINT_TO_POINTER(series)) : NULL;
}

static void forget_placeholder(void *pointer) {
    Placeholder *placeholder = pointer;
    g_mutex_lock(&lock);
    g_hash_table_remove(placeholders, GUINT_TO_POINTER(placeholder->series));
    if (g_hash_table_size(placeholders) == 0)
        g_clear_pointer(&placeholders, g_hash_table_unref);
    g_mutex_unlock(&lock);
    g_bytes_unref(placeholder->packed);
    g_free(placeholder);
}

static void new_placeholder(VmCall *call, void *context) {
    Host *host = ((Scope *)context)->host;
    uint32_t series = bitmap_new_series();
    Placeholder *placeholder = g_new(Placeholder, 1);
    *placeholder = (Placeholder){host, .series = series};
    g_mutex_lock(&lock);
    if (!placeholders)
        placeholders = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(placeholders, GUINT_TO_POINTER(series), placeholder);
    g_mutex_unlock(&lock);
    return_external(call, host_vm(host), placeholder, forget_placeholder, 0);
}

/* Its series never changes, so this needs no lock. */
static void placeholder_series(VmCall *call, G_GNUC_UNUSED void *context) {
    const Placeholder *placeholder = vm_arg_external(call, 0);
    vm_return(call, vm_number(placeholder->series));
}

static void shown_image(VmCall *call, void *context) {
    Image *image = image_new(0, 0);
    image->recorded = bitmap_id((uint32_t)vm_arg_number(call, 0), 0);
    return_image(call, host_vm(((Scope *)context)->host), image);
}

static void last_picture(VmCall *call, void *context) {
    const Placeholder *placeholder = vm_arg_external(call, 0);
    g_mutex_lock(&lock);
    g_autoptr(GBytes) packed = placeholder->packed ? g_bytes_ref(placeholder->packed) : NULL;
    Image *image = packed ? image_new(placeholder->width, placeholder->height) : NULL;
    g_mutex_unlock(&lock);
    if (!image)
        return;
    bitmap_unpack(packed, surface_data(image_pixels(image)), (size_t)image->width * image->height);
    cairo_surface_mark_dirty(image->pixels);
    return_image(call, host_vm(((Scope *)context)->host), image);
}

/* `data` is the series, the width and the height. */
static void tell_of_resize(void *page, uint64_t data) {
    VmValue args[] = {vm_number((double)(data >> 32)), vm_number((uint16_t)(data >> 16)),
                      vm_number((uint16_t)data)};
    host_call_hook(page, "placeholderResized", args, G_N_ELEMENTS(args));
}

static void present(VmCall *call, void *context) {
    static const CallbackType resize = {tell_of_resize, NULL, .name = NULL};
    Recorder *recorder = host_recorder(((Scope *)context)->host);
    Image *image = vm_arg_external(call, 0);
    uint32_t series = (uint32_t)vm_arg_number(call, 1);
    Record record = {.bitmap = {(uint16_t)image->width, (uint16_t)image->height}};
    recorder_begin(recorder, JOB_PAINT, "paint");
    g_autoptr(GBytes) packed = surface_pack(image_pixels(image));

    g_mutex_lock(&lock);
    Placeholder *placeholder = find_placeholder(series);
    if (placeholder) {
        if (placeholder->width != image->width || placeholder->height != image->height)
            loop_post(host_loop(placeholder->page),
                      (Callback){&resize, placeholder->page,
                                 (uint64_t)series << 32 | image->width << 16 | image->height});
        record.id = bitmap_id(series, ++placeholder->count);
        g_bytes_unref(placeholder->packed);
        placeholder->packed = g_bytes_ref(packed);
        placeholder->width = image->width;
        placeholder->height = image->height;
    }
    g_mutex_unlock(&lock);
    if (placeholder)
        record_bitmap(recorder, record, packed);
    recorder_end(recorder);
}

void define_placeholder_natives(Scope *scope) {
    static const VmFunction natives[] = {
        {"placeholderNew", new_placeholder}, {"placeholderSeries", placeholder_series},
        {"placeholderImage", shown_image},   {"placeholderPicture", last_picture},
        {"placeholderPresent", present},
    };
    vm_define(host_vm(scope->host), natives, G_N_ELEMENTS(natives), scope);
}

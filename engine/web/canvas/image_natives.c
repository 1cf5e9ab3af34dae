/* Natives that read, decode, copy and encode images. */
#include "engine/base/error.h"
#include "engine/render/image/codecs.h"
#include "engine/web/canvas/canvases.h"

#include <sys/stat.h>

static void release_image(void *image) {
    image_unref(image);
}

static size_t cost_of(const Image *image) {
    return (size_t)image->width * image->height * 4;
}

void return_image(VmCall *call, Vm *vm, Image *image) {
    return_external(call, vm, image, release_image, cost_of(image));
}

typedef struct {
    Host *host;
    char *path;    /* or NULL for a blob, */
    GBytes *bytes; /* whose bytes are at hand */
    VmRef done;
    Image *image;
    GError *error;
} Load;

static GBytes *read_image_file(const char *path, GError **error) {
    struct stat about;
    char *bytes = NULL;
    size_t size = 0;
    /* A pipe or a device might never end. */
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode)) {
        error_set(error, "there is no such file");
        return NULL;
    }
    if (!image_check_file_size(about.st_size, error) ||
        !g_file_get_contents(path, &bytes, &size, error))
        return NULL;
    return g_bytes_new_take(bytes, size);
}

static void read_and_decode(void *context) {
    Load *load = context;
    g_autoptr(GBytes) bytes =
        load->path ? read_image_file(load->path, &load->error) : g_steal_pointer(&load->bytes);
    if (bytes)
        load->image =
            image_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &load->error);
}

static void deliver(void *context, G_GNUC_UNUSED uint64_t data) {
    Load *load = context;
    Vm *vm = host_vm(load->host);
    Image *image = g_steal_pointer(&load->image);
    VmRef handle = image ? vm_new_heavy_external(vm, image, release_image, cost_of(image)) : 0;
    VmValue result = image ? vm_value(handle) : vm_string(load->error->message);
    host_call(load->host, load->done, VM_UNDEFINED_VALUE, &result, 1);
    vm_release(vm, handle);
}

static void free_load(void *context, G_GNUC_UNUSED uint64_t data) {
    Load *load = context;
    vm_release(host_vm(load->host), load->done);
    image_unref(load->image);
    g_bytes_unref(load->bytes);
    g_clear_error(&load->error);
    g_free(load->path);
    g_free(load);
}

static void name_load(void *context, G_GNUC_UNUSED uint64_t data, char name[JOB_NAME_SIZE]) {
    const Load *load = context;
    g_autofree char *file = g_path_get_basename(load->path ? load->path : "blob");
    g_strlcpy(name, "image ", JOB_NAME_SIZE);
    g_utf8_strncpy(name + strlen(name), file, (JOB_NAME_SIZE - sizeof "image ") / 4);
}

static void load_image(VmCall *call, void *context) {
    static const CallbackType type = {deliver, free_load, .name = name_load};
    Host *host = ((Scope *)context)->host;
    const char *path = vm_arg_is_nullish(call, 0) ? NULL : vm_arg_string(call, 0, NULL);
    g_autoptr(GError) error = NULL;
    if (path && !host_may_read(host, path, &error)) {
        vm_throw(call, "TypeError", "%s", error->message);
        return;
    }
    size_t size = 0;
    const void *bytes = vm_arg_bytes(call, 1, &size);
    Load *load = g_new(Load, 1);
    *load = (Load){host, g_strdup(path), g_bytes_new(bytes, size), .done = vm_arg_retain(call, 2)};
    loop_start_work(host_loop(host), &(Work){.name = "image",
                                             .run = read_and_decode,
                                             .job = {{&type, load, 0}, .kind = JOB_IO}});
}

/* A browser decodes on another thread, so the virtual clock charges nothing. */
static void decode_image(VmCall *call, void *context) {
    Host *host = ((Scope *)context)->host;
    size_t size = 0;
    const uint8_t *bytes = vm_arg_bytes(call, 0, &size);
    g_autoptr(GError) error = NULL;
    clock_pause(host_clock(host));
    Image *image = image_decode(bytes, size, &error);
    clock_resume(host_clock(host));
    if (image)
        return_image(call, host_vm(host), image);
    else
        vm_return(call, vm_string(error->message));
}

static void image_size(VmCall *call, G_GNUC_UNUSED void *context) {
    const Image *image = vm_arg_external(call, 0);
    vm_return(call, vm_list((VmValue[]){vm_number(image->width), vm_number(image->height)}, 2));
}

static void size_problem(VmCall *call, G_GNUC_UNUSED void *context) {
    g_autoptr(GError) error = NULL;
    if (!image_check_size(vm_arg_number(call, 0), vm_arg_number(call, 1), &error))
        vm_return(call, vm_string(error->message));
}

/* A negative `quality` asks for a PNG. */
static GByteArray *encode(Image *image, double quality) {
    return quality < 0 ? image_encode_png(image) : image_encode_jpeg(image, quality);
}

static void encode_as_base64(VmCall *call, G_GNUC_UNUSED void *context) {
    g_autoptr(GByteArray) file = encode(vm_arg_external(call, 0), vm_arg_number(call, 1));
    g_autofree char *text = g_base64_encode(file->data, file->len);
    vm_return(call, vm_string(text));
}

static Image *image_of_pixels(int width, int height, const void *pixels) {
    Image *image = image_new(width, height);
    if (pixels) {
        memcpy(surface_data(image_pixels(image)), pixels, cost_of(image));
        cairo_surface_mark_dirty(image->pixels);
    }
    return image;
}

typedef struct {
    Host *host;
    Image *image; /* a copy, since the script goes on drawing */
    double quality;
    VmRef done;
    GByteArray *file;
} Encoding;

static void run_encoding(void *context) {
    Encoding *encoding = context;
    encoding->file = encode(encoding->image, encoding->quality);
}

static void deliver_file(void *context, G_GNUC_UNUSED uint64_t data) {
    const Encoding *encoding = context;
    VmValue file = vm_bytes(encoding->file->data, encoding->file->len);
    host_call(encoding->host, encoding->done, VM_UNDEFINED_VALUE, &file, 1);
}

static void free_encoding(void *context, G_GNUC_UNUSED uint64_t data) {
    Encoding *encoding = context;
    vm_release(host_vm(encoding->host), encoding->done);
    image_unref(encoding->image);
    g_clear_pointer(&encoding->file, g_byte_array_unref);
    g_free(encoding);
}

static void name_encoding(G_GNUC_UNUSED void *context, G_GNUC_UNUSED uint64_t data,
                          char name[JOB_NAME_SIZE]) {
    g_strlcpy(name, "canvas to blob", JOB_NAME_SIZE);
}

static void encode_on_pool(VmCall *call, void *context) {
    static const CallbackType type = {deliver_file, free_encoding, .name = name_encoding};
    Host *host = ((Scope *)context)->host;
    Image *image = vm_arg_external(call, 0);
    Encoding *encoding = g_new(Encoding, 1);
    *encoding = (Encoding){
        host, image_of_pixels(image->width, image->height, surface_data(image_pixels(image))),
        vm_arg_number(call, 1), .done = vm_arg_retain(call, 2)};
    loop_start_work(host_loop(host), &(Work){.name = "encode",
                                             .run = run_encoding,
                                             .job = {{&type, encoding, 0}, .kind = JOB_IO}});
}

static void image_bytes(VmCall *call, G_GNUC_UNUSED void *context) {
    Image *image = vm_arg_external(call, 0);
    vm_return(call, vm_bytes(surface_data(image_pixels(image)), cost_of(image)));
}

static void image_from_bytes(VmCall *call, void *context) {
    int width = (int)vm_arg_number(call, 0);
    int height = (int)vm_arg_number(call, 1);
    size_t size = 0;
    const void *bytes = vm_arg_bytes(call, 2, &size);
    Image *image =
        image_of_pixels(width, height, size && size == (size_t)width * height * 4 ? bytes : NULL);
    return_image(call, host_vm(((Scope *)context)->host), image);
}

void define_image_natives(Scope *scope) {
    static const VmFunction natives[] = {
        {"loadImage", load_image},
        {"decodeImage", decode_image},
        {"imageSize", image_size},
        {"imageSizeProblem", size_problem},
        {"encodeAsBase64", encode_as_base64},
        {"encodeOnPool", encode_on_pool},
        {"imageBytes", image_bytes},
        {"imageFromBytes", image_from_bytes},
    };
    vm_define(host_vm(scope->host), natives, G_N_ELEMENTS(natives), scope);
}

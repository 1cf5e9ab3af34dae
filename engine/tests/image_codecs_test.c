/* What image files decode to, and why some do not. */
#include "engine/render/image/codecs.h"
#include "engine/tests/testing.h"

#include <unistd.h>

#define BYTES(literal) (const uint8_t *)(literal), sizeof(literal) - 1
#define RED 0xFFFF0000
#define BLUE 0xFF0000FF

static void assert_refused(const uint8_t *bytes, size_t size, const char *reason) {
    g_autoptr(GError) error = NULL;
    assert_null(image_decode(bytes, size, &error));
    assert_contains(error->message, reason);
}

/* Red on the left, and blue on the right. */
static Image *flag_new(void) {
    Image *flag = image_new(32, 16);
    uint32_t *pixels = surface_data(image_pixels(flag));
    for (int i = 0; i < flag->width * flag->height; i++)
        pixels[i] = i % flag->width < flag->width / 2 ? RED : BLUE;
    return flag;
}

static void a_size_past_the_limit_is_refused_from_the_header_alone(G_GNUC_UNUSED void **state) {
    assert_refused(BYTES("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x20\x01\0\0\0\x01"),
                   "8193 by 1 pixels");
    assert_refused(BYTES("GIF89a\x01\x10\x00\x10\0\0\0"), "4097 by 4096 pixels");
    assert_refused(BYTES("\xff\xd8\xff\xc0\0\x0b\x08\x75\x30\x75\x30\x01\x01\x11\0"),
                   "30000 by 30000 pixels");
    assert_refused(BYTES("<svg xmlns='http://www.w3.org/2000/svg' width='1e6' height='2'/>"),
                   "1000000 by 2 pixels");
    assert_refused(BYTES("<svg xmlns='http://www.w3.org/2000/svg'><image href='data:;base64,'/>"
                         "<image href='data:image/gif;base64,R0lG&#10;ODlh\nARAAEAAA'/></svg>"),
                   "holds a bitmap that is too large: it is 4097 by 4096 pixels");
}

static void a_file_that_is_cut_short_is_damaged(G_GNUC_UNUSED void **state) {
    g_autoptr(Image) flag = flag_new();
    g_autoptr(GByteArray) png = image_encode_png(flag);
    for (size_t size = 4; size < png->len; size++)
        assert_refused(png->data, size, "damaged PNG");
    g_autoptr(GByteArray) jpeg = image_encode_jpeg(flag, 1);
    assert_refused(jpeg->data, 100, "damaged JPEG");
    assert_refused(BYTES("GIF89a\x01\0\x01\0\0\0\0,"), "damaged GIF");
    assert_refused(BYTES("<svg xmlns='http://www.w3.org/2000/svg'><g>"), "damaged SVG");
    assert_refused(BYTES("RIFF....WEBP"), "not a PNG, JPEG, GIF or SVG");
    assert_refused(NULL, 0, "empty");
}

static void a_photo_is_turned_as_its_camera_says(G_GNUC_UNUSED void **state) {
    g_autoptr(Image) flag = flag_new();
    g_autoptr(GByteArray) jpeg = image_encode_jpeg(flag, 1);
    g_byte_array_remove_range(jpeg, 0, 2);
    g_byte_array_prepend(jpeg,
                         BYTES("\xff\xd8\xff\xe1\0\x1e"
                               "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0"));
    g_autoptr(Image) photo = image_decode(jpeg->data, jpeg->len, NULL);
    assert_int_equal(photo->width, 16);
    assert_int_equal(photo->height, 32);
    assert_int_equal(surface_data(photo->pixels)[15] & 0xFFF0F0F0, RED & 0xFFF0F0F0);
}

/* A screen of two pixels, with red and blue as its colours, that repeats once. */
#define GIF_START "GIF89a\x02\0\x01\0\x80\0\0\xff\0\0\0\0\xff!\xff\x0bNETSCAPE2.0\x03\x01\x01\0\0"
#define GIF_FRAME(disposal, delay, x, codes)                                                       \
    "!\xf9\x04" disposal delay "\0\0\0," x "\0\0\0\x01\0\x01\0\0\x02\x02" codes "\x01\0"

static void each_frame_of_a_gif_lies_on_what_the_last_has_left(G_GNUC_UNUSED void **state) {
    g_autoptr(Image) gif = image_decode(BYTES(GIF_START                                //
                                                  GIF_FRAME("\x04", "\x05", "\0", "D") /* kept */
                                              GIF_FRAME("\x0c", "\x01", "\0", "L")     /* undone */
                                              GIF_FRAME("\x08", "\0", "\x01", "L")     /* erased */
                                              GIF_FRAME("\x04", "\x02", "\0", "L") ";"),
                                        NULL);
    static const uint32_t expected[][3] = {
        {RED, 0, 50}, {BLUE, 0, 100}, {RED, BLUE, 100}, {BLUE, 0, 20}};
    assert_int_equal(gif->plays, 2);
    assert_int_equal(gif->frames->len, G_N_ELEMENTS(expected));
    for (size_t i = 0; i < gif->frames->len; i++) {
        const ImageFrame *frame = &g_array_index(gif->frames, ImageFrame, i);
        uint32_t found[3] = {[2] = frame->delay_ms};
        assert_true(bitmap_unpack(frame->packed, found, 2));
        assert_memory_equal(found, expected[i], sizeof found);
    }
}

static void an_svg_is_drawn_at_the_size_that_is_asked_for(G_GNUC_UNUSED void **state) {
    g_autoptr(Image) svg =
        image_decode(BYTES("<svg xmlns='http://www.w3.org/2000/svg' width='2' height='1'>"
                           "<rect width='1' height='1' fill='red'/></svg>"),
                     NULL);
    cairo_surface_t *drawn = image_source(svg, 10);
    assert_int_equal(cairo_image_surface_get_width(drawn), 20);
    assert_int_equal(surface_data(drawn)[9], RED);
    assert_int_equal(surface_data(drawn)[10], 0);
    cairo_surface_destroy(drawn);
}

/* The pixel that an SVG of this content shows. */
static uint32_t svg_pixel(const char *format, const char *address) {
    g_autoptr(GString) text = g_string_new(format);
    g_string_replace(text, "ADDRESS", address, 0);
    g_string_prepend(text, "<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1' "
                           "xmlns:xi='http://www.w3.org/2001/XInclude'>");
    g_string_append(text, "</svg>");
    g_autoptr(Image) svg = image_decode((const uint8_t *)text->str, text->len, NULL);
    assert_non_null(svg);
    cairo_surface_t *drawn = image_source(svg, 1);
    uint32_t pixel = surface_data(drawn)[0];
    cairo_surface_destroy(drawn);
    return pixel;
}

static void an_svg_reads_what_it_embeds_and_no_file(G_GNUC_UNUSED void **state) {
    static const char red[] = "<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'>"
                              "<rect id='r' width='1' height='1' fill='red'/></svg>";
    static const char *const uses[] = {"<use href='ADDRESS#r'/>",
                                       "<image href='ADDRESS' width='1' height='1'/>",
                                       "<xi:include href='ADDRESS'><xi:fallback/></xi:include>"};
    g_autofree char *path = NULL;
    close(g_file_open_tmp("red-XXXXXX.svg", &path, NULL));
    assert_true(g_file_set_contents(path, red, -1, NULL));
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++)
        assert_int_equal(svg_pixel(uses[i], uri) | svg_pixel(uses[i], path), 0);
    unlink(path);
    g_autofree char *digits = g_base64_encode(BYTES(red));
    g_autofree char *embedded = g_strconcat("data:image/svg+xml;base64,", digits, NULL);
    assert_int_equal(svg_pixel(uses[2], embedded), RED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_size_past_the_limit_is_refused_from_the_header_alone),
        cmocka_unit_test(a_file_that_is_cut_short_is_damaged),
        cmocka_unit_test(a_photo_is_turned_as_its_camera_says),
        cmocka_unit_test(each_frame_of_a_gif_lies_on_what_the_last_has_left),
        cmocka_unit_test(an_svg_reads_what_it_embeds_and_no_file),
        cmocka_unit_test(an_svg_is_drawn_at_the_size_that_is_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Commits written by hand: what fills their items, how their layers move, and how they are saved.
 */
#include "app/tests/drawn.h"

#include "engine/trace/bitmaps.h"
#include "engine/trace/file/record_json.h"
#include "engine/trace/file/trace_file.h"
#include "engine/trace/moment.h"

#define WHITE 0xFFFFFF
#define RED 0xFF0000
#define BLUE 0x0000FF
#define BLACK 0x000000
#define OPAQUE(rgb) ((Color)(rgb) << 8 | 0xFF)
#define SQUARE ((Rect){100, 100, 100, 100})

static GByteArray *empty_commit(void) {
    GByteArray *commit = g_byte_array_new();
    display_list_begin(commit, &(DisplayHeader){.width = DRAWN_WIDTH,
                                                .height = DRAWN_HEIGHT,
                                                .background = OPAQUE(WHITE)});
    return commit;
}

static void add(GByteArray *commit, DisplayItem item, const void *details) {
    item.transform = TRANSFORM_IDENTITY;
    item.clip = rect_is_empty(item.clip) ? NO_CLIP : item.clip;
    display_list_add(commit, &item, details);
}

static void draw_at(const GByteArray *commit, Nanos time, const Trace *trace, float zoom) {
    draw_picture((Picture){.data = commit->data, .size = commit->len, .time = time, .trace = trace},
                 zoom);
}

static void add_gradient(GByteArray *commit, DisplayGradient gradient) {
    add(commit,
        (DisplayItem){.type = DISPLAY_GRADIENT,
                      .rect = SQUARE,
                      .color = OPAQUE(WHITE),
                      .text_size = gradient_size(&gradient)},
        &gradient);
}

static void draw_gradient(DisplayGradient gradient, float zoom) {
    g_autoptr(GByteArray) commit = empty_commit();
    add_gradient(commit, gradient);
    draw_at(commit, 0, NULL, zoom);
}

static DisplayGradient red_to_blue(GradientShape shape, Transform to_offset) {
    return (DisplayGradient){.tile.rect = SQUARE,
                             .to_offset = to_offset,
                             .shape = (uint8_t)shape,
                             .stop_count = 2,
                             .stops = {{0, OPAQUE(RED)}, {1, OPAQUE(BLUE)}}};
}

static void gradients_have_three_shapes(G_GNUC_UNUSED void **state) {
    draw_gradient(red_to_blue(GRADIENT_LINEAR, transform_place(0, 0, 0.01F)), 1);
    assert_pixel(124, 110, 0xC0003F);
    assert_pixel(174, 190, 0x4100BE);
    assert_pixel(200, 150, WHITE);
    draw_gradient(red_to_blue(GRADIENT_RADIAL, transform_place(-1, -1, 0.02F)), 1);
    assert_pixel(174, 150, 0x82007D);
    assert_pixel(102, 102, BLUE);
    draw_gradient(red_to_blue(GRADIENT_CONIC, transform_translation(-50, -50)), 1);
    assert_pixel(190, 150, 0xBF0040);
    assert_pixel(110, 150, 0x4000BF);
}

static void a_gradient_to_transparent_does_not_turn_grey(G_GNUC_UNUSED void **state) {
    DisplayGradient gradient = red_to_blue(GRADIENT_LINEAR, transform_place(0, 0, 0.01F));
    gradient.stops[1].color = 0;
    draw_gradient(gradient, 1);
    assert_pixel(150, 150, 0xFF8181);
}

static void stripes_repeat_and_stay_sharp_when_enlarged(G_GNUC_UNUSED void **state) {
    DisplayGradient stripes = {
        .tile.rect = SQUARE,
        .to_offset = TRANSFORM_IDENTITY,
        .repeats = true,
        .stop_count = 4,
        .stops = {{0, OPAQUE(RED)}, {10, OPAQUE(RED)}, {10, OPAQUE(BLUE)}, {20, OPAQUE(BLUE)}}};
    draw_gradient(stripes, 3);
    assert_pixel(389, 400, RED);
    assert_pixel(390, 400, BLUE);
    assert_pixel(419, 400, BLUE);
    assert_pixel(420, 400, RED);
}

static void add_shadow(GByteArray *commit, float radius, DisplayShadow shadow) {
    add(commit,
        (DisplayItem){.type = DISPLAY_SHADOW,
                      .rect = SQUARE,
                      .radius = radius,
                      .color = OPAQUE(BLACK),
                      .text_size = sizeof shadow},
        &shadow);
}

static void draw_shadow(float radius, DisplayShadow shadow) {
    g_autoptr(GByteArray) commit = empty_commit();
    add_shadow(commit, radius, shadow);
    draw_at(commit, 0, NULL, 1);
}

/* The greys are those of a Gaussian whose deviation is half the blur. */
static void a_shadow_is_blurred_and_hidden_under_its_box(G_GNUC_UNUSED void **state) {
    draw_shadow(0, (DisplayShadow){.offset = {50, 0}, .blur = 20});
    assert_pixel(190, 150, WHITE);
    assert_pixel(210, 150, BLACK);
    assert_pixel_near(250, 150, 0x858585, 5);
    assert_pixel_near(260, 150, 0xDADADA, 5);
    assert_pixel_near(250, 200, 0xC5C5C5, 5);
    assert_pixel(281, 150, WHITE);
}

static void a_spread_keeps_square_corners_square(G_GNUC_UNUSED void **state) {
    draw_shadow(0, (DisplayShadow){.spread = 10});
    assert_pixel(90, 90, BLACK);
    assert_pixel(89, 90, WHITE);
    draw_shadow(50, (DisplayShadow){.spread = 10});
    assert_pixel(95, 95, WHITE);
    assert_pixel(111, 111, BLACK);
}

static void an_inset_shadow_is_seen_only_inside(G_GNUC_UNUSED void **state) {
    draw_shadow(0, (DisplayShadow){.offset = {20, 0}, .is_inset = true});
    assert_pixel(99, 150, WHITE);
    assert_pixel(119, 150, BLACK);
    assert_pixel(120, 150, WHITE);
    assert_pixel(199, 150, WHITE);
}

static void blurred_text_reaches_past_its_letters(G_GNUC_UNUSED void **state) {
    for (int blur = 0; blur <= 20; blur += 20) {
        g_autoptr(GByteArray) commit = empty_commit();
        add(commit,
            (DisplayItem){.type = DISPLAY_TEXT,
                          .rect = SQUARE,
                          .font.size = 80,
                          .radius = (float)blur,
                          .color = OPAQUE(BLACK),
                          .text_size = 3},
            "MMM");
        draw_at(commit, 0, NULL, 1);
        assert_int_equal(drawn_pixel(165, 105) != WHITE, blur > 0);
    }
}

/* A square whose columns have the two colours in turn. */
static void record_bitmap(Trace *trace, Record record, uint16_t side, uint32_t even, uint32_t odd) {
    size_t count = (size_t)side * side;
    g_autofree uint32_t *pixels = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        pixels[i] = 0xFF000000 | (i % 2 ? odd : even);
    g_autoptr(GBytes) packed = bitmap_pack(pixels, count);
    record.type = RECORD_BITMAP;
    record.bitmap.width = record.bitmap.height = side;
    record.size = (uint32_t)g_bytes_get_size(packed);
    trace_append(trace, &record, g_bytes_get_data(packed, NULL));
}

static void add_bitmap(GByteArray *commit, float radius, DisplayBitmap bitmap) {
    add(commit,
        (DisplayItem){.type = DISPLAY_BITMAP,
                      .rect = SQUARE,
                      .radius = radius,
                      .color = OPAQUE(WHITE),
                      .text_size = sizeof bitmap},
        &bitmap);
}

static void draw_bitmap(const Trace *trace, Nanos time, float radius, DisplayBitmap bitmap) {
    g_autoptr(GByteArray) commit = empty_commit();
    add_bitmap(commit, radius, bitmap);
    draw_at(commit, time, trace, 1);
}

static Trace *empty_trace(void) {
    return trace_new(&(TraceInfo){.target = "page.html"});
}

static void a_bitmap_is_placed_tiled_and_rounded(G_GNUC_UNUSED void **state) {
    g_autoptr(Trace) trace = empty_trace();
    BitmapId id = bitmap_id(1, 1);
    record_bitmap(trace, (Record){.id = id}, 100, RED, BLUE);
    draw_bitmap(trace, 0, 0, (DisplayBitmap){.tile.rect = SQUARE, .id = id});
    assert_pixel(100, 100, RED);
    assert_pixel(199, 199, BLUE);
    draw_bitmap(trace, 0, 50, (DisplayBitmap){.tile.rect = SQUARE, .id = id});
    assert_pixel(102, 102, WHITE);
    assert_pixel(151, 150, BLUE);
    draw_bitmap(trace, 0, 0,
                (DisplayBitmap){.tile = {{151, 150, 100, 100}, .repeats_x = true}, .id = id});
    assert_pixel(110, 149, WHITE);
    assert_pixel(110, 150, BLUE);
}

static void a_bitmap_that_is_drawn_small_is_averaged(G_GNUC_UNUSED void **state) {
    g_autoptr(Trace) trace = empty_trace();
    record_bitmap(trace, (Record){.id = bitmap_id(1, 1)}, 700, RED, BLUE);
    draw_bitmap(trace, 0, 0, (DisplayBitmap){.tile.rect = SQUARE, .id = bitmap_id(1, 1)});
    for (int x = 100; x < 200; x++)
        assert_pixel(x, 150, 0x800080);
}

static void an_animated_image_changes_with_no_new_commit(G_GNUC_UNUSED void **state) {
    g_autoptr(Trace) trace = empty_trace();
    Record frame = {.id = bitmap_id(1, 1), .kind = BITMAP_FRAME, .bitmap.delay_ms = 100};
    record_bitmap(trace, frame, 4, RED, RED);
    frame.id++;
    record_bitmap(trace, frame, 4, BLUE, BLUE);
    for (int i = 0; i < 4; i++) {
        draw_bitmap(trace, (50 + 100 * i) * MILLISECOND, 0,
                    (DisplayBitmap){.tile.rect = SQUARE, .id = bitmap_id(1, 0)});
        assert_pixel(150, 150, i % 2 ? BLUE : RED);
    }
}

static void a_dropped_bitmap_leaves_a_notice(G_GNUC_UNUSED void **state) {
    g_autoptr(Trace) trace = trace_new(&(TraceInfo){.target = "page.html", .max_bytes = 1 << 16});
    for (uint32_t number = 1; number < 1000; number++)
        record_bitmap(trace, (Record){.id = bitmap_id(1, number), .time = number}, 100, RED, RED);
    draw_bitmap(trace, 1, 0, (DisplayBitmap){.tile.rect = SQUARE, .id = bitmap_id(1, 1)});
    assert_pixel(102, 102, 0xE4E6EB);
    int inked = 0;
    for (int y = 100; y < 200; y++)
        for (int x = 100; x < 200; x++)
            inked += (drawn_pixel(x, y) & 0xFF) < 0x80;
    assert_true(inked > 100);
}

/* A layer that takes one second to go through `step` and to fade away, about SQUARE's centre. */
static GByteArray *moving_commit(TransformStep step) {
    g_autoptr(Motion) motion = motion_new("#square");
    motion->origin = rect_centre(SQUARE);
    MotionAnimation *animation = motion_add_animation(motion, "go", "");
    animation->playback = (Playback){.hold = NAN, .rate = 1};
    animation->timing.duration = 1000;
    animation->timing.iterations = 1;
    motion_add_keyframe(animation, MOTION_TRANSFORM);
    MotionKeyframe *last = motion_add_keyframe(animation, MOTION_TRANSFORM);
    last->timing.offset = 1;
    transform_list_append(&last->transform, step);
    motion_add_keyframe(animation, MOTION_OPACITY)->opacity = 1;
    motion_add_keyframe(animation, MOTION_OPACITY)->timing.offset = 1;
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    motion_encode(motion, bytes);
    DisplayLayer layer = PLAIN_LAYER;
    layer.motion_size = bytes->len;
    GByteArray *commit = empty_commit();
    display_list_add_layer(commit, &layer, bytes->data);
    DisplayItem item = {.rect = SQUARE, .color = OPAQUE(RED), .layer = 1, .group = 1};
    add(commit, item, "");
    item.color = OPAQUE(BLUE);
    item.clip = (Rect){100, 100, 50, 50};
    add(commit, item, "");
    return commit;
}

static void a_layer_moves_and_fades_with_the_time(G_GNUC_UNUSED void **state) {
    g_autoptr(GByteArray) commit = moving_commit((TransformStep){STEP_TRANSLATE, {400}});
    draw_at(commit, 0, NULL, 1);
    assert_pixel(110, 110, BLUE);
    draw_at(commit, SECOND / 2, NULL, 1);
    assert_pixel(110, 110, WHITE);
    assert_pixel(310, 110, 0x8080FF);
    assert_pixel(390, 110, 0xFF8080);
}

static void an_items_clip_turns_with_its_layer(G_GNUC_UNUSED void **state) {
    g_autoptr(GByteArray) commit = moving_commit((TransformStep){STEP_ROTATE, {90}});
    draw_at(commit, SECOND / 2, NULL, 1);
    assert_pixel(150, 115, 0x8080FF);
    assert_pixel(175, 142, 0xFF8080);
}

static GByteArray *commit_of_everything(void) {
    GByteArray *commit = moving_commit((TransformStep){STEP_SCALE, {2, 2}});
    add_shadow(commit, 8, (DisplayShadow){.offset = {2, 3}, .blur = 4, .spread = 5});
    add_gradient(commit, red_to_blue(GRADIENT_CONIC, transform_translation(-50, -50)));
    add_bitmap(commit, 4, (DisplayBitmap){.tile = {SQUARE, 1, 0}, .id = bitmap_id(1, 1)});
    return commit;
}

static void drawing_only_what_changed_gives_the_whole_picture(G_GNUC_UNUSED void **state) {
    g_autoptr(GByteArray) commit = commit_of_everything();
    g_autoptr(GByteArray) blank = empty_commit();
    for (Nanos time = 0; time < SECOND / 2; time += SECOND / 20)
        draw_at(commit, time, NULL, 1.5F);
    draw_at(commit, SECOND / 2, NULL, 1.5F);
    g_autoptr(GBytes) patched = drawn_pixels();
    draw_at(blank, 0, NULL, 1);
    draw_at(commit, SECOND / 2, NULL, 1.5F);
    const uint32_t *expected = g_bytes_get_data(patched, NULL);
    for (int y = 0; y < DRAWN_HEIGHT; y++)
        for (int x = 0; x < DRAWN_WIDTH; x++)
            assert_pixel(x, y, expected[y * DRAWN_WIDTH + x] & 0xFFFFFF);
}

static void a_commit_is_saved_whole_and_a_repeat_as_counts(G_GNUC_UNUSED void **state) {
    g_autoptr(GByteArray) commit = commit_of_everything();
    g_autoptr(GByteArray) none = g_byte_array_new();
    const GByteArray *earlier[] = {none, commit};
    for (size_t i = 0; i < G_N_ELEMENTS(earlier); i++) {
        g_autoptr(json_t) json = picture_to_json(commit->data, commit->len, earlier[i]);
        assert_int_equal(json_array_size(json_object_get(json, "items")), i ? 1 : 5);
        assert_int_equal(json_is_integer(json_array_get(json_object_get(json, "layers"), 0)), i);
        g_autoptr(GByteArray) loaded = g_byte_array_new();
        assert_null(picture_from_json(json, loaded, earlier[i]));
        assert_int_equal(loaded->len, commit->len);
        assert_memory_equal(loaded->data, commit->data, commit->len);
    }
}

static void assert_refused(const char *text, const char *key) {
    g_autoptr(json_t) json = json_loads(text, 0, NULL);
    g_autoptr(GByteArray) none = g_byte_array_new();
    g_autoptr(GByteArray) loaded = g_byte_array_new();
    assert_non_null(json);
    assert_string_equal(picture_from_json(json, loaded, none), key);
}

static void a_wrong_value_is_refused_by_its_key(G_GNUC_UNUSED void **state) {
#define ITEM(rest) "{\"items\": [{\"family\": \"sans\", \"type\": " rest "}]}"
#define LAYERS(value) "{\"items\": [], \"layers\": " value "}"
    assert_refused(LAYERS("3"), "layers");
    assert_refused(LAYERS("[3]"), "layers");
    assert_refused(LAYERS("[{\"parent\": 1}]"), "parent");
    assert_refused(LAYERS("[{}, {\"follows\": 2}]"), "follows");
    assert_refused(LAYERS("[{\"motion\": {}}]"), "animations");
    assert_refused(ITEM("\"box\", \"layer\": 1"), "layer");
    assert_refused(ITEM("\"gradient\", \"shape\": \"linear\", \"stops\": []"), "stops");
    assert_refused(ITEM("\"gradient\", \"shape\": \"wavy\", \"stops\": [{}]"), "shape");
    assert_refused(ITEM("\"shadow\", \"blur\": \"much\""), "blur");
}

/* The ring holds whatever a page wrote. */
static void a_damaged_commit_is_drawn_and_saved_up_to_the_damage(G_GNUC_UNUSED void **state) {
    g_autoptr(Trace) trace = empty_trace();
    record_bitmap(trace, (Record){.id = bitmap_id(1, 1)}, 4, RED, BLUE);
    g_autoptr(GByteArray) commit = commit_of_everything();
    g_autoptr(GByteArray) none = g_byte_array_new();
    g_autoptr(GByteArray) loaded = g_byte_array_new();
    for (guint at = 0; at + 4 <= commit->len; at += 3) {
        g_autofree uint8_t *damaged = g_memdup2(commit->data, commit->len);
        memset(damaged + at, at % 2 ? 0xFF : 0x7E, 4);
        draw_picture(
            (Picture){.data = damaged, .size = commit->len, .time = SECOND / 2, .trace = trace},
            0.25F);
        g_autoptr(json_t) json = picture_to_json(damaged, commit->len, none);
        assert_null(picture_from_json(json, loaded, none));
    }
    a_layer_moves_and_fades_with_the_time(NULL);
}

static void a_trace_of_format_1_gives_the_same_pictures(G_GNUC_UNUSED void **state) {
    const char *path = SOURCE_DIR "/app/tests/traces/format-1.json";
    g_autoptr(Trace) trace = trace_load(path, path, NULL, NULL);
    g_autofree Moment *moment = g_new(Moment, 1);
    moment_at(moment, trace, NEVER);
    draw_picture((Picture){.data = moment->picture, .size = moment->picture_size}, 1);
    assert_pixel(20, 20, 0x00AA66);
    assert_pixel(8, 40, 0x4F4F4F);
    assert_pixel(207, 40, 0x4F4F4F);
    assert_pixel(208, 40, WHITE);

    g_autoptr(json_t) file = json_load_file(path, 0, NULL);
    json_t *records = json_object_get(json_object_get(file, "loopscope"), "records");
    g_autoptr(GByteArray) previous = g_byte_array_new();
    for (size_t i = 0; i < json_array_size(records); i++) {
        json_t *then = json_object_get(json_array_get(records, i), "picture");
        if (!then)
            continue;
        GByteArray *loaded = g_byte_array_new();
        assert_null(picture_from_json(then, loaded, previous));
        g_autoptr(json_t) now = picture_to_json(loaded->data, loaded->len, previous);
        g_autofree char *expected = json_dumps(then, JSON_SORT_KEYS | JSON_REAL_PRECISION(7));
        g_autofree char *found = json_dumps(now, JSON_SORT_KEYS | JSON_REAL_PRECISION(7));
        assert_string_equal(found, expected);
        g_byte_array_unref(previous);
        previous = loaded;
    }
    assert_int_equal(previous->len, moment->picture_size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gradients_have_three_shapes),
        cmocka_unit_test(a_gradient_to_transparent_does_not_turn_grey),
        cmocka_unit_test(stripes_repeat_and_stay_sharp_when_enlarged),
        cmocka_unit_test(a_shadow_is_blurred_and_hidden_under_its_box),
        cmocka_unit_test(a_spread_keeps_square_corners_square),
        cmocka_unit_test(an_inset_shadow_is_seen_only_inside),
        cmocka_unit_test(blurred_text_reaches_past_its_letters),
        cmocka_unit_test(a_bitmap_is_placed_tiled_and_rounded),
        cmocka_unit_test(a_bitmap_that_is_drawn_small_is_averaged),
        cmocka_unit_test(an_animated_image_changes_with_no_new_commit),
        cmocka_unit_test(a_dropped_bitmap_leaves_a_notice),
        cmocka_unit_test(a_layer_moves_and_fades_with_the_time),
        cmocka_unit_test(an_items_clip_turns_with_its_layer),
        cmocka_unit_test(drawing_only_what_changed_gives_the_whole_picture),
        cmocka_unit_test(a_commit_is_saved_whole_and_a_repeat_as_counts),
        cmocka_unit_test(a_wrong_value_is_refused_by_its_key),
        cmocka_unit_test(a_damaged_commit_is_drawn_and_saved_up_to_the_damage),
        cmocka_unit_test(a_trace_of_format_1_gives_the_same_pictures),
    };
    return cmocka_run_group_tests(tests, drawn_setup, drawn_teardown);
}

/* Films made from storyboards, their captions as WebVTT, and their sound. */
#include "app/tests/footage.h"

#include <stdlib.h>
#include <string.h>

enum { RED = 0xFF0000, BLUE = 0x0000FF, TOLERANCE = 24 };

/* It turns from red to blue after one second. */
static void write_page(void) {
    scratch_write("talk/page.html",
                  "<body style='background:#f00'>\n<button id=go></button>\n"
                  "<script>\n"
                  "setTimeout(() => document.body.style.background = '#00f', 950)\n"
                  "</script>\n");
}

/* With ' for ". */
static const char *write_story(const char *text) {
    write_page();
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    return scratch_write("talk/film.story.json", json);
}

static char *read_scratch(const char *name) {
    char *text = NULL;
    assert_true(g_file_get_contents(scratch_path(name), &text, NULL, NULL));
    return text;
}

static bool is_mostly(const Footage *video, size_t frame, uint32_t color) {
    return footage_count_color(video, frame, footage_whole(video), color, TOLERANCE) >
           video->width * video->height / 2;
}

static void a_card_and_a_paused_run_take_eight_seconds(G_GNUC_UNUSED void **state) {
    const char *story = write_story(
        "{'size': '1080x1920', 'scenes': [{'title': 'Why is it stuck?', 'hold_ms': 2000},"
        " {'targets': ['page.html'], 'clicks': ['#go@1000'], 'for_ms': 4000, 'view': 'page',"
        "  'cues': [{'at_ms': 1500, 'view': 'code', 'caption': 'Here', 'hold_ms': 2000}]}]}");
    g_autoptr(Footage) video =
        record("eight.mp4", story, "--size", "90x160", "--fps", "10", "--vtt", "eight.vtt");
    assert_int_equal(video->count, 80);
    assert_int_equal(video->width, 90);
    Region all = footage_whole(video);
    assert_true(footage_count_color(video, 0, all, footage_pixel(video, 0, 0, 0), TOLERANCE) <
                all.width * all.height);
    assert_true(is_mostly(video, 29, RED));
    assert_true(is_mostly(video, 34, BLUE));
    assert_false(is_mostly(video, 45, BLUE));
    assert_int_equal(footage_difference(video, 39, video, 54, all), 0);
    assert_true(is_mostly(video, 59, BLUE));
    /* The page fades out, in several steps. */
    for (size_t frame = 35; frame < 38; frame++)
        assert_true((footage_pixel(video, frame, 60, 110) & 0xFF) + 10 <
                    (footage_pixel(video, frame - 1, 60, 110) & 0xFF));
    g_autofree char *captions = read_scratch("eight.vtt");
    assert_string_equal(captions, "WEBVTT\n\n00:00:03.500 --> 00:00:05.500\nHere\n");
}

static void a_cue_changes_the_speed_from_its_moment_on(G_GNUC_UNUSED void **state) {
    const char *story = write_story(
        "{'size': '64x36', 'fps': 10, 'scenes': [{'targets': ['page.html'], 'for_ms': 2000,"
        " 'view': 'page', 'hold_ms': 300,"
        " 'cues': [{'at_ms': 1200, 'speed': 2}, {'at_ms': 500, 'speed': 0.5}]}]}");
    g_autoptr(Footage) video = record("speeds.mp4", story);
    assert_int_equal(video->count, 5 + 14 + 4 + 3);
    assert_true(is_mostly(video, 13, RED));
    assert_true(is_mostly(video, 15, BLUE));
}

static void saved_traces_give_the_same_bytes_each_time(G_GNUC_UNUSED void **state) {
    const char *story = write_story(
        "{'size': '160x90', 'fps': 5, 'scenes': [{'title': 'Again', 'hold_ms': 200},"
        " {'targets': ['run.json'], 'cues': [{'at_ms': 400, 'spotlight': 4, 'view': 'code'}]}]}");
    g_autoptr(Program) run = loopscope("run", "talk/page.html", "--clock", "virtual", "--for",
                                       "1200", "--trace", "talk/run.json");
    assert_status(run, 0);
    footage_free(record("first.mp4", story));
    footage_free(record("second.mp4", story));
    g_autoptr(Program) compared =
        program_run(.program = "cmp", .args = ARGS("first.mp4", "second.mp4"));
    assert_status(compared, 0);
}

static void a_range_of_steps_shows_those_steps(G_GNUC_UNUSED void **state) {
    scratch_write("talk/steps.js", "let a = 1;\na++;\nconsole.log(a);\nconsole.log(a + 1);\n");
    /* A step's time is shown, and varies from run to run. */
    g_autoptr(Program) run = loopscope("explain", "talk/steps.js", "--trace", "talk/steps.json");
    assert_status(run, 0);
    const char *story = write_story(
        "{'size': '640x360', 'scenes': [{'targets': ['steps.json'], 'steps': [3, 3]}]}");
    g_autoptr(Footage) only = record("only.png", story);
    story =
        write_story("{'size': '640x360', 'scenes': [{'targets': ['steps.json'], 'steps': [2, 4],"
                    " 'speed': 1000, 'cues': [{'at_step': 3, 'hold_ms': 1000}]}]}");
    g_autoptr(Footage) paused = record("paused.png", story, "--at", "500");
    story = write_story(
        "{'size': '640x360', 'scenes': [{'targets': ['steps.json'], 'steps': [3, 4]}]}");
    g_autoptr(Footage) next = record("next.png", story);
    assert_int_equal(footage_difference(only, 0, paused, 0, footage_whole(only)), 0);
    assert_true(footage_difference(only, 0, next, 0, footage_whole(only)) > 100);

    story = write_story("{'size': '64x36', 'fps': 2, 'scenes': [{'targets': ['steps.json'],"
                        " 'steps': [3, 3], 'captions': ['A@500'],"
                        " 'cues': [{'at_ms': 1000, 'caption': ''}]}]}");
    footage_free(record("range.mp4", story, "--vtt", "range.vtt"));
    g_autofree char *captions = read_scratch("range.vtt");
    assert_string_equal(captions, "WEBVTT\n\n00:00:00.500 --> 00:00:01.000\nA\n");
}

static void a_spotlight_finds_its_line_and_dims_the_rest(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) script = g_string_new(NULL);
    for (int line = 1; line <= 200; line++)
        g_string_append(script, line == 150 ? "void 0; ////////////////////////////////\n" : "\n");
    scratch_write("talk/long.js", script->str);
    const char *story = write_story(
        "{'size': '640x360', 'scenes': [{'targets': ['long.js'], 'for_ms': 2000, 'view': 'code',"
        " 'cues': [{'at_ms': 1000, 'spotlight': 150}]},"
        " {'targets': ['page.html'], 'for_ms': 900, 'cues': [{'at_ms': 0, 'spotlight': 'page'}]},"
        " {'targets': ['page.html'], 'for_ms': 900, 'cues': [{'at_ms': 0, 'spotlight': "
        "'code'}]}]}");
    g_autoptr(Footage) plain = record("plain.png", story, "--at", "900");
    g_autoptr(Footage) line = record("line.png", story, "--at", "1900");
    Region middle = {100, 150, 400, 60};
    assert_true(footage_difference(plain, 0, line, 0, middle) > 300);
    g_autoptr(Footage) page = record("page.png", story, "--at", "2800");
    g_autoptr(Footage) code = record("code.png", story);
    assert_true(footage_count_color(page, 0, footage_whole(page), RED, 0) > 1000);
    assert_int_equal(footage_count_color(code, 0, footage_whole(code), RED, TOLERANCE), 0);
}

static void assert_mistakes(const char *text, const char *const *expected) {
    g_autoptr(Program) run = loopscope("record", write_story(text), "-o", "wrong.gif");
    assert_status(run, 2);
    for (; *expected; expected++)
        assert_contains(run->err, *expected);
    assert_false(g_file_test(scratch_path("wrong.gif"), G_FILE_TEST_EXISTS));
}

static void mistakes_are_named_together_with_their_scene_and_key(G_GNUC_UNUSED void **state) {
    assert_mistakes(
        "{'size': 'big', 'fps': 60, 'scenes': [\n"
        " {'title': 'A', 'hold': 1},\n"
        " {'targets': ['gone.html']},\n"
        " {'targets': ['page.html'], 'clicks': ['#go'], 'for_ms': '5', 'allow_net': ''},\n"
        " {'targets': ['page.html'], 'for_ms': 100, 'cues': [\n"
        "  {'at_ms': 101, 'view': 'cod'}, {'speed': 0, 'spotlight': true}, 7]},\n"
        " {'targets': ['page.html'], 'view': 'sentence'},\n"
        " {'targets': ['page.html'], 'steps': [4, 2]}, {}]}",
        ARGS("film.story.json:1: \"size\": expected WIDTHxHEIGHT", ":1: \"fps\": browsers play",
             ":2: scene 1, \"hold\": unknown key",
             ":3: scene 2, \"targets\": ", ":4: scene 3, \"clicks\": expected SELECTOR@MS",
             "scene 3, \"for_ms\": expected a number",
             "scene 3, \"allow_net\": a storyboard cannot ask",
             ":6: scene 4, cue 1, \"at_ms\": the scene ends at 100 ms",
             "scene 4, cue 1, \"view\": expected all", "scene 4, cue 2, \"at_ms\": a cue needs",
             "scene 4, cue 2, \"speed\": expected", "scene 4, cue 2, \"spotlight\": expected",
             "scene 4, cue 3: expected an object", ":7: scene 5, \"view\": ", "add \"steps\"",
             ":8: scene 6, \"steps\": expected", ":8: scene 7, \"targets\": a scene needs"));
    assert_mistakes("[]", ARGS("film.story.json:1: expected an object"));
}

static void mistakes_that_only_a_run_shows_are_named_too(G_GNUC_UNUSED void **state) {
    assert_mistakes("{'scenes': [{'targets': ['page.html'], 'steps': [1, 999]},"
                    " {'targets': ['page.html'], 'cues': [{'at_ms': 9000, 'spotlight': 6}]}]}",
                    ARGS("scene 1, \"steps\": the run has ",
                         "scene 2, cue 1, \"at_ms\": the scene ends at 24",
                         "scene 2, cue 1, \"spotlight\": ", "page.html ends at line 5"));
    assert_mistakes("{'scenes': [{'targets': ['page.html'], 'clicks': ['#gone@10']}]}",
                    ARGS("scene 1, \"clicks\": Cannot click #gone: no element matches it"));
    assert_mistakes("{'scenes': [{'targets': ['page.html'], 'view': 'page',"
                    " 'cues': [{'at_ms': 0, 'spotlight': 4}]}]}",
                    ARGS("scene 1, cue 1, \"spotlight\": the view has no code"));
}

static void no_output_takes_the_place_of_an_input(G_GNUC_UNUSED void **state) {
    const char *story = write_story("{'scenes': [{'title': 'A'}]}");
    g_autoptr(Program) run = loopscope("record", story, "-o", "a.mp4", "--vtt", story);
    assert_status(run, 2);
    assert_contains(run->err, "which is a storyboard");
    const char *voice = scratch_write("voice.mp4", "precious");
    g_autoptr(Program) dubbed = loopscope("record", story, "-o", voice, "--audio", voice);
    assert_status(dubbed, 2);
    assert_contains(dubbed->err, "would be lost");
    g_autoptr(Program) mixed_up = loopscope("record", story, "-o", "a.gif", "--vtt", voice);
    assert_status(mixed_up, 2);
    assert_contains(mixed_up->err, "which is not a file of captions");
    g_autofree char *kept = read_scratch("voice.mp4");
    assert_string_equal(kept, "precious");
}

static void a_caption_stays_text_in_webvtt(G_GNUC_UNUSED void **state) {
    write_page();
    footage_free(record("text.mp4", "talk/page.html", "--size", "64x36", "--fps", "10", "--for",
                        "400", "--speed", "0.5", "--vtt", "text.vtt", "--caption",
                        "<b>a&amp;</b>\n\n00:01.000 --> سلام@100", "--caption", " @300"));
    g_autofree char *captions = read_scratch("text.vtt");
    assert_string_equal(captions, "WEBVTT\n\n00:00:00.200 --> 00:00:00.600\n"
                                  "&lt;b&gt;a&amp;amp;&lt;/b&gt;  00:01.000 --&gt; سلام\n");
}

/* Of the sound in a file, and of its part before the silence at its end. */
static void measure_sound(const char *name, double *seconds, double *heard) {
    g_autoptr(Program) run =
        program_run(.program = "ffmpeg", .args = ARGS("-y", "-i", name, "-ac", "1", "-ar", "2000",
                                                      "-f", "s8", "sound.raw"));
    assert_status(run, 0);
    g_autofree char *samples = NULL;
    size_t count = 0;
    assert_true(g_file_get_contents(scratch_path("sound.raw"), &samples, &count, NULL));
    *seconds = (double)count / 2000;
    while (count && abs((signed char)samples[count - 1]) < 4)
        count--;
    *heard = (double)count / 2000;
}

static void a_narration_is_padded_or_cut_to_the_film(G_GNUC_UNUSED void **state) {
    const char *story = write_story("{'size': '64x36', 'fps': 5, 'audio': 'a voice.wav',"
                                    " 'scenes': [{'title': 'A', 'hold_ms': 2000}]}");
    g_autoptr(Program) tone =
        program_run(.program = "ffmpeg",
                    .args = ARGS("-f", "lavfi", "-i", "sine=d=1", "talk/a voice.wav"));
    assert_status(tone, 0);
    double seconds = 0, heard = 0;
    g_autoptr(Program) padded = loopscope("record", story, "-o", "padded.webm");
    assert_status(padded, 0);
    measure_sound("padded.webm", &seconds, &heard);
    assert_float_equal(seconds, 2, 0.1);
    assert_float_equal(heard, 1, 0.1);

    g_autoptr(Program) cut =
        loopscope("record", "talk/page.html", "--for", "400", "--size", "64x36", "--fps", "5",
                  "--audio", "talk/a voice.wav", "-o", "cut.mp4");
    assert_status(cut, 0);
    assert_contains(cut->err, "the sound lasts 1.0 s");
    measure_sound("cut.mp4", &seconds, &heard);
    assert_float_equal(heard, 0.4, 0.1);

    g_autoptr(Program) mute = loopscope("record", story, "--audio", story, "-o", "mute.mp4");
    assert_status(mute, 2);
    assert_contains(mute->err, "--audio: no sound can be read");
}

static void a_failed_film_leaves_no_captions(G_GNUC_UNUSED void **state) {
    const char *story = write_story("{'size': '64x36', 'scenes': [{'title': 'A'}]}");
    g_autoptr(Program) run =
        program_run(.args = ARGS("record", story, "-o", "failed.mp4", "--vtt", "failed.vtt"),
                    .environment = ARGS(path_with_ffmpeg_script("exit 1")));
    assert_status(run, 2);
    assert_false(g_file_test(scratch_path("failed.mp4"), G_FILE_TEST_EXISTS));
    assert_false(g_file_test(scratch_path("failed.vtt"), G_FILE_TEST_EXISTS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_card_and_a_paused_run_take_eight_seconds),
        cmocka_unit_test(a_cue_changes_the_speed_from_its_moment_on),
        cmocka_unit_test(saved_traces_give_the_same_bytes_each_time),
        cmocka_unit_test(a_range_of_steps_shows_those_steps),
        cmocka_unit_test(a_spotlight_finds_its_line_and_dims_the_rest),
        cmocka_unit_test(mistakes_are_named_together_with_their_scene_and_key),
        cmocka_unit_test(mistakes_that_only_a_run_shows_are_named_too),
        cmocka_unit_test(no_output_takes_the_place_of_an_input),
        cmocka_unit_test(a_caption_stays_text_in_webvtt),
        cmocka_unit_test(a_narration_is_padded_or_cut_to_the_film),
        cmocka_unit_test(a_failed_film_leaves_no_captions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

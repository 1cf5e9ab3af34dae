/* Selects, ranges, details and dragged elements answer the mouse and the keys as Chromium's do. */
#include "app/tests/program.h"
#include "app/tests/scripted.h"

/* Chromium's list is a window of its own, which no scripted mouse reaches. */
static void the_mouse_chooses_from_a_drop_down(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write(
        "list.html",
        "<select id=list><option>a<option id=off disabled>b<option id=last>c</select>"
        "<button id=outside>Outside</button><script>"
        "for (const type of ['mousedown', 'input', 'change'])"
        "  addEventListener(type, ({target}) => console.log(type, target.id, list.value));"
        "outside.onclick = () => console.log('open', list.matches(':open'));</script>");
    g_autoptr(Program) run =
        loopscope("run", "--clock", "virtual", "--click", "#list@100", "--click", "#off@200",
                  "--click", "#last@300", "--click", "#list@400", "--click", "#outside@500", page);
    assert_status(run, 0);
    assert_string_equal(run->out, "mousedown list a\ninput list c\nchange list c\n"
                                  "mousedown list c\nmousedown outside c\nopen false\n");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_mouse_chooses_from_a_drop_down)};
    int status = scripted_run_all(SOURCE_DIR "/app/tests/controls", argc > 1 ? argv[1] : NULL);
    return cmocka_run_group_tests(tests, NULL, NULL) || status;
}

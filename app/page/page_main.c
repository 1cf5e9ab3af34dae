#include "app/page/page_main.h"

#include "app/page/protocol.h"
#include "app/page/watchdog.h"
#include "app/terminal/exit_status.h"
#include "engine/record/ring.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* The inspector gets about three times a busy page's share of a core that they both want. */
enum { NICENESS_BESIDE_A_WINDOW = 5 };

typedef struct {
    Launch *launch;
    Ring *ring;
    Watchdog *watchdog;
} Page;

static void write_record(void *context, const Record *record, const void *data) {
    Page *page = context;
    if (record->type == RECORD_START)
        page->launch->started = record->epoch;
    watchdog_rouse(page->watchdog);
    ring_write(page->ring, record, data);
}

static Launch *map_launch(void) {
    struct stat file;
    if (fstat(PAGE_FD_LAUNCH, &file) != 0)
        return NULL;
    void *launch = mmap(NULL, file.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, PAGE_FD_LAUNCH, 0);
    return launch == MAP_FAILED ? NULL : launch;
}

static Engine *create_engine(Page *page) {
    Launch *launch = page->launch;
    const char *path = launch_path(launch);
    static EngineOptions options;
    options = (EngineOptions){
        .run = launch->run,
        .path = path,
        .text = path + strlen(path) + 1,
        .sink = {write_record, page},
        .inputs = launch->inputs,
        .input_count = launch->input_count,
        .answers = launch_answers(launch),
        .answer_count = launch->answer_count,
        .run_for = launch->run_for,
        .width = launch->width,
        .height = launch->height,
        .interactive = launch->interactive,
        .every_line = launch->every_line,
    };
    return engine_new(&options);
}

void page_main(void) {
    /* If the app died before this line, the watchdog finds the control socket closed. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "loopscope-page");
    /* Ctrl+C reaches the whole process group, and the app decides what it means. */
    signal(SIGINT, SIG_IGN);

    static Page page;
    page.launch = map_launch();
    page.ring = ring_attach(PAGE_FD_RING, PAGE_FD_DOORBELL, NULL);
    if (!page.launch || !page.ring) {
        fputs("loopscope: " PAGE_ARGUMENT " is for loopscope's own use\n", stderr);
        _exit(EXIT_USAGE);
    }
    page.watchdog = watchdog_new(page.launch);
    Engine *engine = create_engine(&page);
    watchdog_start(page.watchdog, engine);
    /* On Linux this is for one thread and those that it starts, so the watchdog keeps its rank. */
    if (page.launch->interactive || page.launch->run.vsync != VSYNC_GRID)
        setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS_BESIDE_A_WINDOW);
    /* Freeing a large heap takes half a second; the kernel is faster. */
    _exit(engine_run(engine));
}

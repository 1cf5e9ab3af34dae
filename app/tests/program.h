/* Runs the built loopscope as a user would, on files in a scratch folder. */
#pragma once

#include "engine/tests/testing.h"

#include <glib.h>
#include <stdbool.h>

#define LOOPSCOPE_PROGRAM BUILD_DIR "/loopscope"
#define CASES_DIR SOURCE_DIR "/app/tests/cases"

/* Zero means the default. */
typedef struct {
    const char *const *args;        /* after the program's name; ends in NULL */
    const char *program;            /* LOOPSCOPE_PROGRAM; another is looked for on PATH */
    const char *folder;             /* where it runs: the scratch folder */
    const char *input;              /* its stdin: nothing */
    const char *const *environment; /* "NAME=value" sets and "NAME" unsets; ends in NULL */
} ProgramSetup;

typedef struct {
    GPid pid;
    int out_fd, err_fd;
    /* Once it has ended. */
    char *out, *err;
    int status;   /* as a shell has it: 128 + N for signal N */
    long peak_kb; /* resident memory of the largest of its processes */
} Program;

/* It gets no display unless `environment` names one, keeps its settings in the scratch folder, and
   dies with the test. */
Program *program_start(const ProgramSetup *setup);
/* Fails the test if it still runs after two minutes. Returns its argument. */
Program *program_wait(Program *program);
/* Waits until `text` is on its stdout. Fails the test after two minutes. */
void program_wait_for_output(Program *program, const char *text);
/* Likewise, for stderr. */
void program_wait_for_error(Program *program, const char *text);
/* Kills it if it still runs. */
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

#define ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})
/* g_autoptr(Program) run = program_run(.args = ARGS("run", "-"), .input = "console.log(1)"); */
#define program_run(...) program_wait(program_start(&(ProgramSetup){__VA_ARGS__}))
#define loopscope(...) program_run(.args = ARGS(__VA_ARGS__))

/* Fails, and prints what the program said, unless it ended with this status. */
#define assert_status(program, expected) assert_status_at(program, expected, __FILE__, __LINE__)
void assert_status_at(const Program *program, int expected, const char *file, int line);

/* One of its children, or 0. */
pid_t child_of(pid_t parent);

/* A folder of this test program's own, which goes when it exits. */
const char *scratch_folder(void);
/* These return an absolute path that lasts. Writing makes the folders on the way. */
const char *scratch_path(const char *name);
const char *scratch_write(const char *name, const char *text);
const char *scratch_write_bytes(const char *name, const char *bytes, size_t size);

/* Checks the condition every few milliseconds, and fails the test after two minutes. */
#define WAIT_UNTIL(condition)                                                                      \
    for (gint64 wait_start = g_get_monotonic_time(); !(condition);)                                \
    wait_a_moment(wait_start, #condition)
void wait_a_moment(gint64 start, const char *condition);

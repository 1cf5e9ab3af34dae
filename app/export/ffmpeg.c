#include "app/export/ffmpeg.h"

#include "engine/base/error.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SEND_BUFFER_BYTES = 4 << 20, YIELDING_NICENESS = 5, EXIT_POLL_MICROSECONDS = 2000 };

struct Ffmpeg {
    GPid pid;  /* 0 once it has been reaped */
    int input; /* a socket: unlike a pipe, it can be written to without the risk of SIGPIPE */
    int log;
    bool stopped_reading;
};

bool ffmpeg_is_installed(GError **error) {
    g_autofree char *path = g_find_program_in_path("ffmpeg");
    if (!path)
        error_set(error, "a video needs the ffmpeg program, which is not on PATH. Install it "
                         "(sudo apt install ffmpeg); a PNG still needs none.");
    return path != NULL;
}

static void prepare_child(void *context) {
    const FfmpegOptions *options = context;
    /* Ctrl+C is for the app, which then ends ffmpeg. */
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (options->yields)
        setpriority(PRIO_PROCESS, 0, YIELDING_NICENESS);
}

static bool spawn(Ffmpeg *ffmpeg, const FfmpegOptions *options, int input, GError **error) {
    g_autofree char *line =
        g_strconcat("ffmpeg -nostdin -loglevel error -xerror -y ", options->arguments, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    if (g_spawn_async_with_pipes_and_fds(
            NULL, (const char *const *)words, NULL,
            G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL,
            prepare_child, (void *)options, input, -1, ffmpeg->log,
            (int[]){options->output, options->second_input}, (int[]){3, 4},
            options->second_input >= 0 ? 2 : 1, &ffmpeg->pid, NULL, NULL, NULL, error))
        return true;
    g_prefix_error(error, "cannot start ffmpeg: ");
    return false;
}

Ffmpeg *ffmpeg_start(const FfmpegOptions *options, GError **error) {
    if (!ffmpeg_is_installed(error))
        return NULL;
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
        error_set(error, "cannot start ffmpeg: %s", g_strerror(errno));
        return NULL;
    }
    setsockopt(sockets[0], SOL_SOCKET, SO_SNDBUF, &(int){SEND_BUFFER_BYTES}, sizeof(int));
    Ffmpeg *ffmpeg = g_new0(Ffmpeg, 1);
    ffmpeg->input = sockets[0];
    ffmpeg->log = memfd_create("ffmpeg-log", MFD_CLOEXEC);
    if (!spawn(ffmpeg, options, sockets[1], error))
        g_clear_pointer(&ffmpeg, ffmpeg_free);
    close(sockets[1]);
    return ffmpeg;
}

void ffmpeg_free(Ffmpeg *ffmpeg) {
    if (!ffmpeg)
        return;
    if (ffmpeg->pid) {
        kill(-ffmpeg->pid, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(ffmpeg->pid, NULL, 0));
    }
    close(ffmpeg->input);
    close(ffmpeg->log);
    g_free(ffmpeg);
}

Progress ffmpeg_send(Ffmpeg *ffmpeg, const void *bytes, size_t size, size_t *sent, Nanos deadline,
                     GError **error) {
    while (*sent < size) {
        ssize_t count = send(ffmpeg->input, (const char *)bytes + *sent, size - *sent,
                             MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count >= 0) {
            *sent += count;
            continue;
        }
        if (errno != EAGAIN) {
            ffmpeg->stopped_reading = true;
            return ffmpeg_finish(ffmpeg, deadline, error);
        }
        Nanos left = deadline - monotonic_time();
        if (left <= 0)
            return PROGRESS_GOING;
        poll(&(struct pollfd){ffmpeg->input, POLLOUT, 0}, 1, (int)(left / MILLISECOND) + 1);
    }
    return PROGRESS_DONE;
}

/* The first line of its log names the cause; the rest follow from it. */
static char *first_complaint(const Ffmpeg *ffmpeg) {
    char text[400] = "";
    if (pread(ffmpeg->log, text, sizeof text - 1, 0) <= 0)
        return NULL;
    return g_utf8_make_valid(text, (gssize)strcspn(text, "\n"));
}

/* The words for whichever lack of room it complains of, or NULL. */
static const char *lack_of_room(const char *complaint) {
    static const int causes[] = {ENOSPC, EDQUOT, EFBIG};
    for (size_t i = 0; complaint && i < G_N_ELEMENTS(causes); i++)
        if (strstr(complaint, g_strerror(causes[i])))
            return g_strerror(causes[i]);
    return NULL;
}

static void explain_failure(const Ffmpeg *ffmpeg, int status, GError **error) {
    g_autofree char *complaint = first_complaint(ffmpeg);
    if (WIFSIGNALED(status))
        error_set(error, "ffmpeg died: %s", g_strsignal(WTERMSIG(status)));
    else if (lack_of_room(complaint))
        error_set(error, "%s: %s. Videos are put together there, or in $TMPDIR.", g_get_tmp_dir(),
                  lack_of_room(complaint));
    else if (complaint)
        error_set(error, "ffmpeg failed: %s", complaint);
    else
        error_set(error, "ffmpeg quit with status %d before the video was complete",
                  WEXITSTATUS(status));
}

/* A socket that is closed with bytes unread leaves an error on the other end. */
static bool left_input_unread(const Ffmpeg *ffmpeg) {
    int cause = 0;
    getsockopt(ffmpeg->input, SOL_SOCKET, SO_ERROR, &cause, &(socklen_t){sizeof cause});
    return ffmpeg->stopped_reading || cause == ECONNRESET;
}

Progress ffmpeg_finish(Ffmpeg *ffmpeg, Nanos deadline, GError **error) {
    shutdown(ffmpeg->input, SHUT_WR);
    int status = 0;
    while (waitpid(ffmpeg->pid, &status, WNOHANG) == 0) {
        if (monotonic_time() >= deadline)
            return PROGRESS_GOING;
        g_usleep(EXIT_POLL_MICROSECONDS);
    }
    ffmpeg->pid = 0;
    if (status == 0 && !left_input_unread(ffmpeg))
        return PROGRESS_DONE;
    explain_failure(ffmpeg, status, error);
    return PROGRESS_FAILED;
}

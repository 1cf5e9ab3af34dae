#include "app/export/narration.h"

#include "app/export/ffmpeg.h"
#include "engine/base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* One byte for each millisecond. */
#define MEASURING "-i " FFMPEG_SECOND_INPUT " -map 0:a:0 -ac 1 -ar 1000 -f u8 " FFMPEG_OUTPUT

static bool measure(Narration *narration, GError **error) {
    int output = memfd_create("narration", MFD_CLOEXEC);
    Ffmpeg *ffmpeg =
        ffmpeg_start(&(FfmpegOptions){MEASURING, output, .second_input = narration->file}, error);
    bool is_read = ffmpeg && ffmpeg_finish(ffmpeg, NEVER, error) == PROGRESS_DONE;
    narration->length = lseek(output, 0, SEEK_END) * MILLISECOND;
    ffmpeg_free(ffmpeg);
    close(output);
    if (is_read && narration->length <= 0)
        error_set(error, "it is empty");
    return is_read && narration->length > 0;
}

Narration *narration_open(const char *path, GError **error) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        error_set(error, "cannot read '%s': %s", path, g_strerror(errno));
        return NULL;
    }
    g_autoptr(Narration) narration = g_memdup2(&(Narration){.file = file}, sizeof(Narration));
    struct stat facts;
    if (fstat(file, &facts) != 0 || !S_ISREG(facts.st_mode))
        error_set(error, "it is not a plain file");
    else if (measure(narration, error))
        return g_steal_pointer(&narration);
    g_prefix_error(error, "no sound can be read from '%s': ", path);
    return NULL;
}

void narration_free(Narration *narration) {
    if (!narration)
        return;
    close(narration->file);
    g_free(narration);
}

/* The encoder is ffmpeg's choice for the format. Opus takes only some layouts of channels. */
char *narration_arguments(Nanos length) {
    long long microseconds = length / MICROSECOND;
    return g_strdup_printf("-map 0:v -map 1:a:0 -map_metadata -1 -map_chapters -1 -af "
                           "asetpts=PTS-STARTPTS,aformat=channel_layouts=mono|stereo,"
                           "apad=whole_dur=%lldus,atrim=end=%lldus ",
                           microseconds, microseconds);
}

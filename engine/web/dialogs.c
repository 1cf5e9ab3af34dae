#include "engine/web/dialogs.h"

#include "engine/record/schema.h"

/* How soon a page that waits for an answer notices that it has been stopped. */
#define PATIENCE (50 * G_TIME_SPAN_MILLISECOND)

struct Dialogs {
    Host *host;
    GMutex lock;
    GCond answered;
    bool has_answer;
    char *answer;
    size_t scripted; /* how many of the scripted answers have been given */
};

void dialogs_answer(Dialogs *dialogs, const char *answer) {
    g_mutex_lock(&dialogs->lock);
    g_free(dialogs->answer);
    dialogs->answer = g_strdup(answer);
    dialogs->has_answer = true;
    g_cond_signal(&dialogs->answered);
    g_mutex_unlock(&dialogs->lock);
}

static bool take_answer(Dialogs *dialogs, gint64 patience, char **answer) {
    g_mutex_lock(&dialogs->lock);
    if (!dialogs->has_answer)
        g_cond_wait_until(&dialogs->answered, &dialogs->lock, g_get_monotonic_time() + patience);
    bool had_answer = dialogs->has_answer;
    dialogs->has_answer = false;
    *answer = g_steal_pointer(&dialogs->answer);
    g_mutex_unlock(&dialogs->lock);
    return had_answer;
}

static void ask(VmCall *call, void *context) {
    Dialogs *dialogs = context;
    Host *host = dialogs->host;
    const EngineOptions *options = &host_run(host)->options;
    bool is_scripted = dialogs->scripted < options->answer_count;
    if (!options->interactive && !is_scripted)
        return;
    const char *name = g_intern_string(vm_arg_string(call, 0, NULL));
    DialogKind kind = record_kind_named(RECORD_DIALOG, name);
    char *answer = NULL;
    take_answer(dialogs, 0, &answer); /* a second click on the last dialog's button */
    g_free(answer);
    if (is_scripted) {
        const ScriptedAnswer *next = &options->answers[dialogs->scripted++];
        dialogs_answer(dialogs, next->is_cancel ? NULL : next->text);
    }

    Recorder *recorder = host_recorder(host);
    recorder_begin(recorder, JOB_DIALOG, name);
    recorder_write_strings(
        recorder, (Record){.type = RECORD_DIALOG, .kind = kind}, 2,
        (const char *[]){vm_arg_string(call, 1, NULL), vm_arg_string(call, 2, NULL)});
    while (!take_answer(dialogs, PATIENCE, &answer) && !loop_is_stopped(host_loop(host))) {
        clock_advance(host_clock(host), PATIENCE * MICROSECOND);
        loop_beat(host_loop(host));
    }
    recorder_end(recorder);
    vm_return(call, vm_string(answer));
    g_free(answer);
}

void dialogs_define_natives(Dialogs *dialogs) {
    static const VmFunction natives[] = {{"ask", ask}};
    vm_define(host_vm(dialogs->host), natives, G_N_ELEMENTS(natives), dialogs);
}

Dialogs *dialogs_new(Host *host) {
    Dialogs *dialogs = g_new0(Dialogs, 1);
    dialogs->host = host;
    g_mutex_init(&dialogs->lock);
    g_cond_init(&dialogs->answered);
    return dialogs;
}

void dialogs_free(Dialogs *dialogs) {
    g_cond_clear(&dialogs->answered);
    g_mutex_clear(&dialogs->lock);
    g_free(dialogs->answer);
    g_free(dialogs);
}

#include "app/terminal/answers.h"

#include "app/terminal/terminal.h"
#include "engine/base/words.h"

static void print_answer(FILE *out, const Request *request, Nanos now) {
    g_autofree char *text = terminal_safe(request->text);
    g_autofree char *body = g_strdup(request->body ? request->body : "");
    g_autofree char *safe_body = terminal_safe(g_strstrip(g_strdelimit(body, "\r\n\t", ' ')));
    Words duration = duration_words(request_duration(request, now));
    fflush(stdout);
    fprintf(out, "%s%s → ", terminal_style(out, STYLE_DIM), text);
    RequestStage stage = request_stage(request, now);
    if (stage == STAGE_ANSWERED)
        fprintf(out, "%u in %s, after waiting %s%s%s", request->status, duration.text,
                duration_words(request_wait(request, now)).text, *safe_body ? ": " : "", safe_body);
    else if (stage == STAGE_DROPPED)
        fprintf(out, "no answer: its connection closed after %s", duration.text);
    else if (stage == STAGE_TO_COME)
        fputs("not sent: the run ended first", out);
    else
        fprintf(out, "no answer: the run ended after it had %s for %s",
                stage == STAGE_WAITING ? "waited" : "been open", duration.text);
    fprintf(out, "%s\n", terminal_style(out, STYLE_PLAIN));
}

void answers_print(FILE *out, RequestLog *log, const Record *record, const void *data) {
    if (record->type == RECORD_REQUEST &&
        (record->kind != REQUEST_ARRIVES || record->flags & REQUEST_BY_USER)) {
        request_log_apply(log, record, data);
        if (log->changed && log->changed->ended != NEVER)
            print_answer(out, log->changed, record->time);
    }
    for (guint i = 0; record->type == RECORD_EXIT && !record->lane && i < log->requests->len; i++)
        if (request_log_nth(log, i)->ended == NEVER)
            print_answer(out, request_log_nth(log, i), record->time);
}

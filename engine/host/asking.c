#include "engine/host/asking.h"

#include "engine/base/error.h"

#define STOP_CHECK_PERIOD (50 * MILLISECOND)

GBytes *host_ask(Host *host, DoorKind kind, GBytes *bytes, GError **error) {
    Clock *clock = host_clock(host);
    clock_pause(clock);
    Question *question = door_ask(host_run(host)->options.door, kind, bytes, clock_now(clock));
    bool is_answered = false;
    while (!is_answered && !loop_is_stopped(host_loop(host)))
        is_answered = question_wait(question, STOP_CHECK_PERIOD);
    GBytes *answer = NULL;
    if (is_answered) {
        answer = question_answer(question, error);
        clock_advance(clock, question_delay(question));
    } else {
        error_set(error, "The page was stopped.");
    }
    question_free(question);
    clock_resume(clock);
    return answer;
}

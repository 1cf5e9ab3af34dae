#include "engine/engine.h"

#include "engine/host/environment.h"
#include "engine/host/translation.h"
#include "engine/node/node.h"
#include "engine/vm/runtime.h"
#include "engine/web/window.h"

static const Environment *const environments[] = {
    [HOST_BROWSER] = &browser_environment,
    [HOST_NODE] = &node_environment,
};

struct Engine {
    Run *run;
    Host *host; /* the environment owns it */
    const Environment *environment;
    void *self;
};

Engine *engine_new(const EngineOptions *options) {
    Engine *engine = g_new0(Engine, 1);
    engine->environment = environments[options->run.host];
    if (engine->environment->prepare)
        engine->environment->prepare();
    engine->run = run_new(options);
    engine->host = host_new(engine->run, NULL, 0);
    host_start_vm(engine->host);
    engine->self = engine->environment->create(engine->host);
    return engine;
}

int engine_run(Engine *engine) {
    Host *host = engine->host;
    host_translate_ahead(host);
    host_start_clock(host);
    recorder_write_at(host_recorder(host),
                      (Record){.type = RECORD_START, .epoch = clock_epoch(host_clock(host))}, NULL);
    host_add_file(host, engine->run->options.path, engine->run->options.text);
    int status = engine->environment->run(engine->self);
    hosts_stop(engine->run, loop_ran_out_of_time(host_loop(host)) ? END_TIME : END_DONE, NULL);
    return run_exit(engine->run, host_recorder(host), status);
}

void engine_free(Engine *engine) {
    hosts_stop(engine->run, END_STOPPED, NULL);
    engine->environment->free(engine->self);
    run_free(engine->run);
    g_free(engine);
}

void engine_shut_down(void) {
    vm_shut_down();
}

Nanos engine_now(Engine *engine) {
    return clock_peek(host_clock(engine->host));
}

void engine_offer_frame(Engine *engine, Nanos vsync, double hz) {
    if (engine->environment->offer_frame)
        engine->environment->offer_frame(engine->self, vsync, hz);
}

void engine_send_input(Engine *engine, JobId id, Nanos sent, const InputEvent *event) {
    if (engine->environment->send_input)
        engine->environment->send_input(engine->self, id, sent, event);
}

void engine_answer_dialog(Engine *engine, const char *answer) {
    if (engine->environment->answer_dialog)
        engine->environment->answer_dialog(engine->self, answer);
}

bool engine_pulse(Engine *engine) {
    return hosts_pulse(engine->run);
}

void engine_stop(Engine *engine, EndReason reason, const char *message) {
    hosts_stop(engine->run, reason, message);
}

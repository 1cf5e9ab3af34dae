/* Chromium does not tell what is in its queues. So a page counts as done when no timer or animation
   is pending, nothing is downloading, and no script has run for a while. */
#include "app/page/chromium/tab.h"

#define ASKING_PERIOD (200 * MILLISECOND)
#define QUIET_TIME (500 * MILLISECOND)

/* It leaves the callbacks as they are, and so the stacks that they run on. */
static const char watch_timers[] =
    "{"
    "  const dues = new Map(), now = performance.now.bind(performance);"
    "  const watch = (name, note) => globalThis[name] = new Proxy(globalThis[name], {"
    "    apply(native, self, args) {"
    "      const id = Reflect.apply(native, self, args);"
    "      note(id, args);"
    "      return id;"
    "    } });"
    "  const delay = (ms) => (typeof ms === 'object' ? 0 : ms | 0);"
    "  watch('setTimeout', (id, args) => dues.set(id, now() + delay(args[1])));"
    "  watch('setInterval', (id) => dues.set(id, Infinity));"
    "  watch('clearTimeout', (_, args) => dues.delete(args[0]));"
    "  watch('clearInterval', (_, args) => dues.delete(args[0]));"
    "  const moves = (animation) => animation.playState === 'running' &&"
    "    animation.effect.getComputedTiming().endTime < Infinity;"
    "  Object.defineProperty(globalThis, Symbol.for('loopscope'), { value() {"
    "    const had = dues.size > 0, time = now();"
    "    for (const [id, due] of dues) if (due < time) dues.delete(id);"
    "    return had || globalThis.document?.getAnimations().some(moves);"
    "  } });"
    "}";

void rest_prepare(Tab *tab, const char *session, bool is_worker) {
    if (!tab->options->chromium.ends_at_rest)
        return;
    if (is_worker) {
        devtools_send(tab->devtools, session, "Runtime.evaluate",
                      json_pack("{ss}", "expression", watch_timers));
        return;
    }
    devtools_send(tab->devtools, session, "Page.addScriptToEvaluateOnNewDocument",
                  json_pack("{ss}", "source", watch_timers));
    devtools_send(tab->devtools, session, "Performance.enable", NULL);
}

static void on_pending(void *context, const json_t *result, const json_t *session) {
    Tab *tab = context;
    json_object_del(tab->rest.unanswered, json_string_value(session));
    bool was_busy = monotonic_time() - tab->rest.asked_at > ASKING_PERIOD;
    if (was_busy || json_is_true(json_object_get(json_object_get(result, "result"), "value")))
        tab->rest.active_at = monotonic_time();
}

static void on_metrics(void *context, const json_t *result, G_GNUC_UNUSED const json_t *note) {
    Tab *tab = context;
    size_t i = 0;
    const json_t *metric = NULL;
    json_array_foreach(json_object_get(result, "metrics"), i, metric) {
        if (g_str_equal(text_in(metric, "name"), "ScriptDuration") &&
            number_in(metric, "value") != tab->rest.script_seconds) {
            tab->rest.script_seconds = number_in(metric, "value");
            tab->rest.active_at = monotonic_time();
        }
    }
}

static void ask(Tab *tab, const char *session) {
    json_object_set_new(tab->rest.unanswered, session, json_true());
    devtools_ask(tab->devtools, session, "Runtime.evaluate",
                 json_pack("{ss}", "expression", "globalThis[Symbol.for('loopscope')]()"),
                 on_pending, json_string(session));
}

bool rest_is_reached(Tab *tab) {
    Nanos now = monotonic_time();
    if (!tab->options->chromium.ends_at_rest || json_object_size(tab->rest.unanswered))
        return false;
    if (tab->loaded == NEVER || tab->input.next < tab->options->input_count ||
        json_object_size(tab->downloading))
        tab->rest.active_at = now;
    if (tab->rest.asked_at - tab->rest.active_at >= QUIET_TIME)
        return true;
    if (now - tab->rest.asked_at >= ASKING_PERIOD) {
        tab->rest.asked_at = now;
        devtools_ask(tab->devtools, tab->session, "Performance.getMetrics", NULL, on_metrics, NULL);
        ask(tab, tab->session);
        for (guint i = 0; i < tab->workers->len; i++)
            ask(tab, tab->workers->pdata[i]);
    }
    return false;
}

Nanos rest_silence(const Tab *tab) {
    bool is_asked = json_object_get(tab->rest.unanswered, tab->session) != NULL;
    return is_asked ? monotonic_time() - tab->rest.asked_at : 0;
}

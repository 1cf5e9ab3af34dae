/* What js/dom/animation.js and its neighbours ask of the timeline. animation_natives.d.ts lists
   them. */
#include "engine/render/animation/easing_text.h"
#include "engine/web/animations.h"
#include "engine/web/dom/bindings.h"

static const char *const pseudo_names[] = {"", "::before", "::after"};

static Animation *arg_animation(const VmCall *call) {
    return vm_arg_external(call, 0);
}

static WebDocument *document_of(void *context) {
    return ((Animations *)context)->document;
}

static AnimationTimeline *timeline_of(void *context) {
    return ((Animations *)context)->timeline;
}

static void request_frame(void *context) {
    browser_loop_request_frame(((Animations *)context)->parts->scope->loop);
}

static VmValue number_or_null(double number) {
    return isnan(number) ? VM_NULL_VALUE : vm_number(number + 0.0);
}

static void return_array(VmCall *call, const GArray *values) {
    vm_return(call, vm_list((const VmValue *)values->data, values->len));
}

static void finalize(void *animation) {
    animation_unref(animation);
}

static void return_handle(VmCall *call, void *context, Animation *animation) {
    Vm *vm = document_of(context)->vm;
    VmRef handle = vm_new_external(vm, animation_ref(animation), finalize);
    vm_return(call, vm_value(handle));
    vm_release(vm, handle);
}

static void create(VmCall *call, void *context) {
    Animation *animation =
        animation_new(timeline_of(context), SOURCE_SCRIPT, "",
                      (AnimationTarget){arg_node(call, 0), (Pseudo)vm_arg_number(call, 1)});
    return_handle(call, context, animation);
    animation_unref(animation);
}

static void describe(VmCall *call, void *context) {
    const Animation *animation = arg_animation(call);
    VmValue values[] = {vm_number(animation->source), vm_string(animation->name),
                        wrap_node(document_of(context), animation->target.element),
                        vm_string(pseudo_names[animation->target.pseudo])};
    vm_return(call, vm_list(values, G_N_ELEMENTS(values)));
}

static void set_name(VmCall *call, G_GNUC_UNUSED void *context) {
    Animation *animation = arg_animation(call);
    if (animation->source == SOURCE_SCRIPT) {
        g_free(animation->name);
        animation->name = g_strdup(vm_arg_string(call, 1, NULL));
    }
}

static bool carry_out(Animation *animation, const char *action, double number) {
    if (g_str_equal(action, "play"))
        return animation_play(animation, true);
    if (g_str_equal(action, "pause"))
        return animation_pause(animation);
    if (g_str_equal(action, "reverse"))
        return animation_reverse(animation);
    if (g_str_equal(action, "finish"))
        return animation_finish(animation);
    if (g_str_equal(action, "cancel"))
        animation_cancel(animation);
    else if (g_str_equal(action, "persist"))
        animation_persist(animation);
    else if (g_str_equal(action, "currentTime"))
        animation_set_time(animation, number);
    else if (g_str_equal(action, "startTime"))
        animation_set_start(animation, number);
    else if (g_str_equal(action, "playbackRate"))
        animation_set_rate(animation, number);
    else
        animation_update_rate(animation, number);
    return true;
}

static void control(VmCall *call, void *context) {
    Animation *animation = arg_animation(call);
    const char *action = vm_arg_string(call, 1, NULL);
    bool was_paused = animation_state(animation) == STATE_PAUSED;
    bool succeeds = carry_out(animation, action, vm_arg_number(call, 2));
    animation->css.script_has_play_state |=
        succeeds && (g_str_equal(action, "play") || g_str_equal(action, "pause") ||
                     was_paused != (animation_state(animation) == STATE_PAUSED));
    request_frame(context);
    vm_return(call, vm_bool(succeeds));
}

static void read_playback(VmCall *call, G_GNUC_UNUSED void *context) {
    const Animation *animation = arg_animation(call);
    AnimationNews news = animation_news(animation);
    TimingSample sample = animation_sample(animation);
    VmValue values[] = {vm_number(news.play_state),
                        vm_bool(news.is_pending),
                        vm_number(news.replace_state),
                        vm_number(news.cancellations),
                        number_or_null(animation_time(animation)),
                        number_or_null(animation->playback.start),
                        vm_number(animation->playback.rate),
                        number_or_null(sample.progress),
                        number_or_null(sample.iteration),
                        vm_number(timing_active_duration(&animation->timing)),
                        vm_number(timing_end(&animation->timing))};
    vm_return(call, vm_list(values, G_N_ELEMENTS(values)));
}

static void watch(VmCall *call, G_GNUC_UNUSED void *context) {
    Animation *animation = arg_animation(call);
    animation->told = animation_news(animation);
    if (animation->is_listed && !animation->watcher)
        animation->watcher = vm_arg_retain(call, 1);
}

static void check_easing(VmCall *call, G_GNUC_UNUSED void *context) {
    Easing easing;
    vm_return(call, vm_bool(easing_parse(vm_arg_string(call, 0, NULL), &easing)));
}

static void read_timing(VmCall *call, G_GNUC_UNUSED void *context) {
    const Timing *timing = &arg_animation(call)->timing;
    g_autoptr(GString) easing = g_string_new(NULL);
    easing_append(easing, &timing->easing);
    VmValue values[] = {
        vm_number(timing->delay),           vm_string(play_direction_names[timing->direction]),
        vm_number(timing->duration),        vm_string(easing->str),
        vm_number(timing->end_delay),       vm_string(fill_mode_names[timing->fill]),
        vm_number(timing->iteration_start), vm_number(timing->iterations)};
    vm_return(call, vm_list(values, G_N_ELEMENTS(values)));
}

static uint32_t arg_choice(VmCall *call, size_t index, const char *const names[], uint32_t last) {
    const char *name = vm_arg_string(call, index, NULL);
    while (last && !g_str_equal(names[last], name))
        last--;
    return last;
}

static void set_timing(VmCall *call, void *context) {
    Animation *animation = arg_animation(call);
    Timing timing = {.delay = vm_arg_number(call, 1),
                     .direction = arg_choice(call, 2, play_direction_names, PLAY_ALTERNATE_REVERSE),
                     .duration = vm_arg_number(call, 3),
                     .end_delay = vm_arg_number(call, 5),
                     .fill = arg_choice(call, 6, fill_mode_names, FILL_BOTH),
                     .iteration_start = vm_arg_number(call, 7),
                     .iterations = vm_arg_number(call, 8)};
    easing_parse(vm_arg_string(call, 4, NULL), &timing.easing);
    animation->css.script_has_timing = true;
    animation_set_timing(animation, &timing);
    if (animation->is_listed)
        request_frame(context);
}

static void clear_keyframes(VmCall *call, void *context) {
    Animation *animation = arg_animation(call);
    g_autoptr(GArray) keyframes = keyframes_new();
    animation->css.script_has_keyframes = true;
    animation_set_keyframes(animation, keyframes);
    if (animation->is_listed)
        request_frame(context);
}

static void add_keyframe(VmCall *call, G_GNUC_UNUSED void *context) {
    KeyframeRule keyframe = {vm_arg_number(call, 1), declarations_new()};
    g_array_append_val(arg_animation(call)->keyframes, keyframe);
}

static void add_value(VmCall *call, G_GNUC_UNUSED void *context) {
    const GArray *keyframes = arg_animation(call)->keyframes;
    g_autoptr(CssTokens) value = css_tokenize(vm_arg_string(call, 2, NULL), -1);
    vm_return(call, vm_bool(declarations_add(
                        g_array_index(keyframes, KeyframeRule, keyframes->len - 1).declarations,
                        vm_arg_string(call, 1, NULL), css_span(value), false, 0)));
}

static void read_stops(VmCall *call, G_GNUC_UNUSED void *context) {
    const GArray *tracks = arg_animation(call)->tracks;
    g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(VmValue));
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; tracks && i < tracks->len; i++) {
        const Track *track = &g_array_index(tracks, Track, i);
        for (unsigned j = 0; j < track->stops->len; j++) {
            const Stop *stop = track_stop(track, j);
            if (!stop->style)
                continue;
            easing_append(g_string_truncate(text, 0), &stop->timing.easing);
            const char *easing = g_string_chunk_insert(texts, text->str);
            style_append_value(g_string_truncate(text, 0), stop->style, track->property);
            VmValue four[] = {vm_number(stop->timing.offset), vm_string(easing),
                              vm_string(property_name(track->property)),
                              vm_string(g_string_chunk_insert(texts, text->str))};
            g_array_append_vals(values, four, G_N_ELEMENTS(four));
        }
    }
    return_array(call, values);
}

static void current_declarations(VmCall *call, G_GNUC_UNUSED void *context) {
    return_owned(call, animation_current_declarations(arg_animation(call)));
}

/* The script's object for each, or else a new handle. Frees `animations`. */
static void return_animations(VmCall *call, void *context, GPtrArray *animations) {
    Vm *vm = document_of(context)->vm;
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(VmValue));
    for (unsigned i = 0; i < animations->len; i++) {
        Animation *animation = animations->pdata[i];
        VmValue value =
            vm_value(animation->watcher ? vm_retain(vm, vm_value(animation->watcher))
                                        : vm_new_external(vm, animation_ref(animation), finalize));
        g_array_append_val(values, value);
    }
    return_array(call, values);
    for (unsigned i = 0; i < values->len; i++)
        vm_release(vm, g_array_index(values, VmValue, i).ref);
    g_ptr_array_unref(animations);
}

static void find(VmCall *call, void *context) {
    return_animations(
        call, context,
        animation_timeline_find(timeline_of(context), arg_node(call, 0), vm_arg_bool(call, 1)));
}

static void with_news(VmCall *call, void *context) {
    return_animations(call, context, animation_timeline_news(timeline_of(context)));
}

static void take_events(VmCall *call, void *context) {
    WebDocument *document = document_of(context);
    GArray *events = animation_timeline_events(timeline_of(context));
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(VmValue));
    g_autoptr(GArray) kept = g_array_new(false, false, sizeof(VmRef));
    for (unsigned i = 0; i < events->len; i++) {
        const AnimationEvent *event = &g_array_index(events, AnimationEvent, i);
        const Animation *animation = event->animation;
        /* Nothing else keeps the wrapper of an element that has left the document. */
        VmRef target = vm_retain(document->vm, wrap_node(document, animation->target.element));
        VmValue five[] = {vm_string(animation_event_names[event->type]), vm_value(target),
                          vm_string(pseudo_names[animation->target.pseudo]),
                          vm_string(animation->name), vm_number(event->elapsed / 1000)};
        g_array_append_val(kept, target);
        g_array_append_vals(values, five, G_N_ELEMENTS(five));
    }
    return_array(call, values);
    for (unsigned i = 0; i < kept->len; i++)
        vm_release(document->vm, g_array_index(kept, VmRef, i));
    g_array_set_size(events, 0);
}

static void listen_for(VmCall *call, void *context) {
    const char *name = vm_arg_string(call, 0, NULL);
    for (AnimationEventType type = 0; type < ANIMATION_EVENT_TYPE_COUNT; type++)
        if (g_str_equal(name, animation_event_names[type]) &&
            animation_timeline_listen(timeline_of(context), type))
            request_frame(context);
}

static void read_time(VmCall *call, void *context) {
    vm_return(call, vm_number(animation_timeline_time(timeline_of(context))));
}

void define_animation_natives(Animations *animations) {
    static const VmFunction natives[] = {
        {"animationNew", create},
        {"animationDescribe", describe},
        {"animationSetName", set_name},
        {"animationControl", control},
        {"animationPlayback", read_playback},
        {"animationWatch", watch},
        {"animationIsEasing", check_easing},
        {"animationTiming", read_timing},
        {"animationSetTiming", set_timing},
        {"animationClearKeyframes", clear_keyframes},
        {"animationAddKeyframe", add_keyframe},
        {"animationAddValue", add_value},
        {"animationStops", read_stops},
        {"animationDeclarations", current_declarations},
        {"animationsIn", find},
        {"animationsWithNews", with_news},
        {"animationsTakeEvents", take_events},
        {"animationsListen", listen_for},
        {"animationsTime", read_time},
    };
    vm_define(animations->document->vm, natives, G_N_ELEMENTS(natives), animations);
}

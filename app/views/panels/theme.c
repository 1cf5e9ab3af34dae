#include "app/views/panels/theme.h"

static const Theme dark = {
    .ground = 0x0F1219FF,
    .card = 0x191D26FF,
    .raised = 0x2E3546FF,
    .line = 0x3A4256FF,
    .text = 0xE9ECF4FF,
    .muted = 0x9AA2B6FF,
    .faint = 0x7A8399FF,
    .on_accent = 0x12151CFF,
    .task = 0xF2B13CFF,
    .microtask = 0xC791FFFF,
    .tick = 0xFF8FC7FF,
    .frame = 0x57B6FFFF,
    .paint = 0x3ECB96FF,
    .input = 0xFFFFFFFF,
    .worker = 0x5FD6DEFF,
    .compositor = 0xB5E061FF,
    .good = 0x3ECB96FF,
    .warning = 0xFF9A57FF,
    .bad = 0xFF5C6CFF,
    .focus = 0x8CC4FFFF,
    .keyword = 0x7DB5FFFF,
    .string = 0xA3DC84FF,
    .number = 0xF5C580FF,
    .comment = 0x8A93A8FF,
    .tag = 0xF09AAEFF,
};

static const Theme light = {
    .ground = 0xE6E9F0FF,
    .card = 0xFFFFFFFF,
    .raised = 0xD5DAE6FF,
    .line = 0xB9C0D0FF,
    .text = 0x171A22FF,
    .muted = 0x515A6EFF,
    .faint = 0x6C7589FF,
    .on_accent = 0xFFFFFFFF,
    .task = 0xA85F00FF,
    .microtask = 0x7B3FD1FF,
    .tick = 0xBE2A7DFF,
    .frame = 0x1268C4FF,
    .paint = 0x0A7F55FF,
    .input = 0x252A36FF,
    .worker = 0x087882FF,
    .compositor = 0x52780AFF,
    .good = 0x0A7F55FF,
    .warning = 0xB84A00FF,
    .bad = 0xD01F35FF,
    .focus = 0x1257D6FF,
    .keyword = 0x1457C0FF,
    .string = 0x27731AFF,
    .number = 0x955200FF,
    .comment = 0x667085FF,
    .tag = 0xAD2453FF,
};

const Theme *theme_get(bool is_light) {
    return is_light ? &light : &dark;
}

Color theme_job_color(const Theme *theme, JobKind kind) {
    switch (job_group(kind)) {
    case GROUP_MICROTASK:
        return theme->microtask;
    case GROUP_TICK:
        return theme->tick;
    case GROUP_RENDER:
        return kind == JOB_RENDER || kind == JOB_LAYOUT || kind == JOB_PAINT ? theme->paint
                                                                             : theme->frame;
    case GROUP_TASK:
    case GROUP_NESTED:
        break;
    }
    return kind == JOB_INPUT ? theme->input : theme->task;
}

Color theme_phase_color(const Theme *theme, Phase phase) {
    const Color colors[PHASE_COUNT] = {
        [PHASE_IDLE] = theme->muted,
        [PHASE_TASK] = theme->task,
        [PHASE_TICKS] = theme->tick,
        [PHASE_MICROTASKS] = theme->microtask,
        [PHASE_ANIMATION_FRAME] = theme->frame,
        [PHASE_FRAME_EVENTS] = theme->frame,
        [PHASE_OBSERVERS] = theme->frame,
        [PHASE_LAYOUT] = theme->paint,
        [PHASE_PAINT] = theme->paint,
        [PHASE_ENDED] = theme->muted,
    };
    return colors[phase];
}

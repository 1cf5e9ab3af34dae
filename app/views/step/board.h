/* Where the stack's calls and the queues' jobs stand at one step. */
#pragma once

#include "app/views/panels/widgets.h"

#define TRAY_PADDING 12.0F

typedef enum {
    TRAY_STACK,
    TRAY_TICKS,
    TRAY_MICROTASKS,
    TRAY_TASKS, /* the browser's */
    TRAY_TIMERS_PHASE,
    TRAY_POLL_PHASE,
    TRAY_CHECK_PHASE,
    TRAY_CLOSE_PHASE,
    TRAY_NOT_DUE,
    TRAY_NOT_READY,
    TRAY_FRAME,
    TRAY_THREADS, /* Node's pool, and workers */
    TRAY_COUNT
} TrayKind;

typedef struct {
    Rect card; /* empty if this host has no such tray */
    Rect inside;
    int64_t total, left_out;
    Rect remark;  /* room to say how many were left out */
    bool is_flat; /* its heading stands beside its entries, not above them */
    bool is_served;
} Tray;

typedef struct {
    uint64_t key; /* the same wherever it stands: a job's id, for as long as it waits or runs */
    TrayKind tray;
    Chip chip;
    const char *short_name; /* for want of room */
    Rect rect;              /* empty if it was left out */
} BoardEntry;

typedef struct {
    const Trace *trace;
    Tray trays[TRAY_COUNT];
    bool has_large_chips;
    GArray *entries; /* of BoardEntry; its strings last until the next picture */
} Board;

void board_lay_out(Board *board, Ui *ui, Rect area, const Outline *outline, const Moment *moment);
void board_clear(Board *board);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Board, board_clear)

/* NULL if it is not there, or was left out. */
const BoardEntry *board_find(const Board *board, uint64_t key);

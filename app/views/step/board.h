/* Where the calls, jobs and promises of one step stand. Only the rows in view are there. */
#pragma once

#include "app/views/panels/panels.h"
#include "app/views/step/board_chip.h"
#include "app/views/step/board_plan.h"
#include "engine/explain/sentence.h"

typedef struct {
    Rect card; /* empty if the run has no use for it */
    Rect heading, inside;
    bool is_flat; /* its heading stands beside its entries, not above them */
    bool is_served;
    bool is_unknown;    /* the trace does not tell what is in it, so it has no count */
    bool may_lack_some; /* of the calls or promises that untraced code has made */
    bool can_grow;      /* it does not have the whole board */
    int64_t total, in_view;
    float at, limit; /* how far it has scrolled and can, in rows */
    size_t rows_in_view;
} Tray;

/* A job's key is its id. No id has these bits. */
#define KEY_OF_CALL(id) ((uint64_t)1 << 63 | (id))
#define KEY_OF_UNTRACED(hash) ((uint64_t)1 << 62 | (hash))
#define KEY_OF_WORKER(lane) ((uint64_t)1 << 61 | (lane))
#define KEY_OF_PROMISE(id) ((uint64_t)1 << 60 | (id))
#define KEY_OF_REMARK(tray) ((uint64_t)1 << 59 | (tray))

/* Something that moves as one. */
typedef struct {
    uint64_t key; /* the same wherever it stands */
    TrayKind tray;
    Rect rect;
    BoardChip chip; /* none if it has no label */
    /* Keys of other entries, or 0: what it comes out of, and what it goes into. */
    uint64_t source, sink;
} BoardEntry;

typedef enum { PIECE_LABEL, PIECE_PARAGRAPH, PIECE_BOX, PIECE_BORDER } PieceKind;

/* What an entry has besides its chip. */
typedef struct {
    PieceKind kind;
    Rect rect;
    Text text; /* a box or a border has only its colour */
    Term term; /* that the text is */
    guint entry;
} Piece;

typedef struct {
    Rect rect;
    Action action;       /* may be none: the keyboard must reach all that is to be read */
    const char *in_full; /* its text, if that is cut short */
    const char *hint;    /* on what a click does, or NULL */
    TrayKind tray;
} BoardControl;

/* Its strings last until the next picture, or as long as the step's values. */
typedef struct {
    BoardPlan plan;
    Tray trays[TRAY_COUNT];
    GArray *entries, *pieces, *controls;
    struct {
        TrayPick place; /* the scene's, or the nearest that exists */
        int last;       /* of its row's controls */
        guint control;
    } pick;
} Board;

void board_lay_out(Board *board, Ui *ui, Rect area, const ShownStep *step, const BoardState *state);
void board_clear(Board *board);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Board, board_clear)

/* NULL if it is not there, or out of view. */
const BoardEntry *board_find(const Board *board, uint64_t key);

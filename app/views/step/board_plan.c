/* Two columns, the stack's and the queues', above the promises. */
#include "app/views/step/board_plan.h"

enum { RING = TRAY_COUNT, SLOT_COUNT, MOST_QUEUE_ROWS = 4, MOST_ROWS = 16, WIDEST_VARIABLE = 38 };
/* In characters: a chip's padding, line number and mark, and "in 100 ms" beside a timer. */
enum { CHIP_TRIMMINGS = 9, TIMER_NOTE = 9 };
static const float LEAST_STACK_SHARE = 0.45F, MOST_STACK_SHARE = 0.6F;
/* A tray leaves its usual column only to save more height than this. */
static const float COST_OF_MOVING = 30;

#define BIT(slot) (1U << (slot))
static const unsigned USUALLY_LEFT = BIT(TRAY_STACK) | BIT(TRAY_PAUSED) | BIT(RING);
static const unsigned MOVABLE = BIT(TRAY_PAUSED) | BIT(TRAY_FRAME) | BIT(TRAY_NOT_DUE) |
                                BIT(TRAY_NOT_READY) | BIT(TRAY_THREADS);

/* Heights. */
typedef struct {
    float least, wanted;
    float weight; /* its share of what there is beyond the least */
    float pitch;  /* of its rows, if it shows only whole ones */
} Need;

typedef struct {
    Rect area;
    const TrayDemand *demand;
    unsigned used, left; /* a bit for each slot */
    float gap, stack_share;
    BoardType type;
    bool is_roomy;
    bool is_tight; /* not all fits, so callers will give up their variables */
} Draft;

static float columns_in(const Draft *draft, float width) {
    return MAX((width - 2 * TRAY_PADDING) / draft->type.column, 1);
}

/* The width, in characters, at which nothing in the tray is cut but a long value. */
static float columns_wanted(const TrayDemand *demand, TrayKind kind) {
    size_t chip = demand[kind].label + CHIP_TRIMMINGS + (kind == TRAY_NOT_DUE ? TIMER_NOTE : 0);
    return (float)MAX(chip, MIN(demand[kind].widest, WIDEST_VARIABLE));
}

static float stack_share(const TrayDemand *demand) {
    float left = 1, right = 1;
    for (TrayKind kind = 0; kind < TRAY_PROMISES; kind++) {
        float *side = USUALLY_LEFT & BIT(kind) ? &left : &right;
        *side = MAX(*side, demand[kind].entries ? columns_wanted(demand, kind) : 0);
    }
    return CLAMP(left / (left + right), LEAST_STACK_SHARE, MOST_STACK_SHARE);
}

static Need need_of_calls(const Draft *draft, TrayKind kind, float width) {
    const TrayDemand *demand = &draft->demand[kind];
    const BoardType *type = &draft->type;
    float calls = (float)MIN(demand->entries, MOST_ROWS);
    float lines = (float)demand->lines;
    lines = MAX(ceilf(lines * DEMAND_COLUMNS / columns_in(draft, width)), MIN(lines, calls));
    if (draft->is_roomy)
        lines = (float)demand->variables;
    /* For a returned value, or for what a call awaits if its chip has no room to say. */
    size_t columns = demand->label + draft->demand[TRAY_PROMISES].label + CHIP_TRIMMINGS;
    if (kind == TRAY_STACK || (float)columns > columns_in(draft, width))
        lines += kind == TRAY_STACK ? 1 : calls;
    float bodies = lines * type->line + calls * 2 * CALL_PADDING;
    if (draft->is_tight && kind == TRAY_STACK)
        bodies = MIN(bodies, MAX(bodies / 3, 2 * type->line));
    float frame = TRAY_HEADING + TRAY_FOOT;
    return (Need){frame + type->chip + (kind == TRAY_STACK ? type->line + 2 * CALL_PADDING : 0),
                  frame + calls * (type->chip + CHIP_GAP) + bodies, .weight = 3};
}

static Need need_of(const Draft *draft, unsigned slot, float width) {
    if (slot == RING)
        return (Need){RING_SIZE.height, RING_SIZE.height, .weight = 1};
    if (slot == TRAY_STACK || slot == TRAY_PAUSED)
        return need_of_calls(draft, slot, width);
    const TrayDemand *demand = &draft->demand[slot];
    float frame = TRAY_HEADING + TRAY_FOOT;
    float chip = draft->type.chip;
    if (slot == TRAY_PROMISES) {
        float rows = (float)MIN(demand->entries, MOST_ROWS);
        return (Need){frame + draft->type.row, frame + rows * draft->type.row, 1, draft->type.row};
    }
    float across = floorf(columns_in(draft, width) / columns_wanted(draft->demand, slot));
    float rows = MIN(ceilf((float)demand->entries / MAX(across, 1)), MOST_QUEUE_ROWS);
    return (Need){chip + 8, frame + rows * (chip + CHIP_GAP) - CHIP_GAP, 1, chip + CHIP_GAP};
}

static unsigned slots_of(const Draft *draft, bool is_left) {
    return draft->used & ~BIT(TRAY_PROMISES) & (is_left ? draft->left : ~draft->left);
}

static float width_of(const Draft *draft, bool is_left) {
    float left =
        slots_of(draft, false) ? roundf(draft->area.width * draft->stack_share) : draft->area.width;
    return is_left ? left : draft->area.width - left - draft->gap;
}

/* Returns how many slots the column has. */
static size_t read_column(const Draft *draft, bool is_left, unsigned *slots, Need *needs) {
    size_t count = 0;
    unsigned present = slots_of(draft, is_left);
    /* Paused calls stand just below the stack, or else below all the queues. */
    unsigned last = is_left ? 0 : present & BIT(TRAY_PAUSED);
    for (unsigned slot = 0; slot < SLOT_COUNT; slot++)
        if (present & ~last & BIT(slot))
            slots[count++] = slot;
    if (last)
        slots[count++] = TRAY_PAUSED;
    for (size_t i = 0; i < count; i++)
        needs[i] = need_of(draft, slots[i], width_of(draft, is_left));
    return count;
}

static Need sum_of(const Need *needs, size_t count, float gap) {
    float gaps = count ? gap * (float)(count - 1) : 0;
    Need sum = {gaps, gaps, .weight = 0};
    for (size_t i = 0; i < count; i++) {
        sum.least += needs[i].least;
        sum.wanted += needs[i].wanted;
        sum.weight += needs[i].weight;
    }
    return sum;
}

static Need need_of_columns(const Draft *draft) {
    Need both = {.weight = 1.5F};
    for (int is_left = 0; is_left < 2; is_left++) {
        unsigned slots[SLOT_COUNT];
        Need needs[SLOT_COUNT];
        Need sum = sum_of(needs, read_column(draft, is_left, slots, needs), draft->gap);
        both.least = MAX(both.least, sum.least);
        both.wanted = MAX(both.wanted, sum.wanted);
    }
    return both;
}

/* The columns, and below them the promises. Returns how many of those two there are. */
static size_t read_storeys(const Draft *draft, Need needs[2]) {
    needs[0] = need_of_columns(draft);
    needs[1] = need_of(draft, TRAY_PROMISES, draft->area.width);
    return draft->used & BIT(TRAY_PROMISES) ? 2 : 1;
}

static Need need_of_all(const Draft *draft) {
    Need needs[2];
    return sum_of(needs, read_storeys(draft, needs), draft->gap);
}

static void balance_columns(Draft *draft) {
    unsigned movable = MOVABLE & draft->used;
    unsigned best = USUALLY_LEFT;
    float lowest = INFINITY;
    for (unsigned moved = 0; moved <= movable; moved++) {
        if (moved & ~movable)
            continue;
        draft->left = USUALLY_LEFT ^ moved;
        Need need = need_of_all(draft);
        float cost = MAX(need.wanted, draft->area.height) +
                     4 * MAX(need.least, draft->area.height) +
                     COST_OF_MOVING * (float)__builtin_popcount(moved);
        if (cost < lowest) {
            lowest = cost;
            best = draft->left;
        }
    }
    draft->left = best;
}

static bool is_wide_enough(const Draft *draft) {
    for (TrayKind kind = 0; kind < TRAY_PROMISES; kind++) {
        float columns = columns_in(draft, width_of(draft, draft->left & BIT(kind)));
        if (draft->used & BIT(kind) && columns_wanted(draft->demand, kind) > columns)
            return false;
    }
    return true;
}

/* The largest type in which everything fits, or else a small one. */
static void choose_type(Draft *draft) {
    enum { PLAIN_SIZE = 14 };
    static const struct {
        float size;
        bool is_roomy;
    } choices[] = {{18, true}, {16, true}, {15, true}, {PLAIN_SIZE, true}, {PLAIN_SIZE, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        draft->type = board_type(choices[i].size);
        draft->is_roomy = choices[i].is_roomy;
        balance_columns(draft);
        if (need_of_all(draft).wanted <= draft->area.height &&
            (choices[i].size <= PLAIN_SIZE || is_wide_enough(draft)))
            return;
    }
    draft->type = board_type(draft->gap < GAP ? 12 : 13);
    draft->is_tight = true;
    balance_columns(draft);
}

/* Rounds to whole rows, where one that has no such rows can give or take the difference. */
static void round_to_rows(const Need *needs, size_t count, float *heights) {
    size_t other = 0;
    while (other < count && needs[other].pitch > 0)
        other++;
    for (size_t i = 0; i < count && other < count; i++) {
        float missing = needs[i].wanted - heights[i];
        if (needs[i].pitch == 0 || missing <= 0)
            continue;
        float change = missing - roundf(missing / needs[i].pitch) * needs[i].pitch;
        if (heights[i] + change >= needs[i].least &&
            heights[other] - change >= needs[other].least) {
            heights[i] += change;
            heights[other] -= change;
        }
    }
}

/* Each gets its least, then more by its weight until it has what it wants, then its share of the
   rest. Short of the least, all shrink alike. */
static void share_out(Rect area, const Need *needs, size_t count, float gap, Rect *places) {
    Need sum = sum_of(needs, count, 0);
    float room = MAX(area.height - gap * ((float)count - 1), 0);
    float heights[SLOT_COUNT];
    for (size_t i = 0; i < count; i++)
        heights[i] = needs[i].least * MIN(room / sum.least, 1);
    room = MAX(room - sum.least, 0);
    for (size_t round = 0; round <= count; round++) {
        float weight = 0;
        for (size_t i = 0; i < count; i++)
            weight += heights[i] < needs[i].wanted ? needs[i].weight : 0;
        float each = room / (weight > 0 ? weight : sum.weight);
        for (size_t i = 0; i < count; i++) {
            float more = each * needs[i].weight;
            more = weight > 0 ? CLAMP(needs[i].wanted - heights[i], 0, more) : more;
            heights[i] += more;
            room -= more;
        }
    }
    round_to_rows(needs, count, heights);
    for (size_t i = 0; i < count; i++) {
        places[i] = cut_top(&area, i + 1 < count ? roundf(heights[i]) : area.height);
        cut_top(&area, gap);
    }
}

static void place_column(BoardPlan *plan, const Draft *draft, bool is_left, Rect column) {
    unsigned slots[SLOT_COUNT];
    Need needs[SLOT_COUNT];
    Rect places[SLOT_COUNT];
    size_t count = read_column(draft, is_left, slots, needs);
    share_out(column, needs, count, draft->gap, places);
    for (size_t i = 0; i < count; i++)
        *(slots[i] == RING ? &plan->ring : &plan->cards[slots[i]]) = places[i];
}

BoardPlan board_plan(Rect area, const TrayDemand demand[TRAY_COUNT], bool has_ring) {
    Draft draft = {area, demand, BIT(TRAY_STACK) | (has_ring ? BIT(RING) : 0),
                   .gap = area.height < 330 ? GAP / 2 : GAP, .stack_share = stack_share(demand)};
    for (TrayKind kind = 0; kind < TRAY_COUNT; kind++)
        draft.used |= demand[kind].entries ? BIT(kind) : 0;
    choose_type(&draft);
    if (has_ring) {
        /* It must not take room that a tray wants. */
        float with_ring = need_of_all(&draft).wanted;
        Draft without = draft;
        without.used &= ~BIT(RING);
        without.is_tight = false;
        choose_type(&without);
        if (with_ring > MAX(area.height, need_of_all(&without).wanted) ||
            need_of_all(&draft).least > area.height)
            draft = without;
    }

    BoardPlan plan = {
        .has_ring = draft.used & BIT(RING), .type = draft.type, .is_roomy = draft.is_roomy};
    Need needs[2];
    Rect storeys[2] = {0};
    share_out(area, needs, read_storeys(&draft, needs), draft.gap, storeys);
    plan.cards[TRAY_PROMISES] = storeys[1];
    place_column(&plan, &draft, true, cut_left(&storeys[0], width_of(&draft, true)));
    cut_left(&storeys[0], draft.gap);
    place_column(&plan, &draft, false, storeys[0]);
    return plan;
}

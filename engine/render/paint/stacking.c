/* https://www.w3.org/TR/CSS22/zindex.html */
#include "engine/render/paint/stacking.h"

#include "engine/render/animation/compositing.h"
#include "engine/render/layout/sticky.h"
#include "engine/render/paint/scroll_bars.h"

/* How far outlines, markers and tall letters may stick out of a box's reach. */
#define OVERHANG 64.0F

typedef enum { PHASE_OWN, PHASE_BLOCKS, PHASE_FLOATS, PHASE_INLINES, PHASE_COUNT } Phase;

/* A box that is painted as a whole, out of the document's order. */
typedef struct {
    float z;
    GArray *phases[PHASE_COUNT]; /* Shown */
    GPtrArray *piles;            /* those that it stacks */
} Pile;

typedef struct {
    Layering layering;
    GHashTable *inline_groups; /* Box -> LayerNumber */
    GHashTable *moving;        /* see find_moving_boxes */
} Stacker;

/* Where a box's children are. */
typedef struct Level {
    const struct Level *up;
    Stacker *stacker;
    const Box *box;
    Space space;
    LayerNumber group;
    LayerNumber scroller; /* the box's own, if the wheel scrolls it */
    Pile *context;
    GArray *phases[PHASE_COUNT];
    Pile *pile; /* one that no context stacks: it goes to `pile_place` once it is complete */
    GArray *pile_place;
} Level;

float shown_radius(const Shown *shown, Corner corner) {
    float shorter = fminf(shown->rect.width, shown->rect.height);
    float radius = style_length(shown->box->style, PROP_BORDER_RADIUS + (int)corner, shorter);
    return fminf(fmaxf(radius, 0), shorter / 2);
}

float shown_least_radius(const Shown *shown) {
    float least = INFINITY;
    for (Corner corner = CORNER_TOP_LEFT; corner < CORNER_COUNT; corner++)
        least = fminf(least, shown_radius(shown, corner));
    return least;
}

/* Sends what `level` shows to a new pile. */
static Pile *start_pile(Level *level, float z) {
    Pile *pile = g_new(Pile, 1);
    *pile = (Pile){.z = z, .piles = g_ptr_array_new()};
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        level->phases[phase] = pile->phases[phase] = g_array_new(FALSE, FALSE, sizeof(Shown));
    return pile;
}

static int by_z(const void *a, const void *b) {
    float first = (*(Pile *const *)a)->z, second = (*(Pile *const *)b)->z;
    return (first > second) - (first < second);
}

static void move_into(GArray *shown, GArray *part) {
    g_array_append_vals(shown, part->data, part->len);
    g_array_unref(part);
}

/* Frees the pile. */
static void flatten(Pile *pile, GArray *shown) {
    g_ptr_array_sort(pile->piles, by_z);
    move_into(shown, pile->phases[PHASE_OWN]);
    unsigned next = 0;
    while (next < pile->piles->len && ((Pile *)pile->piles->pdata[next])->z < 0)
        flatten(pile->piles->pdata[next++], shown);
    for (Phase phase = PHASE_BLOCKS; phase < PHASE_COUNT; phase++)
        move_into(shown, pile->phases[phase]);
    while (next < pile->piles->len)
        flatten(pile->piles->pdata[next++], shown);
    g_ptr_array_unref(pile->piles);
    g_free(pile);
}

static Rect moved(Rect rect, Point by) {
    return (Rect){rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

static bool may_show(const Space *space, Rect rect, float margin) {
    Rect kept = rect_intersect(space->clip.rect, space->clip.kept);
    rect = rect_grown(moved(rect, space->offset), margin);
    return !rect_is_empty(kept) && rect_overlaps(transform_bounds(space->transform, rect), kept);
}

static Shown shown_in(const Space *space, LayerNumber group, ShownPart part, Box *box, Rect rect) {
    return (Shown){.part = part,
                   .layer = space->layer,
                   .group = group,
                   .box = box,
                   .rect = moved(rect, space->offset),
                   .transform = space->transform,
                   .clip = space->clip};
}

/* That of the inline elements from `node` outwards, which have no levels of their own. */
static LayerNumber inline_group(const Level *level, const DomNode *node) {
    Box *box = box_of(node);
    if (!box || box->kind != BOX_INLINE)
        return level->group;
    Stacker *stacker = level->stacker;
    LayerNumber group = GPOINTER_TO_UINT(g_hash_table_lookup(stacker->inline_groups, box));
    if (group)
        return group;
    LayerNumber outer = inline_group(level, node->parent);
    Space space = level->space;
    g_autoptr(Motion) motion = box_motion(box);
    group = enter_effects(&stacker->layering, &space, outer, box, motion);
    if (group != outer)
        g_hash_table_insert(stacker->inline_groups, box, GUINT_TO_POINTER(group));
    return group;
}

static void visit(const Level *parent, Box *box);

static void visit_fragments(const Level *level, const Paragraph *paragraph) {
    for (unsigned i = 0; i < paragraph->fragments->len; i++) {
        const Fragment *fragment = &g_array_index(paragraph->fragments, Fragment, i);
        if (fragment->kind == FRAGMENT_ATOM) {
            visit(level, fragment->box);
            continue;
        }
        if (!may_show(&level->space, fragment->rect, OVERHANG))
            continue;
        Shown shown = shown_in(&level->space, inline_group(level, fragment->box->node),
                               fragment->kind == FRAGMENT_TEXT ? SHOWN_TEXT : SHOWN_BOX,
                               fragment->box, fragment->rect);
        shown.paragraph = paragraph;
        shown.fragment = fragment;
        g_array_append_val(level->phases[PHASE_INLINES], shown);
        shown.part = SHOWN_OVERLAY;
        if (fragment->kind == FRAGMENT_INLINE)
            g_array_append_val(level->phases[PHASE_INLINES], shown);
    }
}

static bool will_change_as_a_whole(const Style *style) {
    static const char *const names[] = {"opacity", "transform", "translate",
                                        "rotate",  "scale",     NULL};
    if (!style_has_list(style, PROP_WILL_CHANGE))
        return false;
    for (CssSpan list = style_list(style, PROP_WILL_CHANGE); !css_done(list); css_next(&list))
        if (css_take_one_of(&list, names) >= 0)
            return true;
    return false;
}

static bool always_stacks(const Box *box) {
    const Style *style = box->style;
    Keyword position = style_keyword(style, PROP_POSITION);
    return style->has_transform || style_amount(style, PROP_OPACITY) < 1 ||
           box_animation_stacks(box) || position == KW_FIXED || position == KW_STICKY ||
           style_keyword(style, PROP_ISOLATION) == KW_ISOLATE || will_change_as_a_whole(style);
}

static bool has_only_text(const Box *box) {
    return box->child_count == 0 ||
           (box->child_count == 1 && box->children[0]->paragraph && !box->children[0]->child_count);
}

/* Chooses where the level's content goes, and returns where the box itself does. */
static GArray *choose_pile(Level *level, const Box *box) {
    const Style *style = box->style;
    bool is_item = box_is_item(box);
    bool has_z = !style_keyword(style, PROP_Z_INDEX) && (box_is_positioned(box) || is_item);
    bool stacks = has_z || always_stacks(box);
    if (stacks || box_is_positioned(box)) {
        Pile *pile = start_pile(level, has_z ? style_amount(style, PROP_Z_INDEX) : 0);
        g_ptr_array_add(level->context->piles, pile);
        level->context = stacks ? pile : level->context;
        return pile->phases[PHASE_OWN];
    }
    if (!box->is_inline_level && !is_item && !box->is_float)
        return level->phases[PHASE_BLOCKS];
    /* It is painted as a whole, in its place. With text alone, that is the order of the tree. */
    GArray *place = level->phases[box->is_float ? PHASE_FLOATS : PHASE_INLINES];
    if (!has_only_text(box)) {
        level->pile = start_pile(level, 0);
        level->pile_place = place;
        return level->pile->phases[PHASE_OWN];
    }
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        level->phases[phase] = place;
    return place;
}

/* Above the piles that the level's content has added to its context, from number `first` on. */
static GArray *place_above_content(const Level *level, unsigned first) {
    GPtrArray *piles = level->context->piles;
    if (piles->len == first)
        return level->phases[PHASE_INLINES];
    float z = 0;
    for (unsigned i = first; i < piles->len; i++)
        z = fmaxf(z, ((Pile *)piles->pdata[i])->z);
    Pile *pile = start_pile(&(Level){0}, z);
    g_ptr_array_add(piles, pile);
    return pile->phases[PHASE_OWN];
}

/* `outside` is where the box itself is. */
static void add_scroll_bars(const Level *level, const Space *outside, Box *box, GArray *place) {
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        ScrollBar bar;
        if (!find_scroll_bar(box, axis, &bar))
            continue;
        Space space = *outside;
        enter_follower(&level->stacker->layering, &space, level->scroller,
                       (const Rect[2]){wheel_range(box)}, bar.rate);
        Shown shown = shown_in(&space, level->group, SHOWN_SCROLL_BAR, box, bar.thumb);
        g_array_append_val(place, shown);
    }
}

static const Level *level_of(const Level *level, const Box *box) {
    while (level->box != box)
        level = level->up;
    return level;
}

static void visit_content(Level *level, Box *box) {
    Space outside = level->space;
    Shown shown = shown_in(&outside, level->group, SHOWN_BOX, box, box_decorated_rect(box));
    GArray *own = choose_pile(level, box);
    if (box->node)
        g_array_append_val(own, shown);
    if (box_clips(box))
        level->scroller = enter_port(&level->stacker->layering, &level->space, box,
                                     shown_least_radius(&shown) - box->border[SIDE_TOP]);
    if (level->scroller && box->node) {
        Shown area = shown_in(&level->space, level->group, SHOWN_SCROLL_AREA, box, NO_CLIP);
        area.rect = NO_CLIP;
        g_array_append_val(own, area);
    }
    unsigned first_pile = level->context->piles->len;
    if (box->paragraph)
        visit_fragments(level, box->paragraph);
    for (uint32_t i = 0; i < box->child_count; i++)
        if (!box->paragraph || box->children[i]->out_of_flow)
            visit(level, box->children[i]);
    if (level->scroller)
        add_scroll_bars(level, &outside, box, place_above_content(level, first_pile));
    shown.part = SHOWN_OVERLAY;
    if (!box->paragraph)
        g_array_append_val(level->phases[PHASE_INLINES], shown);
    if (level->pile)
        flatten(level->pile, level->pile_place);
}

/* The app keeps it stuck while the wheel scrolls. */
static void follow_scrolling(Level *level, const Box *box) {
    StickyAxis axes[2];
    const Box *port = box_sticky(box, axes);
    LayerNumber scroller = port ? level_of(level, port)->scroller : NO_LAYER;
    if (!scroller)
        return;
    StickyAxis x = axes[AXIS_X], y = axes[AXIS_Y];
    const Rect ranges[] = {{x.start, y.start, x.most, y.most},
                           {x.end + x.least, y.end + y.least, -x.least, -y.least}};
    enter_follower(&level->stacker->layering, &level->space, scroller, ranges, (Point){1, 1});
}

static bool may_show_box(const Stacker *stacker, const Space *space, const Box *box, Point corner) {
    if (box->has_escapees || may_show(space, moved(box->reach, corner), OVERHANG))
        return true;
    Rect untransformed = {0, 0, box->border_box.width, box->border_box.height};
    return g_hash_table_contains(stacker->moving, box) &&
           may_show(space, moved(rect_union(box->reach, untransformed), corner), MOTION_MARGIN);
}

static void visit(const Level *parent, Box *box) {
    const Space *from = &level_of(parent, box->origin)->space;
    bool is_sticky = style_keyword(box->style, PROP_POSITION) == KW_STICKY;
    Point corner = is_sticky ? box_sticky_offset(box) : (Point){0};
    corner = (Point){corner.x + box->border_box.x, corner.y + box->border_box.y};
    if (!may_show_box(parent->stacker, from, box, corner))
        return;
    Level level = *parent;
    level.up = parent;
    level.box = box;
    level.scroller = NO_LAYER;
    level.pile = NULL;
    level.space = *from;
    level.space.offset = (Point){from->offset.x + corner.x, from->offset.y + corner.y};
    if (is_sticky)
        follow_scrolling(&level, box);
    if (box->node) {
        g_autoptr(Motion) motion = box_motion(box);
        level.group = enter_effects(&level.stacker->layering, &level.space,
                                    inline_group(parent, box->node->parent), box, motion);
    }
    visit_content(&level, box);
}

void stack_boxes(Box *screen, GArray *shown, GByteArray *layers) {
    g_autoptr(GByteArray) motion = g_byte_array_new();
    g_autoptr(GHashTable) inline_groups = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) moving = g_hash_table_new(NULL, NULL);
    const Box *root = screen;
    while (!root->node && root->child_count)
        root = root->children[0];
    if (root->node)
        find_moving_boxes(root->node->document, moving);
    display_list_begin(layers, &(DisplayHeader){0});
    Stacker stacker = {{.list = layers, .motion = motion}, inline_groups, moving};
    Level top = {
        .stacker = &stacker,
        .box = screen,
        .space = {.transform = TRANSFORM_IDENTITY,
                  .clip = {screen->border_box, screen->border_box}},
    };
    top.context = start_pile(&top, 0);
    visit(&top, screen->children[0]);
    g_array_set_size(shown, 0);
    flatten(top.context, shown);
}

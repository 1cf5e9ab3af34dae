#include "engine/loop/heap.h"

#include <glib.h>
#include <stdbool.h>

static bool goes_before(const HeapEntry *a, const HeapEntry *b) {
    return a->key != b->key ? a->key < b->key : a->sequence < b->sequence;
}

static void place(Heap *heap, HeapEntry *entry, size_t index) {
    heap->entries[index] = entry;
    entry->index = index;
}

/* Puts `entry` into the hole at `index`, or wherever above or below that it belongs. */
static void settle(Heap *heap, HeapEntry *entry, size_t index) {
    for (; index && goes_before(entry, heap->entries[(index - 1) / 2]); index = (index - 1) / 2)
        place(heap, heap->entries[(index - 1) / 2], index);
    for (size_t child; (child = index * 2 + 1) < heap->count; index = child) {
        if (child + 1 < heap->count && goes_before(heap->entries[child + 1], heap->entries[child]))
            child++;
        if (!goes_before(heap->entries[child], entry))
            break;
        place(heap, heap->entries[child], index);
    }
    place(heap, entry, index);
}

void heap_insert(Heap *heap, HeapEntry *entry) {
    if (heap->count == heap->capacity) {
        heap->capacity = MAX(heap->capacity * 2, 16);
        heap->entries = g_renew(HeapEntry *, heap->entries, heap->capacity);
    }
    settle(heap, entry, heap->count++);
}

void heap_remove(Heap *heap, HeapEntry *entry) {
    HeapEntry *last = heap->entries[--heap->count];
    if (last != entry)
        settle(heap, last, entry->index);
}

void heap_clear(Heap *heap) {
    g_free(heap->entries);
    *heap = (Heap){0};
}

HeapEntry *heap_first(const Heap *heap) {
    return heap->count ? heap->entries[0] : NULL;
}

static void visit_from(const Heap *heap, size_t index, int64_t most,
                       void (*visit)(HeapEntry *entry, void *context), void *context) {
    if (index >= heap->count || heap->entries[index]->key > most)
        return;
    visit(heap->entries[index], context);
    visit_from(heap, 2 * index + 1, most, visit, context);
    visit_from(heap, 2 * index + 2, most, visit, context);
}

void heap_visit(const Heap *heap, int64_t most, void (*visit)(HeapEntry *entry, void *context),
                void *context) {
    visit_from(heap, 0, most, visit, context);
}

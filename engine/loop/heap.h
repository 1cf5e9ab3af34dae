/* A priority queue of entries that live inside other structs. All zero is an empty heap. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The lowest key goes first, and among equal keys the lowest sequence number. */
typedef struct {
    int64_t key;
    uint64_t sequence;
    size_t index;
} HeapEntry;

typedef struct {
    HeapEntry **entries;
    size_t count, capacity;
} Heap;

void heap_insert(Heap *heap, HeapEntry *entry);
void heap_remove(Heap *heap, HeapEntry *entry);
/* Frees the heap's own memory, not the entries. */
void heap_clear(Heap *heap);

/* Visits each entry whose key is `most` or less, the first one first. They must stay in place. */
void heap_visit(const Heap *heap, int64_t most, void (*visit)(HeapEntry *entry, void *context),
                void *context);

/* NULL if it is empty. */
HeapEntry *heap_first(const Heap *heap);

/* The ring is a stream of bytes: each Record, then its data. Positions only grow.
   The page can change any shared byte at any time, so the reader copies, checks, and then uses. */
#include "engine/record/ring.h"

#include "engine/base/error.h"
#include "engine/record/vetting.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { CACHE_LINE = 64, KEPT_BUFFER_BYTES = 1 << 20, LARGEST_RECORD = 1 << 30 };

typedef struct {
    alignas(CACHE_LINE) _Atomic uint64_t written;
    alignas(CACHE_LINE) _Atomic uint64_t read;
    alignas(CACHE_LINE) _Atomic uint32_t reader_asleep;
    _Atomic uint32_t writer_asleep; /* a futex */
    alignas(CACHE_LINE) uint8_t bytes[];
} Shared;

struct Ring {
    Shared *shared;
    size_t capacity;
    int memory, doorbell;
    /* This side's position, and the other's when it was last seen. */
    uint64_t written, read;
    GMutex writer;
    /* The record that the reader is putting together, and how much of it has come. */
    Record record;
    size_t arrived;
    uint8_t *data;
    size_t data_capacity;
    bool is_damaged;
};

Ring *ring_attach(int memory, int doorbell, GError **error) {
    Ring *ring = g_new0(Ring, 1);
    ring->memory = memory;
    ring->doorbell = doorbell;
    g_mutex_init(&ring->writer);
    struct stat file;
    void *shared = MAP_FAILED;
    if (memory >= 0 && doorbell >= 0 && fstat(memory, &file) == 0)
        shared = mmap(NULL, file.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    if (shared == MAP_FAILED) {
        error_set(error, "cannot share memory with a page: %s", g_strerror(errno));
        ring_free(ring);
        return NULL;
    }
    ring->shared = shared;
    ring->capacity = file.st_size - sizeof(Shared);
    return ring;
}

Ring *ring_create(size_t bytes, GError **error) {
    int memory = memfd_create("loopscope-ring", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    /* Sealed, since reading memory that a page had cut off would crash the app. */
    if (memory >= 0 &&
        (ftruncate(memory, (off_t)(sizeof(Shared) + bytes)) != 0 ||
         fcntl(memory, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0)) {
        close(memory);
        memory = -1;
    }
    return ring_attach(memory, eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), error);
}

void ring_free(Ring *ring) {
    if (!ring)
        return;
    if (ring->shared)
        munmap(ring->shared, sizeof(Shared) + ring->capacity);
    close(ring->memory);
    close(ring->doorbell);
    g_mutex_clear(&ring->writer);
    g_free(ring->data);
    g_free(ring);
}

int ring_memory_fd(const Ring *ring) {
    return ring->memory;
}

int ring_doorbell_fd(const Ring *ring) {
    return ring->doorbell;
}

/* Each side stores its position and then looks for a sleeper, while a sleeper raises its flag and
   then looks at that position. In sequentially consistent order, one of them sees the other. */
static void publish(Ring *ring) {
    ring->shared->written = ring->written;
    if (ring->shared->reader_asleep && atomic_exchange(&ring->shared->reader_asleep, 0))
        eventfd_write(ring->doorbell, 1);
}

static bool is_full(Ring *ring) {
    ring->read = ring->shared->read;
    return ring->written - ring->read == ring->capacity;
}

static void wait_for_room(Ring *ring) {
    while (is_full(ring)) {
        publish(ring);
        ring->shared->writer_asleep = 1;
        if (is_full(ring))
            syscall(SYS_futex, &ring->shared->writer_asleep, FUTEX_WAIT, 1, NULL, NULL, 0);
    }
}

static void put(Ring *ring, const uint8_t *bytes, size_t size) {
    while (size > 0) {
        if (ring->written - ring->read == ring->capacity)
            wait_for_room(ring);
        size_t offset = ring->written & (ring->capacity - 1);
        size_t room = ring->capacity - MAX(ring->written - ring->read, offset);
        size_t count = MIN(size, room);
        memcpy(ring->shared->bytes + offset, bytes, count);
        ring->written += count;
        bytes += count;
        size -= count;
    }
}

void ring_write(Ring *ring, const Record *record, const void *data) {
    g_mutex_lock(&ring->writer);
    put(ring, (const uint8_t *)record, sizeof *record);
    put(ring, data, record->size);
    publish(ring);
    g_mutex_unlock(&ring->writer);
}

/* A waiting writer is woken to half a ring, not to each record's worth. */
static void release(Ring *ring) {
    ring->shared->read = ring->read;
    if (ring->shared->writer_asleep && ring->shared->written - ring->read <= ring->capacity / 2 &&
        atomic_exchange(&ring->shared->writer_asleep, 0))
        syscall(SYS_futex, &ring->shared->writer_asleep, FUTEX_WAKE, 1, NULL, NULL, 0);
}

/* Copies as much as has come, up to `size`, and returns how much that is. */
static size_t take(Ring *ring, uint8_t *bytes, size_t size) {
    if (ring->written - ring->read < size)
        ring->written = ring->shared->written;
    ring->is_damaged |= ring->written - ring->read > ring->capacity;
    size_t count = ring->is_damaged ? 0 : MIN(size, ring->written - ring->read);
    size_t offset = ring->read & (ring->capacity - 1);
    size_t first = MIN(count, ring->capacity - offset);
    memcpy(bytes, ring->shared->bytes + offset, first);
    memcpy(bytes + first, ring->shared->bytes, count - first);
    ring->read += count;
    return count;
}

static void resize_data(Ring *ring, size_t size) {
    ring->data = g_realloc(ring->data, size);
    ring->data_capacity = size;
}

static bool take_record(Ring *ring) {
    if (ring->arrived < sizeof(Record)) {
        ring->arrived +=
            take(ring, (uint8_t *)&ring->record + ring->arrived, sizeof(Record) - ring->arrived);
        if (ring->arrived < sizeof(Record))
            return false;
        if (ring->data_capacity > KEPT_BUFFER_BYTES)
            resize_data(ring, 0);
    }
    size_t size = ring->record.size;
    ring->is_damaged |= size > LARGEST_RECORD;
    if (ring->is_damaged)
        return false;
    /* Room is made for what can have come, and not for what the record claims. */
    size_t have = ring->arrived - sizeof(Record);
    size_t wanted = MIN(size - have, ring->capacity);
    if (have + wanted >= ring->data_capacity)
        resize_data(ring, MIN(2 * (have + wanted), size) + 1);
    ring->arrived += take(ring, ring->data + have, wanted);
    return ring->arrived == sizeof(Record) + size;
}

bool ring_read(Ring *ring, Record *record, const void **data) {
    bool whole = !ring->is_damaged && take_record(ring);
    release(ring);
    if (!whole)
        return false;
    ring->arrived = 0;
    ring->data[ring->record.size] = '\0';
    ring->is_damaged = !record_vet(&ring->record, ring->data);
    *record = ring->record;
    *data = ring->data;
    return !ring->is_damaged;
}

bool ring_is_damaged(const Ring *ring) {
    return ring->is_damaged;
}

bool ring_sleep(Ring *ring) {
    ring->shared->reader_asleep = 1;
    return ring->shared->written == ring->read;
}

#include "engine/tests/testing.h"

#include "engine/record/ring.h"
#include "engine/record/schema.h"

#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RING_BYTES = 1024, WRITERS = 3, RECORDS_EACH = 2000 };

typedef struct {
    Ring *app, *page;
    int writers_started;
} Pair;

static int set_up(void **state) {
    Pair *pair = *state = g_new0(Pair, 1);
    pair->app = ring_create(RING_BYTES, NULL);
    pair->page =
        ring_attach(dup(ring_memory_fd(pair->app)), dup(ring_doorbell_fd(pair->app)), NULL);
    return 0;
}

static int tear_down(void **state) {
    Pair *pair = *state;
    ring_free(pair->app);
    ring_free(pair->page);
    g_free(pair);
    return 0;
}

static void write_text(Ring *ring, const char *text) {
    ring_write(ring, &(Record){.size = strlen(text)}, text);
}

static const char *read_text(Ring *ring) {
    Record record;
    const void *data = NULL;
    return ring_read(ring, &record, &data) ? data : NULL;
}

static bool bell_rang(Ring *ring) {
    eventfd_t rings = 0;
    return eventfd_read(ring_doorbell_fd(ring), &rings) == 0;
}

static void the_doorbell_rings_once_and_only_for_a_sleeping_reader(void **state) {
    Pair *pair = *state;
    write_text(pair->page, "awake");
    assert_false(bell_rang(pair->app));
    assert_string_equal(read_text(pair->app), "awake");

    assert_true(ring_sleep(pair->app));
    write_text(pair->page, "first");
    assert_true(bell_rang(pair->app));
    write_text(pair->page, "second");
    assert_false(bell_rang(pair->app));
    assert_false(ring_sleep(pair->app));
}

/* Sizes run from nothing to three times the ring. */
static uint32_t size_of(uint64_t number) {
    return number * number % (3 * (uint64_t)RING_BYTES);
}

static void *write_numbered_records(void *context) {
    Pair *pair = context;
    uint8_t lane = g_atomic_int_add(&pair->writers_started, 1);
    uint8_t data[3 * RING_BYTES];
    for (uint64_t number = 0; number < RECORDS_EACH; number++) {
        for (size_t i = 0; i < size_of(number); i++)
            data[i] = (uint8_t)(number + lane + i);
        ring_write(pair->page, &(Record){.id = number, .lane = lane, .size = size_of(number)},
                   data);
    }
    return NULL;
}

static void await_record(Ring *ring, Record *record, const void **data) {
    while (!ring_read(ring, record, data)) {
        GPollFD bell = {.fd = ring_doorbell_fd(ring), .events = G_IO_IN};
        if (ring_sleep(ring))
            assert_int_equal(g_poll(&bell, 1, 60000), 1);
        bell_rang(ring);
    }
}

static void records_of_any_size_from_several_threads_arrive_whole_and_in_order(void **state) {
    Pair *pair = *state;
    GThread *writers[WRITERS];
    for (int i = 0; i < WRITERS; i++)
        writers[i] = g_thread_new("writer", write_numbered_records, pair);
    uint64_t next[WRITERS] = {0};
    for (int count = 0; count < WRITERS * RECORDS_EACH; count++) {
        Record record;
        const void *data = NULL;
        await_record(pair->app, &record, &data);
        assert_int_equal(record.id, next[record.lane]++);
        assert_int_equal(record.size, size_of(record.id));
        for (size_t i = 0; i < record.size; i++)
            assert_int_equal(((const uint8_t *)data)[i], (uint8_t)(record.id + record.lane + i));
    }
    for (int i = 0; i < WRITERS; i++)
        g_thread_join(writers[i]);
    assert_null(read_text(pair->app));
}

static void what_a_killed_page_wrote_can_still_be_read(void **state) {
    Pair *pair = *state;
    pid_t page = fork();
    if (page == 0) {
        write_text(pair->page, "last words");
        raise(SIGKILL);
    }
    assert_int_equal(waitpid(page, NULL, 0), page);
    assert_string_equal(read_text(pair->app), "last words");
    assert_null(read_text(pair->app));
}

static void a_record_that_no_page_would_write_ends_the_reading(void **state) {
    Pair *pair = *state;
    write_text(pair->page, "before");
    ring_write(pair->page, &(Record){.type = RECORD_CONSOLE, .kind = UINT8_MAX}, NULL);
    write_text(pair->page, "after");
    assert_string_equal(read_text(pair->app), "before");
    assert_false(ring_is_damaged(pair->app));
    assert_null(read_text(pair->app));
    assert_null(read_text(pair->app));
    assert_true(ring_is_damaged(pair->app));
}

static void times_and_names_are_mended(void **state) {
    Pair *pair = *state;
    static const char name[] = "é\xFF";
    ring_write(pair->page, &(Record){.type = RECORD_BEGIN, .time = NEVER, .size = sizeof name},
               name);
    Record record;
    const void *data = NULL;
    assert_true(ring_read(pair->app, &record, &data));
    assert_int_equal(record.time, TIME_LIMIT);
    assert_string_equal(data, "é?");
}

static void memory_that_is_written_over_gives_no_record(void **state) {
    Pair *pair = *state;
    write_text(pair->page, "lost");
    void *memory = mmap(NULL, RING_BYTES, PROT_WRITE, MAP_SHARED, ring_memory_fd(pair->page), 0);
    memset(memory, 0x7F, RING_BYTES);
    munmap(memory, RING_BYTES);
    assert_null(read_text(pair->app));
    assert_true(ring_is_damaged(pair->app));
}

static void a_page_cannot_change_the_size_of_the_memory(void **state) {
    Pair *pair = *state;
    assert_int_equal(ftruncate(ring_memory_fd(pair->page), 0), -1);
    assert_int_equal(ftruncate(ring_memory_fd(pair->page), (off_t)RING_BYTES * 8), -1);
}

#define RING_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        RING_TEST(the_doorbell_rings_once_and_only_for_a_sleeping_reader),
        RING_TEST(records_of_any_size_from_several_threads_arrive_whole_and_in_order),
        RING_TEST(what_a_killed_page_wrote_can_still_be_read),
        RING_TEST(a_record_that_no_page_would_write_ends_the_reading),
        RING_TEST(times_and_names_are_mended),
        RING_TEST(memory_that_is_written_over_gives_no_record),
        RING_TEST(a_page_cannot_change_the_size_of_the_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

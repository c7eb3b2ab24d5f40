// Fails each allocation, open and read of the tour in turn. Each time there must be an error with a
// message, or else the right answers; then the same world must give the right answers, and leak
// nothing.
#include "base/file_system.h"
#include "base/status.h"
#include "tests/compat/0.1/program/tour.h"
#include "tests/support/check.h"

typedef struct host {
    long calls, failing_call; // None fails while this is negative.
    bool keeps_failing;
    long held;
    cb_allocator allocator;
    cb_file_system files;
} host;

static bool fails(host *self)
{
    const long call = self->calls++;
    return self->failing_call >= 0 &&
           (call == self->failing_call || (self->keeps_failing && call > self->failing_call));
}

static void *allocate(void *user, size_t size)
{
    host *self = user;
    void *memory = fails(self) ? NULL : malloc(size);
    self->held += memory != NULL;
    return memory;
}

static void release(void *user, void *memory)
{
    ((host *)user)->held--;
    free(memory);
}

static cb_status open_file(void *user, const char *path, void **file, uint64_t *size)
{
    CB_TRY(fails(user) ? CB_ERR_IO : cb_file_system_default().open(NULL, path, file, size));
    ((host *)user)->held++;
    return CB_OK;
}

static cb_status read_file(void *user, void *file, uint64_t offset, void *buffer, size_t size)
{
    if (fails(user)) {
        memset(buffer, 0xA5, size);
        return CB_ERR_IO;
    }
    return cb_file_system_default().read(NULL, file, offset, buffer, size);
}

static void close_file(void *user, void *file)
{
    ((host *)user)->held--;
    cb_file_system_default().close(NULL, file);
}

static tour tour_on(host *self, uint64_t flags)
{
    *self = (host){.failing_call = -1,
                   .allocator = {sizeof self->allocator, allocate, release, self},
                   .files = {sizeof self->files, open_file, read_file, close_file, self}};
    return (tour){.def = {sizeof(cb_world_def), CB_TEST_SOURCE_DIR "/tests/compat/0.1/world",
                          &self->allocator, &self->files, .flags = flags}};
}

static void assert_right(tour *t, const tour_leg *leg, const char *after, long call)
{
    cb_status status = tour_prepare(t);
    status = status == CB_OK ? tour_walk(t, leg) : status;
    assert_that(status == CB_OK && !t->surprise, "%s, after call %ld of %s failed: %s: %s",
                leg->name, call, after, cb_status_name(status),
                t->surprise ? t->surprise : t->error.message);
}

// Returns false once the leg makes no such call.
static bool fail_call(const tour_leg *leg, long call, bool keeps_failing)
{
    host game;
    tour t = tour_on(&game, keeps_failing ? CB_WORLD_RELOADABLE : 0);
    const bool is_opening = leg->walk == tour_prepare;
    if (!is_opening) {
        assert_ok(tour_prepare(&t), t.error);
    }
    game.failing_call = game.calls + call;
    game.keeps_failing = keeps_failing;
    const cb_status status = tour_walk(&t, leg);
    const bool was_reached = game.calls > game.failing_call;
    game.failing_call = -1;
    const bool is_told = (status == CB_ERR_MEMORY || status == CB_ERR_IO) && *t.error.message;
    assert_that(!t.surprise && (status == CB_OK || (is_told && was_reached)),
                "%s, when call %ld fails: %s: %s", leg->name, call, cb_status_name(status),
                t.surprise ? t.surprise : t.error.message);
    assert_right(&t, leg, leg->name, call);
    assert_right(&t, tour_ground, leg->name, call);
    tour_close(&t);
    assert_that(game.held == 0, "%s leaks when call %ld fails", leg->name, call);
    return was_reached;
}

static long sweep(const tour_leg *leg, bool keeps_failing)
{
    long calls = 0;
    while (fail_call(leg, calls, keeps_failing)) {
        calls++;
    }
    return calls;
}

static void sweep_all(bool keeps_failing)
{
    long calls = sweep(&(tour_leg){"opening", tour_prepare}, keeps_failing);
    for (size_t i = 0; tour_leg_at(i); i++) {
        calls += sweep(tour_leg_at(i), keeps_failing);
    }
    print_message("%ld calls were failed in turn\n", calls);
    assert_true(calls > 0);
}

TEST(any_one_call_may_fail)
{
    sweep_all(false);
}

// This world also keeps copies of its files.
TEST(all_calls_from_any_one_on_may_fail)
{
    sweep_all(true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_one_call_may_fail),
        cmocka_unit_test(all_calls_from_any_one_on_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Fails each allocation, open and read of the tour in turn. Each time there must be an error with a
// message, or else the right answers; then the same world must give the right answers, and leak
// nothing.
#include "tests/compat/0.1/program/tour.h"
#include "tests/support/check.h"
#include "tests/support/game.h"

static void assert_right(tour *t, const tour_leg *leg, const char *after, int call)
{
    cb_status status = tour_prepare(t);
    status = status == CB_OK ? tour_walk(t, leg) : status;
    assert_that(status == CB_OK && !t->surprise, "%s, after call %d of %s failed: %s: %s",
                leg->name, call, after, cb_status_name(status),
                t->surprise ? t->surprise : t->error.message);
}

// Returns false once the leg makes no such call.
static bool fail_call(const tour_leg *leg, int call, bool keeps_failing)
{
    game host = {.failing_call = -1, .folder = CB_TEST_SOURCE_DIR "/tests/compat/0.1/world"};
    const cb_allocator allocator = game_allocator(&host);
    const cb_file_system files = game_files(&host);
    tour t = {.def = {sizeof t.def, "archive:", &allocator, &files,
                      .flags = keeps_failing ? CB_WORLD_RELOADABLE : 0}};
    const bool is_opening = leg->walk == tour_prepare;
    if (!is_opening) {
        assert_ok(tour_prepare(&t), t.error);
    }
    host.failing_call = host.calls + call;
    host.keeps_failing = keeps_failing;
    const cb_status status = tour_walk(&t, leg);
    const bool was_reached = host.calls > host.failing_call;
    host.failing_call = -1;
    host.keeps_failing = false;
    const bool is_told = (status == CB_ERR_MEMORY || status == CB_ERR_IO) && *t.error.message;
    assert_that(!t.surprise && (status == CB_OK || (is_told && was_reached)),
                "%s, when call %d fails: %s: %s", leg->name, call, cb_status_name(status),
                t.surprise ? t.surprise : t.error.message);
    assert_right(&t, leg, leg->name, call);
    assert_right(&t, tour_ground, leg->name, call);
    tour_close(&t);
    assert_that(host.held == 0, "%s leaks when call %d fails", leg->name, call);
    return was_reached;
}

static int sweep(const tour_leg *leg, bool keeps_failing)
{
    int calls = 0;
    while (fail_call(leg, calls, keeps_failing)) {
        calls++;
    }
    return calls;
}

static void sweep_all(bool keeps_failing)
{
    int calls = sweep(&(tour_leg){"opening", tour_prepare}, keeps_failing);
    for (size_t i = 0; tour_leg_at(i); i++) {
        calls += sweep(tour_leg_at(i), keeps_failing);
    }
    print_message("%d calls were failed in turn\n", calls);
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

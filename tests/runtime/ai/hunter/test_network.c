// The task network's planner.
#include "runtime/ai/hunter/network.h"
#include "tests/support/check.h"

enum { HAS_CASH = 1, FED = 2 };

static const cb_htn_task taxi = {.name = "taxi", .needs = HAS_CASH, .clears = HAS_CASH};
static const cb_htn_task walk = {.name = "walk"};
static const cb_htn_task eat = {.name = "eat", .needs = HAS_CASH, .sets = FED};
static const cb_htn_task travel = {.methods = {{0, {&taxi}}, {0, {&walk}}}};
static const cb_htn_task dine = {.methods = {{FED, {&travel}}, {0, {&travel, &eat}}}};
static const cb_htn_task wander = {.methods = {{0, {&wander, &walk}}, {0, {&walk, &wander}}}};

TEST(a_later_failure_undoes_an_earlier_method_and_its_effects)
{
    cb_htn_plan plan;
    assert_true(cb_htn_find_plan(&dine, (cb_htn_state){.facts = HAS_CASH}, NULL, &plan));
    assert_int_equal(plan.count, 2);
    assert_ptr_equal(plan.steps[0].task, &walk);
    assert_int_equal(plan.steps[1].after.facts, HAS_CASH | FED);
    assert_true(cb_htn_find_plan(&dine, (cb_htn_state){.facts = HAS_CASH | FED}, NULL, &plan));
    assert_int_equal(plan.count, 1);
    assert_ptr_equal(plan.steps[0].task, &taxi);
}

TEST(an_impossible_or_endless_task_has_no_plan)
{
    cb_htn_plan plan;
    assert_false(cb_htn_find_plan(&dine, (cb_htn_state){0}, NULL, &plan));
    assert_false(cb_htn_find_plan(&wander, (cb_htn_state){0}, NULL, &plan));
    assert_int_equal(plan.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_later_failure_undoes_an_earlier_method_and_its_effects),
        cmocka_unit_test(an_impossible_or_endless_task_has_no_plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

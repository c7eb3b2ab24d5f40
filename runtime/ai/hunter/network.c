#include "runtime/ai/hunter/network.h"

// The tasks still to plan: the rest of one method's, and then those of the methods around it.
typedef struct agenda {
    const cb_htn_method *method;
    uint32_t next;
    const struct agenda *outer;
} agenda;

typedef struct planner {
    void *context;
    cb_htn_plan *plan;
    uint32_t tries;
} planner;

static bool plan_rest(planner *p, agenda todo, cb_htn_state state);

static bool holds(cb_htn_state state, uint32_t facts)
{
    return (state.facts & facts) == facts;
}

static bool plan_primitive(planner *p, const cb_htn_task *task, agenda rest, cb_htn_state state)
{
    if (!holds(state, task->needs) || p->plan->count == CB_HTN_MAX_STEPS ||
        (task->place && !task->place(p->context, &state.at))) {
        return false;
    }
    state.facts = (state.facts & ~task->clears) | task->sets;
    p->plan->steps[p->plan->count++] = (cb_htn_step){task, state};
    if (plan_rest(p, rest, state)) {
        return true;
    }
    p->plan->count--;
    return false;
}

// A method is planned together with all that follows it, so a later failure tries the next method.
static bool plan_rest(planner *p, agenda todo, cb_htn_state state)
{
    while (todo.next == CB_HTN_MAX_SUBTASKS || !todo.method->subtasks[todo.next]) {
        if (!todo.outer) {
            return true;
        }
        todo = *todo.outer;
    }
    const cb_htn_task *task = todo.method->subtasks[todo.next++];
    if (++p->tries > CB_HTN_MAX_TRIES) {
        return false;
    }
    if (!task->methods[0].subtasks[0]) {
        return plan_primitive(p, task, todo, state);
    }
    for (int i = 0; i < CB_HTN_MAX_METHODS && task->methods[i].subtasks[0]; i++) {
        if (holds(state, task->methods[i].needs) &&
            plan_rest(p, (agenda){.method = &task->methods[i], .outer = &todo}, state)) {
            return true;
        }
    }
    return false;
}

bool cb_htn_find_plan(const cb_htn_task *root, cb_htn_state state, void *context, cb_htn_plan *plan)
{
    const cb_htn_method whole = {.subtasks = {root}};
    plan->count = 0;
    return plan_rest(&(planner){context, plan, 0}, (agenda){.method = &whole}, state);
}

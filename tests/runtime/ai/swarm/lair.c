#include "tests/runtime/ai/swarm/lair.h"

#include "base/hash.h"
#include "base/random.h"
#include "base/text.h"

#define SHUT(x, z, size)                                                                           \
    "{'type': 'box', 'position': [" #x ", 2, " #z "], 'size': " size                               \
    ", 'when': {'door': ['shut']}},"

static const char scene[] =
    "{'version': 1, 'settings': {'tile_size': 32}, 'bots': ['bots.json'],"
    "'states': {'door': ['open', 'shut']}, 'objects': [" SHUT(0.5, 20, "[0.1, 4, 1.1]")
        SHUT(-0.5, 20, "[0.1, 4, 1.1]") SHUT(0, 20.5, "[1.1, 4, 0.1]") SHUT(
            0, 19.5,
            "[1.1, 4, 0.1]") " {'type': 'box', 'position': [0, -0.5, 0], 'size': [60, 1, 60]},"
                             " {'type': 'box', 'position': [12, 2, 0], 'size': [0.1, 4, 12]}]}";

void lair_bake(const char *swarms)
{
    char *text = cb_format("{'swarms': {%s}}", swarms);
    assert_that(text, "out of memory");
    write_scene("bots.json", text);
    write_scene("scene.json", scene);
    bake_products("scene.json", "world", "collision,ai");
    free(text);
}

void lair_open(lair *l, const char *name, uint64_t seed)
{
    cb_error error;
    *l = (lair){
        .tick = {.struct_size = sizeof l->tick, .dt_s = 1.0 / 60, .player.facing = {0, 0, 1}},
        .game.failing_call = -1};
    assert_int_equal(game_open_world_with(&l->game, CB_WORLD_RELOADABLE, &l->world), CB_OK);
    assert_ok(cb_world_load_near(l->world, (cb_vec3){0}, INFINITY, &error), error);
    assert_ok(cb_world_update(l->world, &error), error);
    const cb_swarm_def def = {.struct_size = sizeof def, .name = name, .seed = seed};
    assert_ok(cb_swarm_create(l->world, &def, &l->swarm, &error), error);
}

void lair_close(lair *l)
{
    cb_swarm_destroy(l->swarm);
    cb_world_close(l->world);
    assert_int_equal(l->game.held, 0);
}

cb_swarm_info lair_info(const lair *l)
{
    cb_swarm_info info = {.struct_size = sizeof info};
    assert_int_equal(cb_swarm_get_info(l->swarm, &info), CB_OK);
    return info;
}

cb_swarm_arm_info lair_arm(const lair *l, uint64_t arm)
{
    cb_swarm_arm_info info = {.struct_size = sizeof info};
    assert_int_equal(cb_swarm_get_arm(l->swarm, (uint32_t)arm, &info), CB_OK);
    return info;
}

uint32_t lair_arm_of(const lair *l, uint64_t task)
{
    for (uint32_t i = 1; i <= lair_info(l).arm_count; i++) {
        if (lair_arm(l, i).task == task) {
            return i;
        }
    }
    return 0;
}

// The task of that id, or else of that target, or NULL.
static struct lair_task *find_task(lair *l, uint64_t id, uint64_t target)
{
    for (uint32_t i = 0; i < l->task_count; i++) {
        if (l->tasks[i].id == id || l->tasks[i].target == target) {
            return &l->tasks[i];
        }
    }
    return NULL;
}

static void enter(lair *l, const cb_event *event)
{
    struct lair_task *task = find_task(l, 0, event->other);
    if (event->kind == CB_EVENT_TASK_STARTED) {
        assert_that(!task && l->task_count < LAIR_TASKS, "two tasks have one target");
        l->tasks[l->task_count++] = (struct lair_task){event->who, event->other, 0, 0};
    } else if (event->kind == CB_EVENT_TASK_DONE || event->kind == CB_EVENT_TASK_CANCELLED) {
        assert_that(task && task->id == event->who, "a task ended that was not running");
        *task = l->tasks[--l->task_count];
    } else if (event->kind == CB_EVENT_ATTACK_HIT || event->kind == CB_EVENT_ATTACK_MISSED ||
               event->kind == CB_EVENT_TARGET_SEIZED) {
        assert_that(task, "an arm acted without a task");
        task->landed += event->kind == CB_EVENT_TARGET_SEIZED ? task->arms - 1 : 1;
    }
    assert_that(event->kind != CB_EVENT_LOST && cb_is_finite(event->at), "a bad event");
    l->totals[event->kind]++;
    l->hash =
        cb_scramble(l->hash + event->kind + event->who) ^ cb_hash64(&event->at, sizeof event->at);
}

// An arm that two tasks took would show as one missing from the first.
static void audit(lair *l)
{
    uint32_t serving[LAIR_TASKS] = {0};
    for (uint32_t i = lair_info(l).arm_count; i > 0; i--) {
        const cb_swarm_arm_info arm = lair_arm(l, i);
        const struct lair_task *task = find_task(l, arm.task, 0);
        const bool obeys = strstr("pursue strike hold carry", arm.behaviour) != NULL;
        assert_that(task || (!arm.task && !obeys), "arm %u has leaked at %g s", i, l->time_s);
        assert_that(cb_is_finite(arm.tip), "arm %u is nowhere", i);
        if (task) {
            assert_that(obeys || strcmp(arm.behaviour, "retreat") == 0,
                        "a task kept an arm that is in %s", arm.behaviour);
            serving[task - l->tasks]++;
        }
    }
    for (uint32_t i = 0; i < l->task_count; i++) {
        struct lair_task *task = &l->tasks[i];
        task->arms = task->arms ? task->arms : serving[i];
        assert_that(serving[i] > 0 && serving[i] <= task->arms &&
                        serving[i] + task->landed >= task->arms,
                    "a task of %u arms has %u at %g s", task->arms, serving[i], l->time_s);
    }
}

void lair_step(lair *l)
{
    cb_error error;
    cb_body *player = &l->tick.player;
    player->position = cb_add(player->position, cb_scale(player->velocity, l->tick.dt_s));
    l->time_s += l->tick.dt_s;
    assert_ok(cb_world_update(l->world, &error), error);
    const int calls = l->game.calls;
    assert_ok(cb_swarm_tick(l->swarm, &l->tick, &error), error);
    assert_int_equal(l->game.calls, calls);
    l->event_count = 0;
    for (cb_event event = {.struct_size = sizeof event}; cb_swarm_poll(l->swarm, &event);) {
        assert_that(l->event_count < LAIR_EVENTS, "too many events");
        l->events[l->event_count++] = event;
        enter(l, &event);
    }
    audit(l);
}

void lair_run(lair *l, double seconds)
{
    for (const double end_s = l->time_s + seconds - 1e-9; l->time_s < end_s;) {
        lair_step(l);
    }
}

const cb_event *lair_find(const lair *l, cb_event_kind kind)
{
    for (uint32_t i = 0; i < l->event_count; i++) {
        if (l->events[i].kind == kind) {
            return &l->events[i];
        }
    }
    return NULL;
}

cb_event lair_await(lair *l, cb_event_kind kind, double seconds)
{
    const double end_s = l->time_s + seconds;
    do {
        assert_that(l->time_s < end_s, "no %s by %g s", cb_event_name(kind), end_s);
        lair_step(l);
    } while (!lair_find(l, kind));
    return *lair_find(l, kind);
}

void lair_offer(lair *l, const char *kind, uint64_t id, cb_vec3 at)
{
    cb_error error;
    const cb_swarm_target target = {sizeof target, kind, id, at};
    assert_ok(cb_swarm_offer(l->swarm, &target, &error), error);
}

void lair_set_door(lair *l, const char *value)
{
    cb_error error;
    assert_ok(cb_world_set_state(l->world, "door", value, &error), error);
}

// A tip that has lunged onto the player has no direction.
void lair_assert_apart(const lair *l)
{
    const uint32_t count = lair_info(l).arm_count;
    for (uint32_t i = 1; i <= count; i++) {
        const cb_vec3 a = cb_sub(lair_arm(l, i).tip, l->tick.player.position);
        for (uint32_t k = 1; k < i; k++) {
            const cb_vec3 b = cb_sub(lair_arm(l, k).tip, l->tick.player.position);
            const double turn = remainder(atan2(a.x, a.z) - atan2(b.x, b.z), 2 * CB_PI);
            assert_that(fabs(turn) > 1e-3 || fmin(hypot(a.x, a.z), hypot(b.x, b.z)) < 0.1,
                        "arms %u and %u lie in one line at %g s", k, i, l->time_s);
        }
    }
}

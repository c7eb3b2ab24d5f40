// Making the swarm, and the order of its tick.
#include "runtime/ai/swarm/brain.h"

#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "runtime/ai/data/types.h"
#include "runtime/world.h"

#include <string.h>

enum { DEFAULT_TARGETS = 64, MAX_TARGETS = 4096, EVENTS_PER_ARM = 6, SPARE_EVENTS = 128 };

// With no name, the first. NULL if there is none.
static const cb_ai_swarm *find_numbers(const cb_ai_data *data, uint32_t difficulty,
                                       const char *name)
{
    const cb_ai_list list = cb_ai_get_list(&data->difficulties.items[difficulty].swarms);
    const uint32_t index = name ? cb_ai_find_item(list, cb_ai_swarm_type(), name) : 0;
    return index < list.count ? cb_ai_item(list, cb_ai_swarm_type(), index) : NULL;
}

// Arms keep their places and their share of health.
static void adopt(cb_swarm *swarm, const cb_ai_data *data, uint32_t difficulty,
                  const cb_ai_swarm *numbers)
{
    for (size_t i = 0; i < CB_AI_MAX_RUNNING_TASKS; i++) {
        if (swarm->tasks[i].id) {
            cb_task_end(swarm, &swarm->tasks[i], "data_changed");
        }
    }
    memset(swarm->ready_s, 0, sizeof swarm->ready_s);
    swarm->data = data;
    swarm->difficulty = swarm->wanted_difficulty = difficulty;
    swarm->numbers = numbers;
    const cb_ai_arm *shape = &numbers->arm;
    swarm->rig = cb_arm_rig_make(shape->length_m, shape->base_bend_degrees, shape->tip_bend_degrees,
                                 shape->blend_s);
    const uint32_t count = CB_MIN(numbers->arms, swarm->arm_capacity);
    for (uint32_t i = 0; i < count; i++) {
        cb_arm *arm = &swarm->arms[i];
        if (i >= swarm->arm_count) {
            cb_arm_init(arm);
        } else if (arm->is_present) {
            cb_arm_body_reset(&arm->body, &swarm->rig, &arm->place);
        }
    }
    swarm->arm_count = count;
}

// A world that has lost this swarm leaves it the old data.
static void follow_data(cb_swarm *swarm)
{
    const cb_ai_data *data = cb_world_ai_data(swarm->moment.world);
    const char *name = swarm->numbers->name;
    if (data && data != swarm->data && find_numbers(data, 0, name)) {
        const char *wanted = swarm->data->difficulties.items[swarm->wanted_difficulty].name;
        const uint32_t found = cb_ai_find_difficulty(data, wanted);
        const uint32_t difficulty = found == CB_AI_NOT_FOUND ? data->default_difficulty : found;
        adopt(swarm, data, difficulty, find_numbers(data, difficulty, name));
    } else if (swarm->wanted_difficulty != swarm->difficulty) {
        adopt(swarm, swarm->data, swarm->wanted_difficulty,
              find_numbers(swarm->data, swarm->wanted_difficulty, name));
    }
}

static cb_status fill(cb_swarm *swarm, const cb_swarm_def *def, cb_error *error)
{
    const cb_ai_data *data = cb_world_ai_data(swarm->moment.world);
    for (uint32_t i = 0; i == 0 || i < data->difficulties.count; i++) {
        const cb_ai_swarm *numbers = data ? find_numbers(data, i, def->name) : NULL;
        if (!numbers) {
            return CB_FAIL(error, CB_NOT_FOUND,
                           "the world has no swarm%s%.80s: define it under \"swarms\" in a file of "
                           "bots, and build the product \"ai\"",
                           def->name ? " named " : "", def->name ? def->name : "");
        }
        swarm->arm_capacity = CB_MAX(swarm->arm_capacity, numbers->arms);
    }
    swarm->arm_capacity = def->max_arms ? (uint32_t)def->max_arms : swarm->arm_capacity;
    swarm->target_capacity = 1 + (def->max_targets ? def->max_targets : DEFAULT_TARGETS);
    swarm->arms = cb_allocate(swarm->allocator, swarm->arm_capacity, sizeof *swarm->arms);
    swarm->tips = cb_allocate(swarm->allocator, swarm->arm_capacity, sizeof *swarm->tips);
    swarm->targets = cb_allocate(swarm->allocator, swarm->target_capacity, sizeof *swarm->targets);
    if (!swarm->arms || !swarm->tips || !swarm->targets ||
        !cb_event_queue_init(&swarm->events, swarm->allocator,
                             EVENTS_PER_ARM * swarm->arm_capacity + SPARE_EVENTS)) {
        return CB_FAIL_MEMORY(error);
    }
    swarm->targets[swarm->target_count++] =
        (cb_swarm_prey){.id = CB_SWARM_PLAYER, .kind = CB_AI_PLAYER_KIND};
    adopt(swarm, data, data->default_difficulty,
          find_numbers(data, data->default_difficulty, def->name));
    swarm->pattern = swarm->numbers->stances.resting_formation;
    swarm->stance_ends_s = INFINITY;
    swarm->random = cb_scramble(def->seed);
    return CB_OK;
}

cb_status cb_swarm_create(const cb_world *world, const cb_swarm_def *def, cb_swarm **swarm,
                          cb_error *error)
{
    if (!world || !swarm) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a swarm needs a world, and somewhere to be put");
    }
    *swarm = NULL;
    cb_swarm_def ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, def, "cb_swarm_def", error));
    if (ours.max_targets > MAX_TARGETS || ours.max_arms > CB_AI_MAX_ARMS) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "max_targets must be at most %d, and max_arms %d",
                       MAX_TARGETS, CB_AI_MAX_ARMS);
    }
    const cb_allocator *allocator = &cb_world_store(world)->allocator;
    cb_swarm *made = cb_allocate(allocator, 1, sizeof *made);
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    made->allocator = allocator;
    made->moment.world = world;
    const cb_status status = fill(made, &ours, error);
    if (status != CB_OK) {
        cb_swarm_destroy(made);
        return status;
    }
    *swarm = made;
    return CB_OK;
}

void cb_swarm_destroy(cb_swarm *swarm)
{
    if (swarm) {
        cb_event_queue_free(&swarm->events, swarm->allocator);
        cb_release(swarm->allocator, swarm->scan);
        cb_release(swarm->allocator, swarm->arms);
        cb_release(swarm->allocator, swarm->tips);
        cb_release(swarm->allocator, swarm->targets);
        cb_release(swarm->allocator, swarm);
    }
}

static void take_hits(cb_swarm *swarm)
{
    for (cb_arm *arm = swarm->arms; arm < swarm->arms + swarm->arm_count; arm++) {
        if (arm->hits == 0) {
            continue;
        }
        const bool dies = cb_arm_suffer(swarm, arm);
        cb_event_queue_add(&swarm->events,
                           (cb_event){.kind = dies ? CB_EVENT_ARM_DIED : CB_EVENT_ARM_HURT,
                                      .who = cb_swarm_number_of(swarm, arm),
                                      .at = cb_arm_body_tip(&arm->body),
                                      .value = arm->damage});
        swarm->hits += arm->hits;
        swarm->provoked_until_s = swarm->time_s + swarm->numbers->provoked_s;
        arm->hits = 0;
        arm->damage = 0;
    }
}

static void for_each_task(cb_swarm *swarm, void (*visit)(cb_swarm *, cb_task *))
{
    for (size_t i = 0; i < CB_AI_MAX_RUNNING_TASKS; i++) {
        if (swarm->tasks[i].id) {
            visit(swarm, &swarm->tasks[i]);
        }
    }
}

// Without a camera, the player is the listener.
static void place_sounds(cb_swarm *swarm)
{
    const cb_tick *tick = &swarm->moment.tick;
    size_t count = 0;
    for (uint32_t i = 0; i < swarm->arm_count; i++) {
        swarm->tips[count] = cb_arm_body_tip(&swarm->arms[i].body);
        count += swarm->arms[i].is_present;
    }
    cb_influence_update(&swarm->influence, swarm->numbers->sound_cell_m,
                        swarm->numbers->sound_fade_s, swarm->player.feet, swarm->tips, count,
                        tick->dt_s);
    const cb_vec3 right = swarm->moment.has_camera
                              ? cb_sub(swarm->moment.sides[0], swarm->moment.sides[1])
                              : cb_cross(tick->player.facing, (cb_vec3){0, 1, 0});
    cb_influence_peaks(&swarm->influence, swarm->player.feet, right, swarm->peaks);
}

cb_status cb_swarm_tick(cb_swarm *swarm, const cb_tick *tick, cb_error *error)
{
    if (!swarm) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "there is no swarm");
    }
    CB_TRY(cb_moment_read(&swarm->moment, swarm->moment.world, tick, error));
    cb_event_queue_begin(&swarm->events);
    if (swarm->moment.tick.dt_s == 0) {
        return CB_OK;
    }
    swarm->time_s += swarm->moment.tick.dt_s;
    follow_data(swarm);
    swarm->targets[0].feet = swarm->moment.tick.player.position;
    cb_swarm_survey(swarm, &swarm->player, swarm->targets[0].feet);
    take_hits(swarm);
    cb_swarm_pace(swarm);
    for_each_task(swarm, cb_task_look);
    for (uint32_t i = 0; i < swarm->arm_count; i++) {
        cb_arm_update(swarm, &swarm->arms[i]);
    }
    for_each_task(swarm, cb_task_update);
    cb_swarm_choose_task(swarm);
    place_sounds(swarm);
    return CB_OK;
}

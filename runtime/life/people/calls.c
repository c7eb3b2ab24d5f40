// Making and destroying the pedestrians, and reading them.
#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "runtime/life/people/people.h"
#include "runtime/life/walks/format.h"
#include "runtime/world.h"

static cb_status read_def(cb_pedestrians_def *def, const cb_pedestrians_def *given, cb_error *error)
{
    CB_TRY(cb_def_read(def, sizeof *def, given, "cb_pedestrians_def", error));
    if (def->max_people > CB_MAX_PEOPLE) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "max_people must be at most %d", CB_MAX_PEOPLE);
    }
    if (!(def->radius_m >= 0) || !(def->sight_m >= 0)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "radius_m and sight_m must be zero or more");
    }
    if (!(def->density_scale >= 0 && def->density_scale < INFINITY) || !isfinite(def->time_s)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "density_scale must be finite and zero or more, and time_s finite");
    }
    def->max_people = def->max_people ? def->max_people : 2400;
    def->max_simulated = def->max_simulated ? def->max_simulated : 400;
    def->max_animated = def->max_animated ? def->max_animated : 100;
    def->max_promoted = def->max_promoted ? def->max_promoted : 8;
    def->look_count = def->look_count ? def->look_count : 256;
    def->radius_m = def->radius_m > 0 ? def->radius_m : 200;
    def->sight_m = def->sight_m > 0 ? def->sight_m : INFINITY;
    def->density_scale = def->density_scale > 0 ? def->density_scale : 1;
    return CB_OK;
}

// One block holds every array, those of the widest items first.
static size_t lay_out(cb_pedestrians *people, uint8_t *block)
{
    const size_t count = people->def.max_people + 1; // The bystanders include the player.
    size_t size = 0;
#define PLACE(array)                                                                               \
    ((array) = block ? (void *)(block + size) : NULL, size += count * sizeof *(array))
    PLACE(people->bodies);
    PLACE(people->persons);
    PLACE(people->errands);
    PLACE(people->ids);
    PLACE(people->bystanders.added);
    PLACE(people->bystanders.items);
    PLACE(people->strides);
    PLACE(people->looks);
    PLACE(people->vacant);
    PLACE(people->chosen);
    PLACE(people->homes);
    PLACE(people->news);
    PLACE(people->ranks);
    PLACE(people->levels);
    PLACE(people->actions);
#undef PLACE
    return size;
}

static cb_status equip(cb_pedestrians *people, cb_error *error)
{
    const cb_nav_query_def query = {.struct_size = sizeof query, .max_nodes = 2048};
    CB_TRY(cb_nav_query_create(people->world, &query, &people->query, error));
    CB_TRY(cb_nav_set_link_cost(people->query, NULL, INFINITY));
    CB_TRY(cb_streets_init(&people->streets, cb_world_zones(people->world), people->def.radius_m,
                           error));
    const uint32_t count = people->def.max_people;
    lay_out(people, cb_allocate(&people->allocator, 1, lay_out(people, NULL)));
    if (!people->bodies ||
        !cb_event_queue_init(&people->events, &people->allocator, count + 2 * CB_MAX_OFFERS)) {
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        people->homes[i] = CB_NO_STREET;
        people->vacant[i] = count - 1 - i;
    }
    people->vacant_count = count;
    return CB_OK;
}

cb_status cb_pedestrians_create(const cb_world *world, const cb_pedestrians_def *def,
                                cb_pedestrians **people, cb_error *error)
{
    if (!world || !people) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "pedestrians need a world, and somewhere to be put");
    }
    *people = NULL;
    cb_pedestrians_def ours;
    CB_TRY(read_def(&ours, def, error));
    cb_walk_totals totals;
    CB_TRY(cb_walk_totals_find(cb_world_store(world), &totals, error));
    const cb_allocator *allocator = &cb_world_store(world)->allocator;
    cb_pedestrians *made = cb_allocate(allocator, 1, sizeof *made);
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    made->world = world;
    made->allocator = *allocator;
    made->def = ours;
    made->random = ours.seed;
    made->restarts = true;
    const cb_status status = equip(made, error);
    if (status != CB_OK) {
        cb_pedestrians_destroy(made);
        return status;
    }
    *people = made;
    return CB_OK;
}

void cb_pedestrians_destroy(cb_pedestrians *people)
{
    if (people) {
        const cb_allocator allocator = people->allocator;
        cb_nav_query_destroy(people->query);
        cb_streets_free(&people->streets, &allocator);
        cb_event_queue_free(&people->events, &allocator);
        cb_release(&allocator, people->bodies);
        cb_release(&allocator, people);
    }
}

bool cb_pedestrians_poll(cb_pedestrians *people, cb_event *event)
{
    return people && cb_event_queue_take(&people->events, event);
}

cb_status cb_pedestrians_get_arrays(const cb_pedestrians *people, cb_pedestrian_arrays *arrays)
{
    if (!people || !arrays) {
        return CB_ERR_ARGUMENT;
    }
    const cb_pedestrian_arrays ours = {.count = people->count,
                                       .levels = people->levels,
                                       .actions = people->actions,
                                       .ids = people->ids,
                                       .bodies = people->bodies,
                                       .looks = people->looks};
    return cb_def_write(arrays, &ours, sizeof ours);
}

void cb_pedestrians_restart(cb_pedestrians *people)
{
    if (people && !people->is_ticking) {
        people->restarts = true;
    }
}

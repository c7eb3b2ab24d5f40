#include "tests/runtime/scenery/viewer.h"

viewer *viewer_create(cb_world *world, cb_hibernates_def def)
{
    viewer *self = cb_allocate(NULL, 1, sizeof *self);
    assert_that(self, "out of memory");
    self->world = world;
    self->list = (cb_hibernate_list){
        sizeof self->list, self->draws, self->instances, VIEWER_CAPACITY, VIEWER_CAPACITY, 0, 0};
    def.struct_size = sizeof def;
    cb_error error;
    assert_ok(cb_hibernates_create(world, &def, &self->hibernates, &error), error);
    return self;
}

void viewer_destroy(viewer *self)
{
    cb_hibernates_destroy(self->hibernates);
    cb_world_close(self->world);
    free(self);
}

cb_status viewer_move(viewer *self, cb_vec3 at)
{
    const cb_status status = cb_hibernates_update(self->hibernates, at, NULL);
    memset(self->changes, 0, sizeof self->changes);
    cb_hibernate_event event = {.struct_size = sizeof event};
    for (uint32_t i = 0; cb_hibernates_get_event(self->hibernates, i, &event); i++) {
        uint32_t known = 0;
        while (known < self->awake_count && self->awake[known].id != event.id) {
            known++;
        }
        assert_int_equal(known == self->awake_count, event.change == CB_HIBERNATE_WOKE);
        self->changes[event.change]++;
        self->awake_count += event.change == CB_HIBERNATE_WOKE;
        self->awake[known] =
            event.change == CB_HIBERNATE_SLEPT ? self->awake[--self->awake_count] : event;
    }
    return status;
}

uint32_t viewer_cull(viewer *self, cb_hibernate_view view)
{
    view.struct_size = sizeof view;
    assert_int_equal(cb_hibernates_cull(self->hibernates, &view, &self->list), CB_OK);
    return self->list.instance_count;
}

cb_transform transform_of_art(const cb_art_instance *instance, cb_vec3 origin)
{
    const float(*r)[4] = instance->rows;
    return (cb_transform){{r[0][0], r[1][0], r[2][0]},
                          {r[0][1], r[1][1], r[2][1]},
                          {r[0][2], r[1][2], r[2][2]},
                          cb_add(origin, (cb_vec3){r[0][3], r[1][3], r[2][3]})};
}

static uint32_t count_batch(viewer *self, uint32_t zone, uint32_t batch)
{
    cb_art_batch info = {.struct_size = sizeof info};
    assert_int_equal(cb_art_get_batch(self->world, zone, batch, &info), CB_OK);
    if (!cb_hibernates_cover(self->hibernates, zone, batch)) {
        return info.instance_count;
    }
    assert_int_equal(cb_art_decode_instances(self->world, zone, batch, self->instances), CB_OK);
    uint32_t count = 0;
    for (const cb_hibernate_event *at = self->awake; at < self->awake + self->awake_count; at++) {
        if (at->zone == zone && at->batch == batch) {
            assert_true(at->instance < info.instance_count);
            const cb_transform art = transform_of_art(&self->instances[at->instance], info.origin);
            assert_near(cb_distance(art.origin, at->centre), 0, 0.01);
            count++;
        }
    }
    return count;
}

uint32_t viewer_count_drawn(viewer *self)
{
    uint32_t count = viewer_cull(self, (cb_hibernate_view){0});
    for (uint32_t zone = 0; zone < cb_world_zone_count(self->world); zone++) {
        uint32_t batches = 0;
        cb_art_batch_count(self->world, zone, &batches);
        for (uint32_t batch = 0; batch < batches; batch++) {
            count += count_batch(self, zone, batch);
        }
    }
    return count;
}

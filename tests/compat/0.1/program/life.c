// Sites, markup, and the life of the streets.
#include "tour.h"

KEEPS(cb_director)
KEEPS(cb_pedestrians)
KEEPS(cb_critters)
KEEPS(cb_traffic)

static cb_status look_up(tour *t)
{
    const char *const tags[] = {"dark"};
    const SIZED(cb_spawn_filter, filter, .centre = {40, 0, 18}, .radius_m = 50, .kind = "crime",
                .district = "quay", .tags = tags, .tag_count = 1);
    uint32_t sites[4] = {0};
    size_t count;
    TRY(cb_spawns_find(t->world, &filter, sites, 4, &count));
    SIZED(cb_spawn_info, site, );
    SIZED(cb_spawn_slot, slot, );
    EXPECT(cb_spawn_get_info(t->world, sites[0], &site) == CB_OK && count == 1 &&
           strcmp(site.name, "corner") == 0);
    EXPECT(cb_spawn_get_slot(t->world, sites[0], 0, &slot) == CB_OK && NEAR(slot.at.x, 44, 0.1));

    const SIZED(cb_mark_filter, ledges, .kinds = 1 << CB_MARK_LEDGE, .centre = {12, 16, 20},
                .radius_m = 50);
    const SIZED(cb_mark_cone, cone, .direction = {1, 0, 0});
    cb_mark mark;
    bool found;
    EXPECT(cb_markup_find_nearest(t->world, &ledges, &mark, &found) == CB_OK && found &&
           NEAR(mark.distance_m, 4, 0.3));
    EXPECT(cb_markup_find_best(t->world, &ledges, &cone, &mark, &found) == CB_OK && found);
    return CB_OK;
}

static cb_status direct(tour *t)
{
    cb_director *director;
    TRY(cb_director_create(t->world, NULL, &director, &t->error));
    keep_cb_director(t, director);
    TRY(cb_director_force(director, "corner", NULL, &t->error));
    const cb_tick tick = tour_tick(AT(4, 0, 14));
    for (int i = 0; i < 3; i++) {
        TRY(cb_director_tick(director, &tick, &t->error));
        SIZED(cb_event, event, );
        while (cb_director_poll(director, &event)) {
            if (event.kind == CB_EVENT_INCIDENT_DROPPED && event.value == CB_ENDING_LOAD_FAILED) {
                strcpy(t->error.message, "the crime's zone was not loaded");
                return CB_ERR_IO;
            }
        }
        TRY(cb_world_update(t->world, &t->error));
    }
    char save[1024];
    size_t size;
    TRY(cb_director_save(director, save, sizeof save, &size));
    TRY(cb_director_restore(director, save, size, NULL, &t->error));
    SIZED(cb_incident, incident, );
    EXPECT(cb_director_get_incident(director, 0, &incident) && incident.has_started);
    return CB_OK;
}

static cb_status fill_streets(tour *t)
{
    cb_pedestrians *people;
    cb_critters *critters;
    const SIZED(cb_pedestrians_def, few, .max_people = 12, .max_simulated = 6, .max_animated = 3);
    TRY(cb_pedestrians_create(t->world, &few, &people, &t->error));
    keep_cb_pedestrians(t, people);
    const SIZED(cb_critters_def, flocks, .max_groups = 2);
    TRY(cb_critters_create(t->world, &flocks, &critters, &t->error));
    keep_cb_critters(t, critters);
    const cb_tick tick = tour_tick(AT(12, 0, 14));
    for (int i = 0; i < 6; i++) {
        TRY(i == 2 ? cb_pedestrians_add_danger(people, AT(28, 0, 14), 20, 1) : CB_OK);
        TRY(cb_pedestrians_tick(people, &tick, &t->error));
        TRY(cb_critters_tick(critters, &tick, &t->error));
    }
    SIZED(cb_pedestrian_arrays, arrays, );
    EXPECT(cb_pedestrians_get_arrays(people, &arrays) == CB_OK && arrays.count > 0);
    size_t birds;
    cb_critters_list(critters, &birds);
    EXPECT(birds > 0);
    return CB_OK;
}

static cb_status drive(tour *t)
{
    cb_traffic *traffic;
    const SIZED(cb_traffic_def, def, .max_cars = 4, .cars_per_km = 60, .max_obstacles = 1);
    TRY(cb_traffic_create(t->world, &def, &traffic, &t->error));
    keep_cb_traffic(t, traffic);
    const cb_tick tick = tour_tick(AT(12, 0, 14));
    for (int i = 0; i < 10; i++) {
        TRY(cb_traffic_tick(traffic, &tick, &t->error));
    }
    SIZED(cb_car, car, );
    EXPECT(cb_traffic_get_car(traffic, 0, &car) && NEAR(car.position.z, 4.5, 3.5));
    return CB_OK;
}

const tour_leg tour_life[] = {{"sites and markup", look_up},
                              {"director", direct},
                              {"streets", fill_streets},
                              {"traffic", drive},
                              {NULL, NULL}};

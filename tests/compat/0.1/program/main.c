// Takes the tour, and restores the saves of this release.
//
// usage: tour WORLD SAVES            SAVES is a folder
//        tour WORLD SAVES --write    writes the saves, as scripts/freeze does once
#include "tour.h"

#include <stdio.h>

typedef struct save {
    const char *name;
    char bytes[1024];
    size_t size;
} save;

static cb_status move_save(tour *t, const char *folder, save *file, bool writes)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, file->name);
    FILE *stream = fopen(path, writes ? "wb" : "rb");
    if (!stream) {
        snprintf(t->error.message, sizeof t->error.message, "cannot open %s", file->name);
        return CB_ERR_IO;
    }
    file->size = writes ? fwrite(file->bytes, 1, file->size, stream)
                        : fread(file->bytes, 1, sizeof file->bytes, stream);
    return fclose(stream) == 0 ? CB_OK : CB_ERR_IO;
}

static cb_status make_saves(tour *t, cb_director *director, save *saves)
{
    const SIZED(cb_cutout_def, def, .shape = CB_CUTOUT_CYLINDER, .centre = {10, 1, 20},
                .size_m = {0, 2, 0}, .radius_m = 2);
    TRY(cb_cutout_add(t->world, &def, NULL, &t->error));
    TRY(cb_region_set_cost(t->world, "gate", 3));
    TRY(cb_director_force(director, "corner", NULL, &t->error));
    const cb_tick tick = tour_tick(AT(4, 0, 14));
    for (int i = 0; i < 3; i++) {
        TRY(cb_director_tick(director, &tick, &t->error));
        TRY(tour_set_state(t, "time", "night"));
    }
    TRY(cb_world_save(t->world, saves[0].bytes, sizeof saves[0].bytes, &saves[0].size));
    return cb_director_save(director, saves[1].bytes, sizeof saves[1].bytes, &saves[1].size);
}

static cb_status restore_saves(tour *t, cb_director *director, const save *saves)
{
    uint32_t skipped[2];
    TRY(cb_world_restore(t->world, saves[0].bytes, saves[0].size, &skipped[0], &t->error));
    TRY(cb_director_restore(director, saves[1].bytes, saves[1].size, &skipped[1], &t->error));
    TRY(cb_world_update(t->world, &t->error));
    EXPECT(skipped[0] == 0 && skipped[1] == 0);
    SIZED(cb_sky, sky, );
    SIZED(cb_region_info, gate, );
    SIZED(cb_incident, incident, );
    EXPECT(cb_light_get_sky(t->world, &sky) == CB_OK && sky.lamps == 1);
    EXPECT(cb_region_get_info(t->world, 0, &gate) == CB_OK && gate.cost == 3);
    EXPECT(cb_director_get_incident(director, 0, &incident) && incident.has_started);
    cb_nav_query *query;
    cb_vec3 point;
    TRY(cb_nav_query_create(t->world, NULL, &query, &t->error));
    EXPECT(cb_nav_find_nearest(query, AT(10, 0, 20), 1, &point) == CB_OFF_MESH);
    cb_nav_query_destroy(query);
    return CB_OK;
}

static cb_status use_saves(tour *t, cb_director *director, const char *folder, bool writes)
{
    save saves[2] = {{.name = "world.save"}, {.name = "director.save"}};
    TRY(writes ? make_saves(t, director, saves) : CB_OK);
    TRY(move_save(t, folder, &saves[0], writes));
    TRY(move_save(t, folder, &saves[1], writes));
    return restore_saves(t, director, saves);
}

static bool report(tour *t, const char *name, cb_status status)
{
    const bool passed = status == CB_OK && !t->surprise;
    if (status != CB_OK) {
        fprintf(stderr, "%s: %s: %s\n", name, cb_status_name(status), t->error.message);
    } else if (t->surprise) {
        fprintf(stderr, "%s: expected %s\n", name, t->surprise);
    }
    t->surprise = NULL;
    return passed;
}

int main(int count, char **words)
{
    if (count < 3) {
        fputs("usage: tour WORLD SAVES [--write]\n", stderr);
        return 2;
    }
    tour t = {.def = {.struct_size = sizeof t.def, .path = words[1]}};
    bool passed = true;
    for (size_t i = 0; tour_leg_at(i); i++) {
        const cb_status status = tour_prepare(&t);
        passed &= report(&t, tour_leg_at(i)->name,
                         status == CB_OK ? tour_walk(&t, tour_leg_at(i)) : status);
    }
    cb_director *director = NULL;
    cb_status status = tour_prepare(&t);
    status = status == CB_OK ? cb_director_create(t.world, NULL, &director, &t.error) : status;
    status = status == CB_OK ? use_saves(&t, director, words[2], count > 3) : status;
    passed &= report(&t, "saves", status);
    cb_director_destroy(director);
    tour_close(&t);
    return !passed;
}

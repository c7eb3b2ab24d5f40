#include "cli/queries/collision.h"

#include "citybake/collision.h"
#include "cli/agents.h"
#include "cli/print.h"
#include "cli/states.h"
#include "runtime/world.h"
#include "runtime/zone_collision.h"

#define MAX_BOX_M 2000

typedef struct request {
    cb_vec3 from, to, half_size_m;
    double radius_m, rotation[4];
    bool is_box;
} request;

static cb_status read_request(const cb_arguments *arguments, request *self, cb_error *error)
{
    CB_TRY(cb_refuse_flags(arguments,
                           (const char *const[]){"agent", "medium", "obstacle", "platform", "cost",
                                                 "open", "close", NULL},
                           "applies to agents, and not to --against collision", error));
    const cb_vec3 size = cb_flag_point(arguments, "box");
    *self = (request){.from = cb_flag_point(arguments, "from"),
                      .to = cb_flag_point(arguments, "to"),
                      .half_size_m = cb_scale(size, 0.5),
                      .radius_m = cb_flag_number(arguments, "radius", 0),
                      .is_box = cb_flag_given(arguments, "box")};
    cb_sin_cos_degrees(cb_flag_number(arguments, "yaw", 0) / 2, &self->rotation[1],
                       &self->rotation[3]);
    if (CB_MIN(CB_MIN(size.x, size.y), size.z) < 0 ||
        CB_MAX(CB_MAX(size.x, size.y), size.z) > MAX_BOX_M) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--box: each size must be from 0 to %d", MAX_BOX_M);
    }
    return self->is_box ? cb_refuse_flags(arguments, (const char *const[]){"radius", NULL},
                                          "and --box exclude each other", error)
                        : cb_refuse_flags(arguments, (const char *const[]){"yaw", NULL},
                                          "needs --box", error);
}

static cb_status cast(const cb_world *world, const request *self, cb_collision_hit *hit)
{
    return self->is_box
               ? cb_collision_cast_box(world, self->from, self->to, self->half_size_m,
                                       self->rotation, hit)
               : cb_collision_cast_sphere(world, self->from, self->to, self->radius_m, hit);
}

// The nearest tile's gameplay zone that is not yet resident, or UINT32_MAX.
static uint32_t find_absent_zone(const cb_world *world, cb_vec3 at)
{
    const cb_table *table = &cb_world_store(world)->table;
    uint32_t nearest = UINT32_MAX;
    double nearest_m = INFINITY;
    for (uint32_t i = 0; i < table->zone_count; i++) {
        const cb_zone_entry *zone = &table->zones[i];
        const cb_collision_slot *slot =
            zone->role == CB_ZONE_KIND_GAMEPLAY
                ? cb_collision_find_slot(cb_world_collision(world), zone->tile_x, zone->tile_z)
                : NULL;
        if (slot && !slot->resident && cb_box_distance(slot->bounds, at) < nearest_m) {
            nearest = i;
            nearest_m = cb_box_distance(slot->bounds, at);
        }
    }
    return nearest;
}

// Reads only the zones that the cast comes to.
static cb_status cast_and_load(cb_world *world, const request *self, cb_collision_hit *hit,
                               cb_error *error)
{
    const char *path = cb_world_store(world)->path;
    if (!cb_world_collision(world)) {
        return CB_FAIL(error, CB_NOT_FOUND,
                       "%s has no collision; build it with `collision` among --only", path);
    }
    cb_status status;
    while ((status = cast(world, self, hit)) == CB_NOT_LOADED) {
        const uint32_t zone = find_absent_zone(world, hit->position);
        if (zone == UINT32_MAX) {
            return CB_FAIL(error, CB_ERR_CORRUPT, "%s: damaged: no zone holds the collision at %s",
                           path, cb_spell_point(hit->position).text);
        }
        CB_TRY(cb_world_load_zone(world, zone, error));
        CB_TRY(cb_world_update(world, error));
    }
    return status == CB_OK ? CB_OK : CB_FAIL(error, status, "the cast is out of range");
}

static void emit_hit(const request *self, const cb_collision_hit *hit)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_text(&out, "status", hit->blocked ? "blocked" : "clear");
    cb_emit_point(&out, "point", hit->position);
    const double length_m = cb_distance(self->from, self->to);
    cb_emit_number(&out, "fraction", length_m > 0 ? hit->distance_m / length_m : !hit->blocked);
    cb_emit_number(&out, "distance", hit->distance_m);
    if (hit->blocked) {
        cb_emit_point(&out, "normal", hit->normal);
        cb_emit_point(&out, "contact", hit->point);
    } else {
        cb_emit_text(&out, "normal", NULL);
        cb_emit_text(&out, "contact", NULL);
    }
    cb_emit_number(&out, "depth", hit->depth_m);
    cb_emit_text(&out, "material", hit->blocked ? hit->material : NULL);
    cb_emit_end(&out);
}

static void print_hit(const cb_collision_hit *hit)
{
    const char *material = hit->material[0] ? hit->material : "a surface";
    if (!hit->blocked) {
        printf("clear: ends at %s\n", cb_spell_point(hit->position).text);
    } else if (hit->depth_m > 0) {
        cb_print_line(stdout, "blocked: starts %.3g m deep in %s at %s, with the way out along %s",
                      hit->depth_m, material, cb_spell_point(hit->point).text,
                      cb_spell_point(hit->normal).text);
    } else {
        cb_print_line(stdout, "blocked: at %s, after %.3f m, by %s at %s that faces %s",
                      cb_spell_point(hit->position).text, hit->distance_m, material,
                      cb_spell_point(hit->point).text, cb_spell_point(hit->normal).text);
    }
}

cb_status cb_collision_raycast(const cb_arguments *arguments, cb_error *error)
{
    request self;
    CB_TRY(read_request(arguments, &self, error));
    cb_world *world;
    CB_TRY(cb_open_world_in_states(arguments, &world, error));
    cb_collision_hit hit = {.struct_size = sizeof hit};
    const cb_status status = cast_and_load(world, &self, &hit, error);
    if (status == CB_OK && cb_flag_given(arguments, "json")) {
        emit_hit(&self, &hit);
    } else if (status == CB_OK) {
        print_hit(&hit);
    }
    cb_world_close(world);
    return status == CB_OK && hit.blocked ? CB_ANSWER_NO : status;
}

void cb_collision_info_emit(cb_emitter *out, const cb_collision_totals *totals)
{
    if (!totals->baked) {
        cb_emit_text(out, "collision", NULL);
        return;
    }
    cb_emit_object(out, "collision");
    cb_emit_count(out, "tiles", totals->tiles);
    cb_emit_count(out, "instances", totals->instances);
    cb_emit_count(out, "meshes", totals->meshes);
    cb_emit_count(out, "triangles", totals->triangles);
    cb_emit_count(out, "bytes", totals->bytes);
    cb_emit_end(out);
}

void cb_collision_info_print(const cb_collision_totals *totals)
{
    if (!totals->baked) {
        puts("Collision  none");
        return;
    }
    printf("Collision  %s triangle%s in %s tile%s (%s), with %s instance%s of %s shared mesh%s\n",
           cb_spell_count(totals->triangles).text, totals->triangles == 1 ? "" : "s",
           cb_spell_count(totals->tiles).text, totals->tiles == 1 ? "" : "s",
           cb_spell_bytes(totals->bytes).text, cb_spell_count(totals->instances).text,
           totals->instances == 1 ? "" : "s", cb_spell_count(totals->meshes).text,
           totals->meshes == 1 ? "" : "es");
}

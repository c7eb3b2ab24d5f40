// Moving ground. The game's part is all of it: to drive each platform along its line.
#include "citybake/platforms.h"

#include "inspect/simulate/game.h"

static const double drive_m_s = 8, usual_length_m = 12, usual_width_m = 3;

typedef struct vehicle {
    cb_platform_id id;
    const cb_cue *cue;
    double began_s;
    cb_actor actor; // Where the last update put it.
    cb_actor next;
} vehicle;

typedef struct row {
    CB_ARRAY(vehicle) vehicles;
} row;

static const struct cb_actor_state states[] = {{"driving", 0x506890}, {NULL, 0}};
static const cb_actor_kind kinds[] = {{"platform", CB_SHAPE_BOX, 0, states}};

static cb_vec3 point_along(const cb_itinerary *line, double distance_m)
{
    cb_vec3 point, heading;
    cb_itinerary_locate(line, &(cb_itinerary_cursor){0}, distance_m, &point, &heading);
    return point;
}

// Its two ends keep to the line, so it turns smoothly at a corner. A closed line is a circuit.
static cb_actor actor_at(const vehicle *v, double time_s)
{
    const cb_itinerary *line = &v->cue->points;
    const double whole_m = cb_itinerary_length_m(line);
    const double length_m = cb_number_or(v->cue->length_m, usual_length_m);
    double tail_m = cb_number_or(v->cue->speed_m_s, drive_m_s) * (time_s - v->began_s);
    double nose_m = tail_m + length_m;
    if (whole_m > 0 && cb_distance(line->items[0], line->items[line->count - 1]) == 0) {
        tail_m = fmod(tail_m, whole_m);
        nose_m = fmod(nose_m, whole_m);
    } else {
        tail_m = CB_CLAMP(whole_m - length_m, 0, tail_m);
    }
    const cb_vec3 tail = point_along(line, tail_m), nose = point_along(line, nose_m);
    cb_body body = {.position = cb_lerp(tail, nose, 0.5), .facing = {0, 0, 1}};
    cb_body_face(&body, nose);
    cb_actor actor = cb_actor_of(v->id, 0, 0, body.position, body.facing);
    actor.length_m = (float)length_m;
    actor.width_m = (float)cb_number_or(v->cue->width_m, usual_width_m);
    return actor;
}

// The quaternion that turns +Z to a level unit vector is (0, x, 0, 1 + z), at any length.
static cb_pose pose_of(const cb_actor *actor, double yaw_degrees)
{
    const cb_vec3 turn = cb_facing_of_yaw(yaw_degrees);
    const double x = actor->facing_x * turn.z + actor->facing_z * turn.x;
    const double z = actor->facing_z * turn.z - actor->facing_x * turn.x;
    return z >= 0 ? (cb_pose){actor->position, {0, x, 0, 1 + z}}
                  : (cb_pose){actor->position, {0, 1 - z, 0, x}};
}

static cb_status drive(void *self, cb_game *game, const cb_cue *cue, cb_error *error)
{
    vehicle v = {.cue = cue, .began_s = game->time_s};
    v.next = actor_at(&v, game->time_s);
    const cb_pose pose = pose_of(&v.next, cue->yaw_degrees);
    CB_TRY(cb_platform_add(game->world, cue->name, &pose, &v.id, error));
    v.next.id = v.id;
    return CB_PUSH(((row *)self)->vehicles, v) ? CB_OK : CB_FAIL_MEMORY(error);
}

// A pose takes effect at the world's next update.
static cb_status tick(void *self, cb_game *game, cb_error *error)
{
    const row *r = self;
    for (size_t i = 0; i < r->vehicles.count; i++) {
        vehicle *v = &r->vehicles.items[i];
        v->actor = v->next;
        v->next = actor_at(v, game->time_s + game->tick.dt_s);
        const cb_pose pose = pose_of(&v->next, v->cue->yaw_degrees);
        const cb_status status = cb_platform_set_pose(game->world, v->id, &pose);
        if (status != CB_OK) {
            return CB_FAIL(error, status, "%s: the platform cannot go there", v->cue->place);
        }
    }
    return CB_OK;
}

static bool snapshot(void *self, const cb_game *game, cb_actors *actors)
{
    (void)game;
    const row *r = self;
    bool fits = true;
    for (size_t i = 0; i < r->vehicles.count; i++) {
        fits &= CB_PUSH(*actors, r->vehicles.items[i].actor);
    }
    return fits;
}

static void destroy(void *self)
{
    free(((row *)self)->vehicles.items);
}

const cb_system cb_platforms_system = {.name = "platforms",
                                       .settings_size = 1,
                                       .self_size = sizeof(row),
                                       .cues = 1U << CB_CUE_DRIVE,
                                       .kinds = kinds,
                                       .kind_count = CB_COUNT_OF(kinds),
                                       .act = drive,
                                       .tick = tick,
                                       .snapshot = snapshot,
                                       .destroy = destroy};

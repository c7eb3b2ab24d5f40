#include "runtime/scenery/light/lamps.h"

#include "runtime/scenery/light/grid_format.h"

// Walls fade a probe out well before they hide it. A lamp's shadows are this many times sharper.
#define SHARPNESS 4

// The lamps that shine on a point unless a wall is in the way.
typedef struct beams {
    size_t count;
    cb_glimpse glimpses[CB_MAX_GLIMPSES];
    const cb_lamp *lamps[CB_MAX_GLIMPSES];
    double
        strengths[CB_MAX_GLIMPSES]; // Of a radiance of 1, for each metre of the way along an axis.
} beams;

bool cb_lamps_are_sound(const cb_lamp *items, uint32_t count)
{
    bool sound = count <= CB_MAX_LAMPS;
    for (uint32_t i = 0; i < count && sound; i++) {
        const cb_lamp *lamp = &items[i];
        sound = cb_is_finite(cb_vec3_of_floats(lamp->at)) && lamp->area_m2 > 0 &&
                isfinite(lamp->area_m2) && lamp->is_switched <= 1 &&
                (i == 0 || lamp[-1].at[0] <= lamp->at[0]);
    }
    return sound;
}

static uint32_t first_from(const cb_lamps *lamps, double x)
{
    uint32_t low = 0, high = lamps->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (lamps->items[middle].at[0] < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// A disc of area A fills A / (A + pi d^2) of the view from a distance d along its axis.
static double strength_of(const cb_lamp *lamp, cb_vec3 way, double reach_m)
{
    const double squared = cb_dot(way, way), part = squared / (reach_m * reach_m);
    const double height =
        -cb_dot(way, (cb_vec3){lamp->facing[0], lamp->facing[1], lamp->facing[2]}) / 127;
    if (!(part < 1 && height > 0 && squared > 0)) {
        return 0;
    }
    const double fade = 1 - part * part * part * part;
    return fade * fade * height / squared * lamp->area_m2 / (lamp->area_m2 + CB_PI * squared);
}

static void add_beams(const cb_lamps *lamps, beams *found, cb_vec3 at, float *values)
{
    cb_walls_hide(lamps->walls, at, found->glimpses, found->count);
    for (size_t i = 0; i < found->count; i++) {
        const cb_lamp *lamp = found->lamps[i];
        const cb_vec3 way = cb_sub(found->glimpses[i].at, at);
        const double along[3] = {way.x, way.y, way.z};
        const double strength = found->strengths[i] *
                                CB_MIN(SHARPNESS * found->glimpses[i].share, 1) *
                                cb_cube_scale(lamp->scale) / (255 * 255);
        for (int axis = 0; axis < 3; axis++) {
            float *face = &values[6 * axis + (along[axis] < 0 ? 3 : 0)];
            for (int k = 0; k < 3; k++) {
                face[k] += (float)(strength * fabs(along[axis]) * lamp->codes[k] * lamp->codes[k]);
            }
        }
    }
    found->count = 0;
}

void cb_lamps_shine(const cb_lamps *lamps, cb_vec3 at, const float factors[2], float *values)
{
    const double reach_m = CB_LAMP_REACH_SPACINGS * lamps->spacing_m;
    beams found; // Too large to clear for each lookup.
    found.count = 0;
    for (uint32_t i = first_from(lamps, at.x - reach_m);
         i < lamps->count && lamps->items[i].at[0] < at.x + reach_m; i++) {
        const cb_lamp *lamp = &lamps->items[i];
        if (fabs(lamp->at[2] - at.z) >= reach_m || factors[lamp->is_switched] == 0) {
            continue;
        }
        const cb_vec3 place = cb_vec3_of_floats(lamp->at);
        const double strength =
            factors[lamp->is_switched] * strength_of(lamp, cb_sub(place, at), reach_m);
        if (strength == 0) {
            continue;
        }
        found.glimpses[found.count] = (cb_glimpse){place, 1};
        found.lamps[found.count] = lamp;
        found.strengths[found.count++] = strength;
        if (found.count == CB_MAX_GLIMPSES) {
            add_beams(lamps, &found, at, values);
        }
    }
    add_beams(lamps, &found, at, values);
}

// The ground is the lowest surface, but it rises only gently. So it passes under a building that
// has no floor, at about the height of its walls' feet.
#include "builders/impostors/terrain.h"

#include "builders/impostors/footprint.h"

#define MAX_RISE 0.25 // In a metre.
#define THICKNESS_M 2.5

enum { SIDE = CB_TERRAIN_CELLS };

static int cell_of(const cb_tile_terrain *terrain, double offset_m)
{
    return (int)CB_CLAMP(offset_m / terrain->cell_m, 0, SIDE - 1);
}

bool cb_face_is_steep(const cb_building_face *face)
{
    const cb_vec3 normal = cb_corners_normal(face->corners);
    return fabs(normal.y) <= 0.5 * cb_length(normal);
}

static void lower_to(cb_tile_terrain *terrain, const cb_building_face *face)
{
    const cb_box box = cb_triangle_box(face->corners);
    const cb_vec3 normal = cb_corners_normal(face->corners), from = face->corners[0];
    const bool steep = cb_face_is_steep(face);
    const int last_x = cell_of(terrain, box.max.x - terrain->x);
    const int last_z = cell_of(terrain, box.max.z - terrain->z);
    for (int z = cell_of(terrain, box.min.z - terrain->z); z <= last_z; z++) {
        for (int x = cell_of(terrain, box.min.x - terrain->x); x <= last_x; x++) {
            const double dx = terrain->x + (x + 0.5) * terrain->cell_m - from.x;
            const double dz = terrain->z + (z + 0.5) * terrain->cell_m - from.z;
            const double y =
                steep ? box.min.y : from.y - (normal.x * dx + normal.z * dz) / normal.y;
            terrain->levels[z][x] =
                CB_MIN(terrain->levels[z][x], CB_CLAMP(y, box.min.y, box.max.y));
        }
    }
}

static void limit_rise(double *level, double neighbour, double rise_m)
{
    *level = CB_MIN(*level, neighbour + rise_m);
}

void cb_terrain_find(cb_tile_terrain *terrain, cb_box area, const cb_building_face *faces,
                     size_t count)
{
    terrain->x = area.min.x;
    terrain->z = area.min.z;
    terrain->cell_m = (area.max.x - area.min.x) / SIDE;
    double(*levels)[SIDE] = terrain->levels;
    for (int i = 0; i < SIDE * SIDE; i++) {
        levels[i / SIDE][i % SIDE] = INFINITY;
    }
    for (size_t i = 0; i < count; i++) {
        lower_to(terrain, &faces[i]);
    }
    const double rise_m = MAX_RISE * terrain->cell_m;
    for (int z = 0; z < SIDE; z++) {
        for (int x = 1; x < SIDE; x++) {
            limit_rise(&levels[z][x], levels[z][x - 1], rise_m);
            limit_rise(&levels[z][SIDE - 1 - x], levels[z][SIDE - x], rise_m);
        }
    }
    for (int x = 0; x < SIDE; x++) {
        for (int z = 1; z < SIDE; z++) {
            limit_rise(&levels[z][x], levels[z - 1][x], rise_m);
            limit_rise(&levels[SIDE - 1 - z][x], levels[SIDE - z][x], rise_m);
        }
    }
}

bool cb_terrain_holds(const cb_tile_terrain *terrain, const cb_building_face *face)
{
    const cb_vec3 centre = cb_corners_centre(face->corners);
    const double top = cb_face_is_steep(face) ? cb_triangle_box(face->corners).max.y : centre.y;
    const int x = cell_of(terrain, centre.x - terrain->x),
              z = cell_of(terrain, centre.z - terrain->z);
    return top <= terrain->levels[z][x] + THICKNESS_M;
}

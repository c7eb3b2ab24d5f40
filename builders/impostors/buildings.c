// First each piece gets one owner, by a rule on which every tile that sees it agrees. Only then
// does a tile sort its own pieces into buildings, so no tile needs to know what another made of
// them.
#include "builders/impostors/buildings.h"

#include "base/sets.h"
#include "builders/impostors/footprint.h"
#include "builders/impostors/fragments.h"
#include "builders/impostors/groups.h"
#include "builders/impostors/sections.h"
#include "builders/impostors/terrain.h"

#include <string.h>

#define CITY_FLATNESS 4 // A wide instance is a city mesh if it is this many times wider than high.

typedef CB_ARRAY(cb_building_face) face_list;

// Runs of faces. Until `point_at` they have only their counts, because the faces may move.
typedef struct runs {
    face_list faces;
    CB_ARRAY(cb_building) list;
} runs;

typedef struct finder {
    const cb_unit *unit;
    double tile_size_m;
    face_list city; // Of the instances that must be split.
    cb_tile_terrain terrain;
    runs pieces; // Those that the tile owns.
    face_list ground;
} finder;

static int compare_faces(const void *left, const void *right)
{
    const cb_building_face *a = left, *b = right;
    for (int i = 0; i < 3; i++) {
        const cb_vec3 p = a->corners[i], q = b->corners[i];
        if (p.x != q.x || p.y != q.y || p.z != q.z) {
            return p.x != q.x ? CB_COMPARE(p.x, q.x)
                              : (p.y != q.y ? CB_COMPARE(p.y, q.y) : CB_COMPARE(p.z, q.z));
        }
    }
    return 0;
}

static int compare_runs(const void *left, const void *right)
{
    const cb_building *a = left, *b = right;
    for (size_t i = 0; i < a->face_count && i < b->face_count; i++) {
        const int order = compare_faces(&a->faces[i], &b->faces[i]);
        if (order != 0) {
            return order;
        }
    }
    return CB_COMPARE(a->face_count, b->face_count);
}

// Makes a run of some of the faces, if there are any. It must follow the last run.
static bool add_run(runs *self, size_t first, size_t end, bool is_from_city)
{
    if (first == end) {
        return true;
    }
    cb_sort(self->faces.items + first, end - first, sizeof *self->faces.items, compare_faces);
    return CB_PUSH(self->list, (cb_building){NULL, end - first, is_from_city});
}

static bool add_sections(runs *self, size_t first, size_t end)
{
    const size_t cut = first + cb_sections_cut(self->faces.items + first, end - first);
    return cut == first ? add_run(self, first, end, true)
                        : add_sections(self, first, cut) && add_sections(self, cut, end);
}

static void point_at(runs *self)
{
    for (size_t i = 0, first = 0; i < self->list.count; first += self->list.items[i++].face_count) {
        self->list.items[i].faces = self->faces.items + first;
    }
}

static bool append(face_list *list, cb_building run)
{
    for (size_t i = 0; i < run.face_count; i++) {
        if (!CB_PUSH(*list, run.faces[i])) {
            return false;
        }
    }
    return true;
}

// Turns sets into lists that begin at their roots: each member's next, or zero.
static uint32_t *link_sets(uint32_t *parents, size_t count)
{
    uint32_t *nexts = cb_allocate(NULL, count, sizeof *nexts);
    for (uint32_t i = (uint32_t)count; nexts && i-- > 0;) {
        const uint32_t root = cb_sets_find(parents, i);
        if (root != i) {
            nexts[i] = nexts[root];
            nexts[root] = i;
        }
    }
    return nexts;
}

static bool owns(const finder *self, cb_vec3 at)
{
    return floor(at.x / self->tile_size_m) == self->unit->tile_x &&
           floor(at.z / self->tile_size_m) == self->unit->tile_z;
}

static cb_box tile_area(const finder *self, double margin_m)
{
    const double size = self->tile_size_m, x = self->unit->tile_x * size,
                 z = self->unit->tile_z * size;
    return (cb_box){{x - margin_m, 0, z - margin_m}, {x + size + margin_m, 0, z + size + margin_m}};
}

static double width_of(cb_box box)
{
    return CB_MAX(box.max.x - box.min.x, box.max.z - box.min.z);
}

static bool add_faces(const cb_scene *scene, const cb_part *part, face_list *list)
{
    cb_face_cursor cursor = cb_face_cursor_of(scene, part->instance);
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        cb_building_face added = {.instance = part->instance,
                                  .triangle = part->triangles ? part->triangles[i] : i};
        cb_face face;
        if (cb_face_at(&cursor, added.triangle, &face) && !face.is_lid) {
            memcpy(added.corners, face.corners, sizeof added.corners);
            if (!CB_PUSH(*list, added)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_part(finder *self, const cb_part *part)
{
    const cb_scene *scene = self->unit->scene;
    const cb_instance *instance = part->instance;
    if (cb_instance_lod(scene, instance) != CB_LOD_IMPOSTOR || instance->is_water_volume) {
        return true;
    }
    const cb_box box =
        cb_transform_box(&instance->transform, scene->meshes.items[instance->mesh].mesh.bounds);
    const double most_m = CB_MAX(CB_BUILDING_REACH_M, CITY_FLATNESS * (box.max.y - box.min.y));
    if (part->triangles || width_of(box) > most_m) {
        return add_faces(scene, part, &self->city);
    }
    const size_t first = self->pieces.faces.count;
    return !owns(self, cb_lerp(box.min, box.max, 0.5)) ||
           (add_faces(scene, part, &self->pieces.faces) &&
            add_run(&self->pieces, first, self->pieces.faces.count, false));
}

static bool add_ground(finder *self, const cb_building_face *face)
{
    const cb_box box = cb_triangle_box(face->corners), tile = tile_area(self, 0);
    return box.min.x > tile.max.x || box.max.x < tile.min.x || box.min.z > tile.max.z ||
           box.max.z < tile.min.z || CB_PUSH(self->ground, *face);
}

// A fragment that reaches this tile and is not all in sight is wider than the reach. So all tiles
// that it reaches agree whether it is wide.
static bool add_fragment(finder *self, uint32_t root, const uint32_t *nexts)
{
    const cb_building_face *faces = self->city.items;
    cb_box box = cb_box_empty();
    bool is_low = true, is_wall = true;
    uint32_t i = root;
    do {
        box = cb_box_union(box, cb_triangle_box(faces[i].corners));
        is_low = is_low && cb_terrain_holds(&self->terrain, &faces[i]);
        is_wall = is_wall && cb_face_is_steep(&faces[i]);
    } while ((i = nexts[i]) != 0);
    const bool is_wide = width_of(box) >= CB_BUILDING_REACH_M;
    const size_t first = self->pieces.faces.count;
    bool ok = true;
    i = root;
    do {
        if (is_wide ? cb_terrain_holds(&self->terrain, &faces[i]) : is_low && !is_wall) {
            ok = add_ground(self, &faces[i]);
        } else if (owns(self, is_wide ? cb_corners_centre(faces[i].corners)
                                      : cb_lerp(box.min, box.max, 0.5))) {
            ok = CB_PUSH(self->pieces.faces, faces[i]);
        }
    } while (ok && (i = nexts[i]) != 0);
    return ok && add_run(&self->pieces, first, self->pieces.faces.count, true);
}

static bool split_city(finder *self)
{
    const size_t count = self->city.count;
    if (count == 0) {
        return true;
    }
    cb_sort(self->city.items, count, sizeof *self->city.items, compare_faces);
    cb_terrain_find(&self->terrain, tile_area(self, CB_BUILDING_REACH_M), self->city.items, count);
    uint32_t *parents = cb_allocate_raw(NULL, count, sizeof *parents), *nexts = NULL;
    if (parents) {
        cb_sets_reset(parents, count);
        nexts =
            cb_fragments_join(self->city.items, count, parents) ? link_sets(parents, count) : NULL;
    }
    bool ok = nexts != NULL;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = parents[i] != i || add_fragment(self, i, nexts);
    }
    free(parents);
    free(nexts);
    return ok;
}

// Loose kerbs and quay walls get this far, in case they are the lowest panels of a building.
static bool is_ground(const finder *self, const cb_building *piece)
{
    bool low = piece->is_from_city;
    for (size_t i = 0; low && i < piece->face_count; i++) {
        low = cb_terrain_holds(&self->terrain, &piece->faces[i]);
    }
    return low;
}

static bool add_group(finder *self, uint32_t root, const uint32_t *nexts, runs *result)
{
    const cb_building *pieces = self->pieces.list.items;
    bool low = true, is_from_city = true, ok = true;
    uint32_t i = root;
    do {
        low = low && is_ground(self, &pieces[i]);
        is_from_city = is_from_city && pieces[i].is_from_city;
    } while ((i = nexts[i]) != 0);
    const size_t first = result->faces.count;
    i = root;
    do {
        ok = append(low ? &self->ground : &result->faces, pieces[i]);
    } while (ok && (i = nexts[i]) != 0);
    const size_t end = result->faces.count;
    return ok && (low || (is_from_city ? add_sections(result, first, end)
                                       : add_run(result, first, end, false)));
}

static bool group_pieces(finder *self, runs *result)
{
    const size_t count = self->pieces.list.count;
    point_at(&self->pieces);
    cb_sort(self->pieces.list.items, count, sizeof(cb_building), compare_runs);
    uint32_t *parents = cb_allocate_raw(NULL, count, sizeof *parents), *nexts = NULL;
    if (parents) {
        cb_sets_reset(parents, count);
        nexts = cb_groups_join(self->pieces.list.items, count, parents) ? link_sets(parents, count)
                                                                        : NULL;
    }
    bool ok = nexts != NULL;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = parents[i] != i || add_group(self, i, nexts, result);
    }
    free(parents);
    free(nexts);
    return ok;
}

bool cb_buildings_find(const cb_unit *unit, double tile_size_m, cb_buildings *buildings)
{
    finder self = {.unit = unit, .tile_size_m = tile_size_m};
    bool ok = true;
    for (size_t i = 0; ok && i < unit->part_count; i++) {
        ok = add_part(&self, &unit->parts[i]);
    }
    runs found = {0};
    ok = ok && split_city(&self) && group_pieces(&self, &found);
    cb_sort(self.ground.items, self.ground.count, sizeof *self.ground.items, compare_faces);
    point_at(&found);
    *buildings = (cb_buildings){{found.list.items, found.list.count, found.list.capacity},
                                {self.ground.items, self.ground.count, true},
                                {found.faces.items, self.ground.items}};
    free(self.city.items);
    free(self.pieces.faces.items);
    free(self.pieces.list.items);
    return ok;
}

void cb_buildings_free(cb_buildings *buildings)
{
    free(buildings->list.items);
    free(buildings->stores[0]);
    free(buildings->stores[1]);
}

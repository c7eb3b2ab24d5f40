#include "runtime/air/ways/ends.h"

#include "runtime/air/airways.h"
#include "runtime/air/ways/labels.h"

// Where an end would go in one medium.
typedef struct snap {
    cb_status status;
    cb_vec3 point;
    double moved_m;
} snap;

// Of the ends in air and in water, in that order.
typedef struct snaps {
    snap of[2][2];
} snaps;

static snap snap_in(const cb_air_query *query, uint32_t medium, cb_vec3 at)
{
    snap end = {CB_OFF_MESH, at, INFINITY};
    cb_vec3 point = at;
    if (medium) {
        end.status =
            cb_air_nearest(query->air, cb_air_sieve_of(query, medium), at, query->snap_m, &point);
    }
    if (end.status == CB_OK) {
        end.point = point;
        end.moved_m = cb_distance(at, point);
    }
    return end;
}

// An end that is free as it stands does not move through the surface.
static bool suits(const snaps *all, int water)
{
    for (int i = 0; i < 2; i++) {
        if (all->of[water][i].status == CB_OFF_MESH || all->of[!water][i].moved_m == 0) {
            return false;
        }
    }
    return true;
}

static cb_status compare_labels(const cb_air_query *query, const snap pair[2], cb_air_ends *ends)
{
    bool located = true;
    for (int i = 0; i < 2; i++) {
        const cb_vec3 at = pair[i].point;
        const double voxel_m = query->air->voxel_m;
        ends->points[i] = at;
        ends->absent[i] = pair[i].status != CB_OK;
        located &=
            cb_ways_locate(ends->ways, (cb_vec3){at.x / voxel_m, at.y / voxel_m, at.z / voxel_m},
                           &ends->leaves[i]);
    }
    const bool absent = ends->absent[0] || ends->absent[1];
    if (!located) {
        return absent ? CB_NOT_LOADED : CB_OFF_MESH;
    }
    const cb_room *a = cb_way_end_room(&ends->leaves[0]), *b = cb_way_end_room(&ends->leaves[1]);
    ends->perhaps_joined = a->labels[CB_PERHAPS] == b->labels[CB_PERHAPS];
    if (absent) {
        return CB_NOT_LOADED;
    }
    if (a->labels[CB_SURELY] && a->labels[CB_SURELY] == b->labels[CB_SURELY]) {
        return CB_OK;
    }
    ends->perhaps_joined = ends->perhaps_joined &&
                           (query->air->absent_tile_count || query->air->gaps) &&
                           cb_labels_border_absence(ends->ways, a, b);
    return ends->perhaps_joined ? CB_NOT_LOADED : CB_UNREACHABLE;
}

static cb_status try_medium(const cb_air_query *query, const snaps *all, int water,
                            cb_air_ends *ends)
{
    const cb_sieve sieve = cb_air_sieve_of(query, water ? CB_MEDIUM_WATER : CB_MEDIUM_AIR);
    *ends = (cb_air_ends){.sieve = sieve, .ways = cb_airways_find(query->air, sieve)};
    return compare_labels(query, all->of[water], ends);
}

cb_status cb_air_find_ends(const cb_air_query *query, uint32_t media, cb_vec3 from, cb_vec3 to,
                           cb_air_ends *ends)
{
    *ends = (cb_air_ends){0};
    if (query->air->airways->broken) {
        return CB_ERR_MEMORY;
    }
    snaps all;
    double moved_m[2];
    for (int water = 0; water < 2; water++) {
        const uint32_t medium =
            (media ? media : query->media) & (water ? CB_MEDIUM_WATER : CB_MEDIUM_AIR);
        all.of[water][0] = snap_in(query, medium, from);
        all.of[water][1] = snap_in(query, medium, to);
        moved_m[water] = all.of[water][0].moved_m + all.of[water][1].moved_m;
    }
    for (int i = 0; i < 2; i++) {
        if (all.of[0][i].status == CB_OFF_MESH && all.of[1][i].status == CB_OFF_MESH) {
            return CB_OFF_MESH;
        }
    }
    // Ends at the surface suit both media. The nearer one has the first try.
    const int nearer = moved_m[1] < moved_m[0];
    const cb_status status =
        suits(&all, nearer) ? try_medium(query, &all, nearer, ends) : CB_UNREACHABLE;
    return status == CB_UNREACHABLE && suits(&all, !nearer) ? try_medium(query, &all, !nearer, ends)
                                                            : status;
}

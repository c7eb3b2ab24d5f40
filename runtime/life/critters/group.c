// A group's ties to the walking network.
#include "runtime/life/critters/group.h"

#include "base/random.h"
#include "runtime/life/walks/format.h"

void cb_group_settle(cb_group *group, const cb_walk_tile *tile, uint32_t edge, uint8_t kind)
{
    group->kind = kind;
    group->tile_x = tile->tile_x;
    group->tile_z = tile->tile_z;
    group->tile_hash = tile->hash;
    group->edge = edge;
    group->half_width_m = tile->edges[edge].half_width_m;
    group->key =
        cb_scramble((uint64_t)(uint32_t)tile->tile_x << 32 | (uint32_t)tile->tile_z) + kind;
    for (int end = 0; end < 2; end++) {
        const cb_walk_node *node = &tile->nodes[tile->edges[edge].nodes[end]];
        const float place[3] = {node->x, node->y, node->z};
        for (int i = 0; i < 3; i++) {
            group->key = cb_scramble(group->key) + (uint64_t)(int64_t)(place[i] * 64);
        }
        group->ends[end] = cb_walk_node_point(tile, tile->edges[edge].nodes[end]);
    }
}

cb_vec3 cb_group_draw_place(cb_group *group)
{
    const cb_vec3 way = cb_sub(group->ends[1], group->ends[0]), left = {way.z, 0, -way.x};
    const double along = cb_random_between(&group->random, 0, 1);
    const double aside_m = cb_random_between(&group->random, -1, 1) * group->half_width_m;
    return cb_add(cb_lerp(group->ends[0], group->ends[1], along),
                  cb_scale(left, aside_m / cb_length(left)));
}

void cb_group_populate(cb_group *group, uint32_t count)
{
    group->count = count;
    for (cb_group_member *member = group->members; member < group->members + count; member++) {
        *member = (cb_group_member){.shown.kind = group->kind, .stop = -1};
        member->shown.body.position = member->goal = cb_group_draw_place(group);
        member->wait_s = cb_random_between(&group->random, 0, 3);
        member->pace = cb_random_between(&group->random, 0.8, 1.2);
        cb_vec3 *facing = &member->shown.body.facing;
        cb_sin_cos_degrees(cb_random_between(&group->random, 0, 360), &facing->x, &facing->z);
    }
}

// Its edge_count if none runs between the points.
static uint32_t find_edge(const cb_walk_tile *tile, cb_vec3 a, cb_vec3 b)
{
    uint32_t i = 0;
    for (; i < tile->edge_count; i++) {
        const cb_vec3 p = cb_walk_node_point(tile, tile->edges[i].nodes[0]);
        const cb_vec3 q = cb_walk_node_point(tile, tile->edges[i].nodes[1]);
        if (cb_distance(a, p) + cb_distance(b, q) == 0 ||
            cb_distance(a, q) + cb_distance(b, p) == 0) {
            break;
        }
    }
    return i;
}

bool cb_group_follow_tile(cb_group *group, const cb_walk_tile *tile)
{
    if (!tile || tile->hash == group->tile_hash) {
        return tile != NULL;
    }
    for (int32_t i = 1; i < group->trail_count; i++) {
        if (find_edge(tile, group->trail[i - 1], group->trail[i]) == tile->edge_count) {
            return false;
        }
    }
    group->tile_hash = tile->hash;
    group->edge = find_edge(tile, group->ends[0], group->ends[1]);
    return group->edge < tile->edge_count &&
           tile->edges[group->edge].half_width_m >= group->half_width_m;
}

bool cb_group_is_near(const cb_group *group, cb_vec3 at, double radius_m)
{
    bool is_near = group->is_scattered && cb_distance(cb_group_home(group), at) <= radius_m;
    for (uint32_t i = 0; i < group->count && !is_near; i++) {
        const cb_group_member *member = &group->members[i];
        is_near =
            cb_distance(member->shown.is_flying ? member->take_off : member->shown.body.position,
                        at) <= radius_m;
    }
    return is_near;
}

// The neighbour that is farthest from the threat, or the node itself if none is farther.
static uint32_t step_away(const cb_walk_tile *tile, uint32_t node, cb_vec3 threat)
{
    uint32_t best = node;
    for (uint32_t i = 0; i < tile->nodes[node].degree; i++) {
        const cb_walk_edge *edge = &tile->edges[tile->ends[tile->nodes[node].first_end + i]];
        const uint32_t next = edge->nodes[edge->nodes[0] == node];
        if (!edge->is_crossing && cb_distance(cb_walk_node_point(tile, next), threat) >
                                      cb_distance(cb_walk_node_point(tile, best), threat)) {
            best = next;
        }
    }
    return best;
}

void cb_group_plan_trail(cb_group *group, const cb_walk_tile *tile)
{
    const uint32_t *ends = tile->edges[group->edge].nodes;
    uint32_t node = ends[cb_distance(cb_walk_node_point(tile, ends[1]), group->threat) >
                         cb_distance(cb_walk_node_point(tile, ends[0]), group->threat)];
    group->trail_count = 0;
    for (uint32_t last = UINT32_MAX; node != last && group->trail_count < CB_GROUP_MAX_TRAIL;) {
        group->trail[group->trail_count++] = cb_walk_node_point(tile, node);
        last = node;
        node = step_away(tile, node, group->threat);
    }
}

// Ray casts along the mesh.
#include "base/def.h"
#include "base/status.h"
#include "runtime/ground/walk.h"

static bool stopped_by_missing_tile(cb_nav_query *query, const cb_polygon *polygon, cb_flat at)
{
    const cb_fan fan = cb_fan_gather(query, (cb_place){polygon, cb_flat_round(at)});
    for (uint32_t i = 0; i < fan.count; i++) {
        if (cb_distance_to_missing(fan.polygons[i], at) < 1.0 / CB_PLANE_STEPS) {
            return true;
        }
    }
    return false;
}

static cb_vec3 inward_normal(const cb_polygon *polygon, uint32_t edge)
{
    const cb_flat way =
        cb_flat_sub(cb_polygon_corner(polygon, edge + 1), cb_polygon_corner(polygon, edge));
    const double length = cb_flat_length(way);
    const cb_vec3 normal = {way.z / length, 0, (0 - way.x) / length};
    const cb_frame *frame = cb_polygon_frame(polygon);
    return frame ? cb_transform_vector(&frame->to_world, normal) : normal;
}

cb_status cb_nav_cast_ray(cb_nav_query *query, cb_vec3 from, cb_vec3 to, cb_nav_hit *hit)
{
    if (!query || !hit || !cb_point_is_sane(from) || !cb_point_is_sane((cb_vec3){to.x, 0, to.z})) {
        return CB_ERR_ARGUMENT;
    }
    cb_place start;
    CB_TRY(cb_query_snap(query, from, &from, &start));
    const cb_frame *frame = cb_polygon_frame(start.polygon);
    to.y = cb_point_is_sane(to) ? to.y : from.y;
    to = cb_frame_to_local(frame, to);
    const cb_walk walk = cb_walk_to_end(query, start, cb_flat_round(cb_query_flatten(query, to)));
    const cb_flat end = cb_flat_along(walk.from, walk.way, walk.leave);
    cb_nav_hit ours = {.blocked = !walk.arrived,
                       .point = cb_query_lift(query, walk.polygon, end),
                       .fraction = walk.leave};
    if (walk.arrived) {
        ours.point =
            cb_frame_to_world(frame, (cb_vec3){to.x, cb_polygon_height(walk.polygon, end), to.z});
    } else if (stopped_by_missing_tile(query, walk.polygon, end)) {
        return CB_NOT_LOADED;
    } else {
        ours.normal = inward_normal(walk.polygon, walk.edge);
    }
    return cb_def_write(hit, &ours, sizeof ours);
}

#include "runtime/ground/path.h"

#include "runtime/ground/walk.h"

// How finely the ground's height is read inside a polygon that rises or falls.
#define SAMPLE_SPACING_M 1.0
enum { MAX_SAMPLES_A_POLYGON = 64 };

// A corner this near to the point before it or to the goal, in cells, comes only of rounding.
#define SAME_POINT (4.0 / CB_PLANE_STEPS)

typedef struct writer {
    cb_nav_query *query;
    cb_nav_path *path;
    cb_vec3 last;
    double cost_per_m;  // On the present leg.
    double tolerance_m; // How far the ground may lie above or below a segment.
    uint32_t sample_count;
} writer;

static void add_point(writer *w, cb_vec3 point)
{
    cb_nav_path *path = w->path;
    const double length_m = cb_distance(w->last, point);
    if (path->count < path->capacity) {
        path->points[path->count] = point;
    }
    path->count++;
    path->length_m += length_m;
    path->cost += length_m * w->cost_per_m;
    w->last = point;
}

static void add_sample(writer *w, double t, double y)
{
    cb_height_sample *samples = w->query->samples;
    uint32_t count = w->sample_count;
    if (count >= 2 && samples[count - 1].y == y && samples[count - 2].y == y) {
        count--;
    } else if (count == CB_MAX_HEIGHT_SAMPLES) {
        count /= 2;
        for (uint32_t i = 1; i < count; i++) {
            samples[i] = samples[2 * i];
        }
    }
    samples[count] = (cb_height_sample){t, y};
    w->sample_count = count + 1;
}

static void sample_leg(writer *w, cb_walk *walk)
{
    const cb_ground *ground = w->query->ground;
    const double length_m = cb_flat_length(walk->way) * ground->cell_m;
    while (cb_walk_next(w->query, walk)) {
        const cb_patch *patch = cb_polygon_patch(walk->polygon);
        const double share = walk->leave - walk->enter;
        const double rise_m = (patch->high - patch->low) * ground->settings.cell_height_m;
        const double wanted = rise_m > w->tolerance_m / 2 ? share * length_m / SAMPLE_SPACING_M : 0;
        const int count = 1 + (int)CB_MIN(wanted, MAX_SAMPLES_A_POLYGON);
        for (int i = 1; i <= count; i++) {
            const double t = walk->enter + share * i / count;
            const cb_flat at = cb_flat_along(walk->from, walk->way, t);
            if (t > 0 && t < 1) {
                add_sample(w, t, cb_polygon_height(walk->polygon, at));
            }
        }
    }
}

// The sample between two others that lies farthest from their chord, or `last` if none is too far.
static uint32_t worst_sample(const writer *w, uint32_t first, uint32_t last)
{
    const cb_height_sample *samples = w->query->samples, a = samples[first], b = samples[last];
    const double slope = b.t > a.t ? (b.y - a.y) / (b.t - a.t) : 0;
    uint32_t worst = last;
    double worst_m = w->tolerance_m;
    for (uint32_t i = first + 1; i < last; i++) {
        const double off_m = fabs(samples[i].y - a.y - slope * (samples[i].t - a.t));
        if (off_m > worst_m) {
            worst_m = off_m;
            worst = i;
        }
    }
    return worst;
}

// A leg is straight from above. If asked, it bends wherever the ground leaves it by over a step.
static void add_leg(writer *w, const cb_step *step, cb_vec3 end)
{
    if (!w->query->follows_ground) {
        add_point(w, end);
        return;
    }
    const double cell_m = w->query->ground->cell_m;
    cb_walk walk = cb_walk_start(w->query, step->place, step->link->place.at);
    const cb_frame *frame = cb_polygon_frame(step->place.polygon);
    w->sample_count = 0;
    add_sample(w, 0, cb_frame_to_local(frame, w->last).y);
    sample_leg(w, &walk);
    add_sample(w, 1, cb_frame_to_local(frame, end).y);
    const uint32_t last = w->sample_count - 1;
    for (uint32_t from = 0; from < last;) {
        uint32_t to = last;
        for (uint32_t worst; (worst = worst_sample(w, from, to)) != to;) {
            to = worst;
        }
        const cb_height_sample sample = w->query->samples[to];
        const cb_flat at = cb_flat_along(walk.from, walk.way, sample.t);
        const cb_vec3 local = {at.x * cell_m, sample.y, at.z * cell_m};
        add_point(w, to == last ? end : cb_frame_to_world(frame, local));
        from = to;
    }
}

static void add_link(writer *w, const cb_step *step, cb_vec3 end)
{
    cb_nav_path *path = w->path;
    const cb_link_entry *link = step->link->via->link;
    const double cost = step->cost * w->query->unit_cost * w->query->ground->cell_m;
    if (path->links && path->link_count < path->link_capacity) {
        path->links[path->link_count] = (cb_nav_path_link){
            w->query->ground->links.table.kinds[link->kind], link->name, cost, path->count - 1};
    }
    path->link_count++;
    path->cost += cost;
    w->cost_per_m = 0;
    add_point(w, end);
}

cb_status cb_path_write(cb_nav_query *query, const cb_step *first, const cb_step *goal,
                        const cb_vec3 ends[2], cb_nav_path *path)
{
    const cb_nav_settings *settings = &query->ground->settings;
    writer w = {.query = query,
                .path = path,
                .last = ends[0],
                .tolerance_m = settings->agents[query->agent].climb_m + settings->cell_height_m};
    add_point(&w, ends[0]);
    for (bool arrived = false; !arrived; first = first->link) {
        const cb_step *next = first->link;
        const double length = cb_flat_distance(first->place.at, next->place.at);
        arrived = next == goal || (next->link == goal &&
                                   cb_flat_distance(next->place.at, goal->place.at) <= SAME_POINT);
        const cb_vec3 end =
            arrived ? ends[1] : cb_query_lift(query, next->place.polygon, next->place.at);
        w.cost_per_m = query->unit_cost * (length > 0 ? first->cost / length : 1);
        if (next->via) {
            add_link(&w, first, end);
        } else if (arrived || length > SAME_POINT) {
            add_leg(&w, first, end);
        }
    }
    const bool links_fit = !path->links || path->link_count <= path->link_capacity;
    return path->count <= path->capacity && links_fit ? CB_OK : CB_ERR_NO_ROOM;
}

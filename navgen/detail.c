// A polygon's edges are sampled and simplified. Then the sample inside it that the surface misses
// by most is added, again and again (Garland and Heckbert, 1995).
#include "navgen/detail.h"

// As in Recast's demo: a sample every six cells, and detail wherever one is a cell's height off.
enum { SAMPLE_CELLS = 6, SAMPLE_ERROR = 1 };
#define TOO_FAR (SAMPLE_ERROR + 1e-6)

// Both keep a polygon's facets within CB_MOST_FACETS.
enum { MOST_EDGE_STEPS = 31, MOST_POINTS = 127 };

// Samples inside keep this many cells from the rim, where they would make slivers.
#define RIM_CLEARANCE (SAMPLE_CELLS / 2.0)

typedef struct sample {
    cb_vec3 at;
    double error;
} sample;

typedef struct fitting {
    const cb_relief *relief;
    double height_step;
    cb_facets *facets;
    int corner_count;
    cb_vec3 corners[CB_NAV_MAX_CORNERS];
    uint32_t corner_points[CB_NAV_MAX_CORNERS]; // Their places among the facets' points.
    sample worst[CB_MOST_FACETS];               // In each facet.
} fitting;

// In cell heights, and square to the line, so that the treads of a steep ramp are no detail.
static double squared_miss(const fitting *f, cb_vec3 point, cb_vec3 from, cb_vec3 to)
{
    cb_vec3 way = cb_sub(to, from), offset = cb_sub(point, from);
    way.y *= f->height_step;
    offset.y *= f->height_step;
    const cb_vec3 aside = cb_cross(offset, way);
    return cb_dot(aside, aside) / (cb_dot(way, way) * f->height_step * f->height_step);
}

// Marks the samples between two that are needed to follow the rest.
static void choose_samples(const fitting *f, const cb_vec3 *samples, int first, int last,
                           bool *chosen)
{
    int worst = first;
    double most = TOO_FAR * TOO_FAR;
    for (int i = first + 1; i < last; i++) {
        const double miss = squared_miss(f, samples[i], samples[first], samples[last]);
        if (miss > most) {
            most = miss;
            worst = i;
        }
    }
    if (worst != first) {
        chosen[worst] = true;
        choose_samples(f, samples, first, worst, chosen);
        choose_samples(f, samples, worst, last, chosen);
    }
}

// Adds the points between two corners. It works from the same end for the polygons on both sides.
static void follow_edge(fitting *f, cb_vec3 from, cb_vec3 to)
{
    const bool backward = from.x != to.x ? from.x > to.x : from.z > to.z;
    const double length =
        sqrt((to.x - from.x) * (to.x - from.x) + (to.z - from.z) * (to.z - from.z));
    const int steps = CB_MIN(1 + (int)(length / SAMPLE_CELLS), MOST_EDGE_STEPS);
    cb_vec3 samples[MOST_EDGE_STEPS + 1];
    samples[0] = backward ? to : from;
    samples[steps] = backward ? from : to;
    for (int i = 1; i < steps; i++) {
        samples[i] = cb_lerp(samples[0], samples[steps], (double)i / steps);
        const int32_t height = cb_relief_near(f->relief, samples[i].x, samples[i].z);
        samples[i].y = height == CB_NO_HEIGHT ? floor(samples[i].y) : height;
    }
    bool chosen[MOST_EDGE_STEPS + 1] = {0};
    choose_samples(f, samples, 0, steps, chosen);
    for (int k = 1; k < steps; k++) {
        const int i = backward ? steps - k : k;
        if (chosen[i]) {
            f->facets->points[f->facets->point_count++] = samples[i];
        }
    }
}

// Narrows a range of X, at `z`, to what lies `inset` or more inside a convex outline.
static void narrow(double range[2], const cb_vec3 *corners, int count, double inset, double z)
{
    for (int k = 0, last = count - 1; k < count; last = k++) {
        const cb_vec3 a = corners[last], way = cb_sub(corners[k], a);
        const double least = inset * sqrt(way.x * way.x + way.z * way.z) + way.x * (z - a.z);
        if (way.z > 0) {
            range[0] = CB_MAX(range[0], a.x + least / way.z);
        } else if (way.z < 0) {
            range[1] = CB_MIN(range[1], a.x + least / way.z);
        } else if (least > 0) {
            range[1] = -INFINITY;
        }
    }
}

// The first cell of the samples' lattice whose middle is not before `at`, which is not negative.
static int32_t first_sampled(double at)
{
    const int32_t cell = (int32_t)at / SAMPLE_CELLS * SAMPLE_CELLS + SAMPLE_CELLS / 2;
    return cell + 0.5 < at ? cell + SAMPLE_CELLS : cell;
}

static sample worst_in(const fitting *f, const cb_detail_facet *facet)
{
    const cb_vec3 *points = f->facets->points;
    const cb_vec3 p[3] = {points[facet->corners[0]], points[facet->corners[1]],
                          points[facet->corners[2]]};
    const cb_box bounds = cb_triangle_box(p);
    const cb_vec3 normal = cb_triangle_normal(p[0], p[1], p[2]);
    const double slope_x = -normal.x / normal.y, slope_z = -normal.z / normal.y;
    sample worst = {0};
    for (int32_t z = first_sampled(bounds.min.z); z + 0.5 <= bounds.max.z; z += SAMPLE_CELLS) {
        double range[2] = {bounds.min.x, bounds.max.x};
        narrow(range, p, 3, -1e-9, z + 0.5);
        narrow(range, f->corners, f->corner_count, RIM_CLEARANCE, z + 0.5);
        if (range[0] > range[1]) {
            continue;
        }
        const double start = p[0].y + slope_z * (z + 0.5 - p[0].z);
        for (int32_t x = first_sampled(range[0]); x + 0.5 <= range[1]; x += SAMPLE_CELLS) {
            const int32_t height = cb_relief_at(f->relief, x, z);
            const double error = fabs(start + slope_x * (x + 0.5 - p[0].x) - height);
            if (error > worst.error && height != CB_NO_HEIGHT) {
                worst = (sample){{x + 0.5, height, z + 0.5}, error};
            }
        }
    }
    return worst;
}

static void follow_inside(fitting *f)
{
    cb_facets *facets = f->facets;
    while (facets->point_count < MOST_POINTS) {
        uint32_t worst = 0;
        for (uint32_t i = 0; i < facets->count; i++) {
            if (facets->items[i].is_new) {
                facets->items[i].is_new = false;
                f->worst[i] = worst_in(f, &facets->items[i]);
            }
            worst = f->worst[i].error > f->worst[worst].error ? i : worst;
        }
        if (f->worst[worst].error <= TOO_FAR) {
            return;
        }
        cb_facets_insert(facets, worst, f->worst[worst].at);
    }
}

static void fit(fitting *f)
{
    cb_facets *facets = f->facets;
    facets->point_count = 0;
    for (int k = 0; k < f->corner_count; k++) {
        f->corner_points[k] = facets->point_count;
        facets->points[facets->point_count++] = f->corners[k];
        follow_edge(f, f->corners[k], f->corners[(k + 1) % f->corner_count]);
    }
    cb_facets_begin(facets);
    follow_inside(f);
}

static bool fan_will_do(const fitting *f)
{
    double low = INFINITY, high = -INFINITY;
    for (int k = 0; k < f->corner_count; k++) {
        low = CB_MIN(low, f->corners[k].y);
        high = CB_MAX(high, f->corners[k].y);
    }
    return f->facets->point_count == (uint32_t)f->corner_count &&
           (f->corner_count == 3 || high - low <= SAMPLE_ERROR);
}

static bool store(const fitting *f, cb_nav_polygon *polygon, cb_polygons *out)
{
    const cb_facets *facets = f->facets;
    polygon->first_detail_vertex = (uint32_t)out->detail_vertices.count;
    polygon->first_detail_triangle = (uint32_t)out->detail_triangles.count;
    polygon->detail_triangle_count = (uint8_t)facets->count;
    uint8_t numbers[CB_MOST_FACETS] = {0}, corner = 0;
    for (uint32_t i = 0; i < facets->point_count; i++) {
        if (corner < f->corner_count && f->corner_points[corner] == i) {
            numbers[i] = corner++;
            continue;
        }
        numbers[i] = (uint8_t)(f->corner_count + polygon->detail_vertex_count++);
        const cb_vec3 at = facets->points[i];
        if (!CB_PUSH(out->detail_vertices,
                     (cb_nav_vertex){(int32_t)lround(at.x * CB_NAV_DETAIL_STEPS), (int32_t)at.y,
                                     (int32_t)lround(at.z * CB_NAV_DETAIL_STEPS)})) {
            return false;
        }
    }
    for (uint32_t i = 0; i < facets->count; i++) {
        const uint8_t *corners = facets->items[i].corners;
        cb_nav_detail_triangle triangle = {0};
        for (int k = 0; k < 3; k++) {
            triangle.corners[k] = numbers[corners[k]];
            triangle.outer_edges |=
                (uint8_t)(cb_facets_is_rim(facets, corners[k], corners[(k + 1) % 3]) << k);
        }
        if (!CB_PUSH(out->detail_triangles, triangle)) {
            return false;
        }
    }
    return true;
}

static bool is_level(const cb_relief *relief, const cb_cut_region *cut)
{
    int32_t low = relief->min_y, high = relief->max_y;
    for (uint32_t i = 0; i < cut->corner_count; i++) {
        low = CB_MIN(low, cut->corners[i].at.y);
        high = CB_MAX(high, cut->corners[i].at.y);
    }
    return high - low <= SAMPLE_ERROR;
}

bool cb_detail_add(cb_detailer *detailer, const cb_cut_region *cut, cb_polygons *out)
{
    cb_relief_measure(&detailer->relief, detailer->regions, cut->region);
    if (is_level(&detailer->relief, cut)) {
        return true;
    }
    if (!detailer->facets) {
        detailer->facets = cb_allocate_raw(NULL, 1, sizeof *detailer->facets);
    }
    if (!detailer->facets || !cb_relief_paint(&detailer->relief, detailer->regions, cut->region)) {
        return false;
    }
    fitting f = {&detailer->relief, detailer->height_step, .facets = detailer->facets};
    for (size_t i = out->polygons.count - cut->shape_count; i < out->polygons.count; i++) {
        cb_nav_polygon *polygon = &out->polygons.items[i];
        f.corner_count = polygon->corner_count;
        for (int k = 0; k < f.corner_count; k++) {
            const cb_nav_vertex at = out->vertices.items[polygon->corners[k]];
            f.corners[k] = (cb_vec3){at.x, at.y, at.z};
        }
        fit(&f);
        if (!fan_will_do(&f) && !store(&f, polygon, out)) {
            return false;
        }
    }
    return true;
}

void cb_detailer_free(cb_detailer *detailer)
{
    free(detailer->relief.heights.items);
    free(detailer->facets);
}

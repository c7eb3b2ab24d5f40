#include "builders/pipeline/bins.h"

#include "base/random.h"
#include "builders/pipeline/pins.h"

// Leaves room to add to a tile's number without overflow.
#define MAX_TILE_NUMBER 1e9

// A power of two, and over twice CB_MAX_BINS, so that the index never fills.
enum { INDEX_SIZE = 1 << 20 };

typedef struct interval {
    double low, high;
} interval;

// Inclusive.
typedef struct tile_range {
    int32_t first, last;
} tile_range;

typedef struct binner {
    const cb_bins_def *def;
    double tile_size_m;
    tile_range columns, rows; // That may be built.
    cb_bins *bins;
    uint32_t *index; // Open addressing: one more than a bin's place, or zero.
    uint64_t placements;
    bool is_closed;
    cb_bin *last; // Where the last placement went. Only a later one can move it.
} binner;

// Marks a sliced part while its bin's triangles may still move.
static const uint32_t sliced_mark;

static int32_t tile_number(double tiles)
{
    return (int32_t)CB_CLAMP(tiles, -MAX_TILE_NUMBER, MAX_TILE_NUMBER);
}

static tile_range tiles_reached(const binner *self, interval span, tile_range allowed)
{
    const int32_t first = tile_number(floor((span.low - self->def->reach_m) / self->tile_size_m));
    const int32_t last = tile_number(floor((span.high + self->def->reach_m) / self->tile_size_m));
    return (tile_range){CB_MAX(first, allowed.first), CB_MIN(last, allowed.last)};
}

// The share of a tile's side that the span covers.
static double share_of_side(const binner *self, interval span, int32_t tile)
{
    const double low = CB_MAX(span.low / self->tile_size_m, tile);
    const double high = CB_MIN(span.high / self->tile_size_m, tile + 1);
    return CB_MAX(high - low, 0);
}

// Gives NULL for a new tile once the bins are closed.
static cb_status find_bin(binner *self, int32_t x, int32_t z, cb_bin **bin, cb_error *error)
{
    size_t slot = cb_scramble((uint64_t)(uint32_t)x << 32 | (uint32_t)z) % INDEX_SIZE;
    for (; self->index[slot] != 0; slot = (slot + 1) % INDEX_SIZE) {
        *bin = &self->bins->items[self->index[slot] - 1];
        if ((*bin)->tile_x == x && (*bin)->tile_z == z) {
            return CB_OK;
        }
    }
    *bin = NULL;
    if (self->is_closed) {
        return CB_OK;
    }
    if (self->bins->count == CB_MAX_BINS) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "with this the scene reaches more than the limit of %d tiles of %g m; check "
                       "its units and look for stray vertices, or raise settings.tile_size",
                       CB_MAX_BINS, self->tile_size_m);
    }
    if (!CB_PUSH(*self->bins, (cb_bin){.tile_x = x, .tile_z = z})) {
        return CB_FAIL_MEMORY(error);
    }
    self->index[slot] = (uint32_t)self->bins->count;
    *bin = &self->bins->items[self->bins->count - 1];
    return CB_OK;
}

// `part` is a whole instance, or one triangle of a sliced one.
static bool add_to_bin(cb_bin *bin, const cb_part *part)
{
    bin->triangle_count += part->triangle_count;
    if (!part->triangles) {
        return CB_PUSH(bin->parts, *part);
    }
    const size_t count = bin->parts.count;
    const bool begun = count > 0 && bin->parts.items[count - 1].instance == part->instance;
    if (!begun &&
        !CB_PUSH(bin->parts, (cb_part){part->instance, &sliced_mark, 0, part->condition})) {
        return false;
    }
    bin->parts.items[bin->parts.count - 1].triangle_count++;
    return CB_PUSH(bin->triangles, part->triangles[0]);
}

static cb_status count_placement(binner *self, cb_error *error)
{
    if (++self->placements > CB_MAX_PLACEMENTS) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "with this the scene's objects and triangles lie on tiles more than the "
                       "limit of %d times; simplify it, or raise settings.tile_size",
                       CB_MAX_PLACEMENTS);
    }
    return CB_OK;
}

static cb_status add_to_row(binner *self, const cb_part *part, int32_t z, interval along_x,
                            interval along_z, cb_error *error)
{
    const tile_range columns = tiles_reached(self, along_x, self->columns);
    for (int32_t x = columns.first; x <= columns.last; x++) {
        CB_TRY(count_placement(self, error));
        CB_TRY(find_bin(self, x, z, &self->last, error));
        cb_bin *bin = self->last;
        if (!bin) {
            continue;
        }
        if (!add_to_bin(bin, part)) {
            return CB_FAIL_MEMORY(error);
        }
        bin->cover += share_of_side(self, along_x, x) * share_of_side(self, along_z, z);
    }
    return CB_OK;
}

static interval include(interval span, double value)
{
    return (interval){CB_MIN(span.low, value), CB_MAX(span.high, value)};
}

// The extent along X of the part of a triangle that lies in a band of Z. That part is convex, and
// its corners are the triangle's own or lie where an edge crosses a side of the band.
static interval extent_in_band(const cb_vec3 corners[3], interval band)
{
    interval extent = {INFINITY, -INFINITY};
    const double sides[2] = {band.low, band.high};
    for (int i = 0; i < 3; i++) {
        const cb_vec3 a = corners[i], b = corners[(i + 1) % 3];
        if (a.z >= band.low && a.z <= band.high) {
            extent = include(extent, a.x);
        }
        for (int side = 0; side < 2; side++) {
            if ((a.z < sides[side]) != (b.z < sides[side])) {
                extent = include(extent, a.x + (b.x - a.x) * ((sides[side] - a.z) / (b.z - a.z)));
            }
        }
    }
    return extent;
}

// Whether the span is in the tile, and well out of its neighbours' reach.
static bool is_deep_in(const binner *self, interval span, int32_t tile)
{
    const double margin_m = self->def->reach_m + 0.001 * self->tile_size_m;
    return span.low > tile * self->tile_size_m + margin_m &&
           span.high < (tile + 1) * self->tile_size_m - margin_m;
}

// Most instances and triangles are small, and lie beside the one before.
static bool is_deep_in_last(const binner *self, interval along_x, interval along_z)
{
    return self->last && is_deep_in(self, along_x, self->last->tile_x) &&
           is_deep_in(self, along_z, self->last->tile_z);
}

static cb_status add_to_last(binner *self, const cb_part *part, interval along_x, interval along_z,
                             cb_error *error)
{
    CB_TRY(count_placement(self, error));
    self->last->cover += (along_x.high - along_x.low) * (along_z.high - along_z.low) /
                         (self->tile_size_m * self->tile_size_m);
    return add_to_bin(self->last, part) ? CB_OK : CB_FAIL_MEMORY(error);
}

static interval span_of(double a, double b, double c)
{
    return include(include((interval){a, a}, b), c);
}

static cb_status add_triangle(binner *self, const cb_part *part, const cb_vec3 corners[3],
                              cb_error *error)
{
    const interval whole_x = span_of(corners[0].x, corners[1].x, corners[2].x);
    const interval along_z = span_of(corners[0].z, corners[1].z, corners[2].z);
    if (is_deep_in_last(self, whole_x, along_z)) {
        return add_to_last(self, part, whole_x, along_z, error);
    }
    const tile_range rows = tiles_reached(self, along_z, self->rows);
    for (int32_t z = rows.first; z <= rows.last; z++) {
        const interval band = {z * self->tile_size_m - self->def->reach_m,
                               (z + 1) * self->tile_size_m + self->def->reach_m};
        const interval along_x = extent_in_band(corners, band);
        if (along_x.low <= along_x.high) {
            CB_TRY(add_to_row(self, part, z, along_x, along_z, error));
        }
    }
    return CB_OK;
}

static cb_status add_sliced(binner *self, const cb_instance *instance, uint32_t triangle_count,
                            cb_error *error)
{
    cb_face_cursor cursor = cb_face_cursor_of(self->def->scene, instance);
    for (uint32_t triangle = 0; triangle < triangle_count; triangle++) {
        cb_face face;
        if (cb_face_at(&cursor, triangle, &face)) {
            const cb_part slice = {instance, &triangle, 1, instance->condition};
            CB_TRY(add_triangle(self, &slice, face.corners, error));
        }
    }
    return CB_OK;
}

static cb_status add_instance(binner *self, const cb_instance *instance, cb_error *error)
{
    const cb_mesh *mesh = &self->def->scene->meshes.items[instance->mesh].mesh;
    const uint32_t triangle_count = (uint32_t)mesh->triangles.count;
    if (triangle_count == 0) {
        return CB_OK;
    }
    const cb_box box = cb_transform_box(&instance->transform, mesh->bounds);
    const interval along_x = {box.min.x, box.max.x}, along_z = {box.min.z, box.max.z};
    const cb_part whole = {instance, NULL, triangle_count, instance->condition};
    if (is_deep_in_last(self, along_x, along_z)) {
        return add_to_last(self, &whole, along_x, along_z, error);
    }
    const double farthest_m = CB_MAX(CB_MAX(-box.min.x, box.max.x), CB_MAX(-box.min.z, box.max.z));
    if (!((farthest_m + self->def->reach_m) / self->tile_size_m < MAX_TILE_NUMBER)) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "it lies more than the limit of %.0f tiles from zero; move it nearer, or "
                       "raise settings.tile_size",
                       MAX_TILE_NUMBER);
    }
    if (CB_MAX(box.max.x - box.min.x, box.max.z - box.min.z) > self->tile_size_m) {
        return add_sliced(self, instance, triangle_count, error);
    }
    const tile_range rows = tiles_reached(self, along_z, self->rows);
    for (int32_t z = rows.first; z <= rows.last; z++) {
        CB_TRY(add_to_row(self, &whole, z, along_x, along_z, error));
    }
    return CB_OK;
}

static cb_status blame(const cb_scene *scene, uint32_t source, cb_status status, cb_error *error)
{
    cb_writer text = {0};
    cb_scene_describe(scene, source, &text);
    cb_error_prefix(error, "%.*s", (int)text.size, text.data ? (const char *)text.data : "");
    cb_writer_free(&text);
    return status;
}

static cb_status add_instances(binner *self, const cb_instance *instances, size_t count,
                               cb_error *error)
{
    const cb_scene *scene = self->def->scene;
    for (size_t i = 0; i < count; i++) {
        const cb_instance *instance = &instances[i];
        if (instance->affects & self->def->affects &&
            !cb_pinned_never(scene, instance->condition) &&
            (!self->def->sees || self->def->sees(scene, instance))) {
            const cb_status status = add_instance(self, instance, error);
            if (status != CB_OK) {
                return blame(scene, instance->source, status, error);
            }
        }
    }
    return CB_OK;
}

// Allows no more bins, and narrows the search to where there are some.
static void close_bins(binner *self)
{
    self->is_closed = true;
    self->columns = self->rows = (tile_range){INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < self->bins->count; i++) {
        const int32_t x = self->bins->items[i].tile_x, z = self->bins->items[i].tile_z;
        self->columns = (tile_range){CB_MIN(self->columns.first, x), CB_MAX(self->columns.last, x)};
        self->rows = (tile_range){CB_MIN(self->rows.first, z), CB_MAX(self->rows.last, z)};
    }
}

static cb_status add_scene(binner *self, cb_error *error)
{
    const cb_scene *scene = self->def->scene;
    CB_TRY(add_instances(self, scene->instances.items, scene->instances.count, error));
    if (self->def->backdrop == CB_BACKDROP_UNSEEN) {
        return CB_OK;
    }
    if (self->def->backdrop == CB_BACKDROP_BESIDE_CITY) {
        close_bins(self);
    }
    return add_instances(self, scene->backdrop.items, scene->backdrop.count, error);
}

static void point_at_triangles(cb_bin *bin)
{
    const uint32_t *next = bin->triangles.items;
    for (size_t i = 0; i < bin->parts.count; i++) {
        cb_part *part = &bin->parts.items[i];
        if (part->triangles) {
            part->triangles = next;
            next += part->triangle_count;
        }
    }
}

static int compare_bins(const void *left, const void *right)
{
    const cb_bin *a = left, *b = right;
    return a->tile_z != b->tile_z ? CB_COMPARE(a->tile_z, b->tile_z)
                                  : CB_COMPARE(a->tile_x, b->tile_x);
}

// The first bin at or after a tile, in sorted bins.
static size_t first_bin_from(const cb_bins *bins, int32_t x, int32_t z)
{
    const cb_bin wanted = {.tile_x = x, .tile_z = z};
    size_t low = 0;
    for (size_t high = bins->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (compare_bins(&bins->items[middle], &wanted) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Walks the bins and not the tiles, since a marker may be far larger than the city.
static cb_status add_marker(binner *self, const cb_marker *marker, cb_error *error)
{
    const cb_box box = marker->bounds;
    const tile_range columns = tiles_reached(self, (interval){box.min.x, box.max.x}, self->columns);
    const tile_range rows = tiles_reached(self, (interval){box.min.z, box.max.z}, self->rows);
    size_t i = first_bin_from(self->bins, columns.first, rows.first);
    while (i < self->bins->count && self->bins->items[i].tile_z <= rows.last) {
        cb_bin *bin = &self->bins->items[i];
        if (bin->tile_x < columns.first || bin->tile_x > columns.last) {
            i = first_bin_from(self->bins, columns.first,
                               bin->tile_z + (bin->tile_x >= columns.first));
            continue;
        }
        CB_TRY(count_placement(self, error));
        if (!CB_PUSH(bin->markers, marker)) {
            return CB_FAIL_MEMORY(error);
        }
        i++;
    }
    return CB_OK;
}

static cb_status add_markers(binner *self, cb_error *error)
{
    const cb_markers *markers = self->def->markers;
    for (size_t i = 0; markers && i < markers->count; i++) {
        const cb_status status = add_marker(self, &markers->items[i], error);
        if (status != CB_OK) {
            return blame(self->def->scene, markers->items[i].source, status, error);
        }
    }
    return CB_OK;
}

static tile_range tiles_overlapped(double low, double high, double tile_size_m)
{
    return (tile_range){tile_number(floor(low / tile_size_m)),
                        tile_number(ceil(high / tile_size_m)) - 1};
}

cb_status cb_bins_fill(const cb_bins_def *def, cb_bins *bins, cb_error *error)
{
    const cb_area area =
        def->area ? *def->area : (cb_area){-INFINITY, -INFINITY, INFINITY, INFINITY};
    const double tile_size_m = def->scene->settings.tile_size_m;
    binner self = {.def = def,
                   .tile_size_m = tile_size_m,
                   .columns = tiles_overlapped(area.min_x, area.max_x, tile_size_m),
                   .rows = tiles_overlapped(area.min_z, area.max_z, tile_size_m),
                   .bins = bins,
                   .index = calloc(INDEX_SIZE, sizeof *self.index)};
    const cb_status status = self.index ? add_scene(&self, error) : CB_FAIL_MEMORY(error);
    free(self.index);
    CB_TRY(status);
    for (size_t i = 0; i < bins->count; i++) {
        point_at_triangles(&bins->items[i]);
    }
    cb_sort(bins->items, bins->count, sizeof *bins->items, compare_bins);
    return add_markers(&self, error);
}

static void free_bin(cb_bin *bin)
{
    for (size_t i = 0; i < bin->variants.count; i++) {
        free(bin->variants.items[i].when.items);
        free(bin->variants.items[i].parts.items);
        free(bin->variants.items[i].markers.items);
    }
    free(bin->splits.items);
    free(bin->variants.items);
    free(bin->parts.items);
    free(bin->triangles.items);
    free(bin->markers.items);
}

void cb_bins_free(cb_bins *bins)
{
    for (size_t i = 0; i < bins->count; i++) {
        free_bin(&bins->items[i]);
    }
    free(bins->items);
    *bins = (cb_bins){0};
}

void cb_tile_describe(const cb_scene *scene, int32_t tile_x, int32_t tile_z, cb_writer *text)
{
    const double size_m = scene->settings.tile_size_m;
    cb_writer_format(text, "tile (%d, %d), x %.10g to %.10g and z %.10g to %.10g", tile_x, tile_z,
                     tile_x * size_m, (tile_x + 1) * size_m, tile_z * size_m,
                     (tile_z + 1) * size_m);
}

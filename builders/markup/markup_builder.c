#include "builders/markup/markup_builder.h"

#include "base/status.h"
#include "builders/markup/finding.h"
#include "runtime/life/markup/index.h"

#include <string.h>

#define OWNER_M 0.004 // A mark that lies along a border belongs to the tile this far behind it.
#define SLIVER_M 0.002

typedef struct sorted_mark {
    uint64_t order; // Its kind, and then its place on a Z-order curve, which keeps groups compact.
    cb_packed_mark packed;
} sorted_mark;

static uint32_t count_layers(const cb_scene *scene)
{
    (void)scene;
    return 1;
}

static double reach_m(const cb_scene *scene, uint32_t layer)
{
    (void)layer;
    return cb_finding_reach_m(&scene->settings.markup);
}

static uint64_t surface(const cb_material *material)
{
    return material->water;
}

static bool is_unmarked(const cb_instance *instance)
{
    return instance->is_unmarked;
}

// The settings are all doubles, and are read back by the process that wrote them.
static void gather(const cb_scene *scene, uint32_t layer, cb_writer *settings)
{
    (void)layer;
    cb_writer_f64(settings, scene->settings.tile_size_m);
    cb_writer_put(settings, &scene->settings.markup, sizeof scene->settings.markup);
}

static bool cut_to_tile(const cb_markup_finding *finding, cb_mark *mark)
{
    const cb_vec3 a = mark->a, b = mark->b, back = cb_scale(mark->normal, -OWNER_M);
    const cb_vec3 step = cb_sub(b, a);

    // Only across the axis that it follows, so that both tiles cut any other at the border itself.
    const cb_vec3 shift = {fabs(mark->normal.z) < 1e-6 ? back.x : 0, 0,
                           fabs(mark->normal.x) < 1e-6 ? back.z : 0};
    double range[2] = {0, 1};
    if (!cb_finding_clip(finding, 0, cb_add(a, shift), cb_add(b, shift), range)) {
        return false;
    }
    mark->a = cb_lerp(a, b, range[0]);
    mark->b = cb_lerp(a, b, range[1]);
    return cb_length(step) == 0 || cb_distance(mark->a, mark->b) > SLIVER_M;
}

static uint64_t order_of(const cb_mark *mark, cb_box tile)
{
    const cb_vec3 at =
        cb_scale(cb_sub(cb_lerp(mark->a, mark->b, 0.5), tile.min), 256 / (tile.max.x - tile.min.x));
    const unsigned x = (unsigned)CB_CLAMP(at.x, 0, 255), z = (unsigned)CB_CLAMP(at.z, 0, 255);
    uint64_t order = mark->kind;
    for (int bit = 7; bit >= 0; bit--) {
        order = order << 2 | (z >> bit & 1) << 1 | (x >> bit & 1);
    }
    return order;
}

static int compare_marks(const void *first, const void *second)
{
    const sorted_mark *a = first, *b = second;
    int order = CB_COMPARE(a->order, b->order);
    for (int i = 0; order == 0 && i < 3; i++) {
        order = CB_COMPARE(a->packed.a[i], b->packed.a[i]);
        order = order ? order : CB_COMPARE(a->packed.along[i], b->packed.along[i]);
        order = order ? order : CB_COMPARE(a->packed.normal[i], b->packed.normal[i]);
    }
    order = order ? order : CB_COMPARE(a->packed.height, b->packed.height);
    return order ? order : CB_COMPARE(a->packed.drop, b->packed.drop);
}

// The summary is the bounds of each kind, as a reader will find them.
static bool write_marks(const sorted_mark *marks, size_t count, cb_vec3 corner, cb_output *output)
{
    cb_packed_mark *packed = cb_allocate_raw(NULL, count, sizeof *packed);
    cb_writer *content = packed ? cb_output_add(output, CB_CHUNK_MARKS, CB_MARKUP_VERSION) : NULL;
    uint32_t counts[CB_MARK_KINDS] = {0};
    size_t i = 0;
    for (unsigned kind = 0; content && kind < CB_MARK_KINDS; kind++) {
        cb_box bounds = cb_box_empty();
        for (; i < count && marks[i].order >> 16 == kind; i++, counts[kind]++) {
            packed[i] = marks[i].packed;
            const cb_mark mark = cb_mark_unpack(&packed[i], (cb_mark_kind)kind, corner);
            bounds = cb_box_union(bounds, cb_mark_bounds(&mark));
        }
        cb_writer_vec3(&output->summary, bounds.min);
        cb_writer_vec3(&output->summary, bounds.max);
        output->bounds = cb_box_union(output->bounds, bounds);
    }
    if (content) {
        cb_mark_tile_write(corner, packed, counts, content);
    }
    free(packed);
    return content && !content->failed && !output->summary.failed;
}

static bool write_tile(const cb_markup_finding *finding, cb_output *output)
{
    sorted_mark *marks = cb_allocate_raw(NULL, finding->marks.count, sizeof *marks);
    if (!marks) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < finding->marks.count; i++) {
        cb_mark mark = finding->marks.items[i];
        if (cut_to_tile(finding, &mark)) {
            marks[count++] = (sorted_mark){order_of(&mark, finding->tile),
                                           cb_mark_pack(&mark, finding->tile.min)};
        }
    }
    count = cb_sort_unique(marks, count, sizeof *marks, compare_marks);
    const bool ok = count == 0 || write_marks(marks, count, finding->tile.min, output);
    free(marks);
    return ok;
}

static cb_status bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    static void (*const steps[])(cb_markup_finding *) = {
        cb_find_tops, cb_find_ledges, cb_find_perches, cb_find_swings, cb_find_walls};
    cb_reader settings = cb_reader_of(unit->settings);
    const double size_m = cb_reader_f64(&settings);
    cb_markup_finding finding = {
        .tile = {{unit->tile_x * size_m, 0, unit->tile_z * size_m},
                 {(unit->tile_x + 1) * size_m, 0, (unit->tile_z + 1) * size_m}}};
    memcpy(&finding.settings, settings.data + settings.offset, sizeof finding.settings);
    const cb_vec3 margin = cb_scale((cb_vec3){1, 0, 1}, cb_finding_reach_m(&finding.settings));
    cb_markup_space_make(
        unit, (cb_box){cb_sub(finding.tile.min, margin), cb_add(finding.tile.max, margin)},
        &finding.space);
    for (size_t i = 0; i < CB_COUNT_OF(steps) && !finding.space.failed; i++) {
        steps[i](&finding);
    }
    const bool ok = !finding.space.failed && write_tile(&finding, output);
    cb_markup_space_free(&finding.space);
    free(finding.brinks.items);
    free(finding.tops.items);
    free(finding.marks.items);
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

// A tile's variants lie together, and share an entry.
static cb_status link_index(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                            cb_error *error)
{
    (void)warnings;
    cb_markup_entry *entries = cb_allocate(NULL, input->unit_count, sizeof *entries);
    size_t count = 0;
    for (size_t i = 0; entries && i < input->unit_count; i++) {
        const cb_unit_summary *unit = &input->units[i];
        if (unit->summary.size == 0) {
            continue;
        }
        const bool is_new = count == 0 || entries[count - 1].tile_x != unit->tile_x ||
                            entries[count - 1].tile_z != unit->tile_z;
        count += is_new;
        cb_markup_entry *entry = &entries[count - 1];
        entry->tile_x = unit->tile_x;
        entry->tile_z = unit->tile_z;
        cb_reader reader = cb_reader_of(unit->summary);
        for (int kind = 0; kind < CB_MARK_KINDS; kind++) {
            cb_box box;
            box.min = cb_reader_vec3(&reader);
            box.max = cb_reader_vec3(&reader);
            entry->bounds[kind] = is_new ? box : cb_box_union(entry->bounds[kind], box);
        }
    }
    cb_writer *content =
        entries ? cb_output_add(output, CB_CHUNK_MARKUP_INDEX, CB_MARKUP_VERSION) : NULL;
    if (content) {
        cb_markup_index_write(entries, count, content);
    }
    free(entries);
    return content && !content->failed ? CB_OK : CB_FAIL_MEMORY(error);
}

const cb_builder cb_markup_builder = {
    .name = "markup",
    .version = 1,
    .affects = CB_AFFECTS_COLLISION,
    .time_factor = 0.2,
    .layer_count = count_layers,
    .sets_apart = is_unmarked,
    .reach_m = reach_m,
    .surface = surface,
    .gather = gather,
    .bake = bake,
    .link = link_index,
};

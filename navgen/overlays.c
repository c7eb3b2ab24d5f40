#include "navgen/overlays.h"

#include "base/hash.h"
#include "base/status.h"
#include "navgen/shadow.h"

// In cells and cell heights. A body that only touches a box is not in it.
#define HAIR 1e-4

typedef struct painter {
    cb_overlays *overlays;
    cb_floors *floors;
    cb_cell_agent walker;
    int32_t first, end; // The tile's own cells, without the border.
    uint32_t *coat_of;  // For each floor.
} painter;

// A box in the voxelizer's coordinates, and the shadow that it last cast.
typedef struct stencil {
    cb_transform box;
    cb_box bounds;
    bool is_upright;
    double low, high;
    cb_shadow shadow;
} stencil;

static stencil stencil_of(const cb_nav_baker *baker, cb_transform box)
{
    const cb_vec3 scale = baker->scale;
    const cb_transform to_cells = {.x.x = scale.x, .y.y = scale.y, .z.z = scale.z};
    box.origin = cb_sub(box.origin, baker->corner);
    stencil made = {cb_transform_compose(&to_cells, &box), .low = INFINITY};
    made.bounds = cb_transform_box(&made.box, (cb_box){{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}});
    made.is_upright = box.x.y == 0 && box.z.y == 0 && box.y.x == 0 && box.y.z == 0;
    return made;
}

// A floor's height is rounded up, and on a slope is that of the cell's top. A box too low to be a
// storey is meant to lie on the ground, and gets the benefit of that doubt. A taller one does not,
// or it would take in the floor that it reaches up to.
static double feet_of(const painter *p, const stencil *s, uint32_t floor)
{
    const cb_span *span = &p->floors->columns->spans.items[floor];
    const double tall =
        s->is_upright ? fabs(s->box.y.y)
                      : fabs(cb_transform_determinant(&s->box) / cb_cross(s->box.z, s->box.x).y);
    return tall < p->walker.height ? span->high - 1.0 - (span->tag & UINT8_MAX) : span->high + HAIR;
}

static bool covers(const painter *p, stencil *s, uint32_t floor, int32_t x, int32_t z)
{
    double low = feet_of(p, s, floor);
    double high = (double)cb_floor_height(p->floors, floor) + p->walker.height - HAIR;
    if (low > s->bounds.max.y || high < s->bounds.min.y) {
        return false;
    }
    if (s->is_upright) {
        low = -INFINITY;
        high = INFINITY;
    }
    if (low != s->low || high != s->high) {
        s->low = low;
        s->high = high;
        cb_shadow_cast(&s->box, low, high, &s->shadow);
    }
    return cb_shadow_nears_cell(&s->shadow, x, z, p->walker.radius - HAIR);
}

static uint64_t key_over(uint64_t under, uint64_t region)
{
    uint8_t bytes[16];
    for (int i = 0; i < 8; i++) {
        bytes[i] = (uint8_t)(under >> 8 * i);
        bytes[8 + i] = (uint8_t)(region >> 8 * i);
    }
    return cb_hash64(bytes, sizeof bytes);
}

// Regions come in order, so a set of them has one key in every tile.
static bool paint_floor(painter *p, uint32_t floor, uint64_t region)
{
    cb_overlays *overlays = p->overlays;
    const uint32_t index = p->coat_of[floor];
    const cb_coat was = overlays->coats.items[index];
    if (was.under && was.region == region) {
        return true;
    }
    if (!was.over || overlays->coats.items[was.over].region != region) {
        if (!CB_PUSH(overlays->coats,
                     (cb_coat){key_over(was.key, region), region, .under = index})) {
            return false;
        }
        overlays->coats.items[index].over = (uint32_t)overlays->coats.count - 1;
    }
    p->coat_of[floor] = overlays->coats.items[index].over;
    return true;
}

static int32_t cell_within(const painter *p, double at)
{
    return (int32_t)CB_CLAMP(floor(at), p->first, p->end);
}

static const uint32_t *row_of(const painter *p, int32_t z)
{
    return p->floors->columns->starts + (size_t)z * (size_t)p->floors->columns->width;
}

static bool paint_box(painter *p, stencil *s, uint64_t region)
{
    const double reach = p->walker.radius + 1;
    const int32_t west = cell_within(p, s->bounds.min.x - reach);
    const int32_t east = cell_within(p, s->bounds.max.x + reach);
    const int32_t south = cell_within(p, s->bounds.max.z + reach);
    for (int32_t z = cell_within(p, s->bounds.min.z - reach); z < south; z++) {
        const uint32_t *starts = row_of(p, z);
        for (int32_t x = west; x < east; x++) {
            for (uint32_t floor = starts[x]; floor < starts[x + 1]; floor++) {
                if (p->coat_of[floor] && covers(p, s, floor, x, z) &&
                    !paint_floor(p, floor, region)) {
                    return false;
                }
            }
        }
    }
    return true;
}

// A plain area that still shows keeps its number, and the overlays share out the rest. The scene's
// other areas take none, so they cannot make this tile run out.
static bool number_coats(const painter *p, uint64_t *area_names)
{
    cb_coat *coats = p->overlays->coats.items;
    for (int32_t z = p->first; z < p->end; z++) {
        for (uint32_t floor = row_of(p, z)[p->first]; floor < row_of(p, z)[p->end]; floor++) {
            const uint32_t index = p->coat_of[floor];
            coats[index].number = index < CB_AREA_BLOCKED ? (uint8_t)index : CB_AREA_BLOCKED;
        }
    }
    uint8_t next = CB_AREA_GROUND;
    for (size_t i = CB_AREA_BLOCKED; i < p->overlays->coats.count; i++) {
        if (!coats[i].number) {
            continue;
        }
        while (next < CB_AREA_BLOCKED && coats[next].number) {
            next++;
        }
        if (next == CB_AREA_BLOCKED) {
            return false;
        }
        area_names[next] = coats[i].key;
        coats[i].number = next++;
    }
    return true;
}

static int by_region(const void *a, const void *b)
{
    return CB_COMPARE(((const cb_region_box *)a)->region, ((const cb_region_box *)b)->region);
}

static bool paint_boxes(painter *p, const cb_nav_baker *baker)
{
    cb_overlays *overlays = p->overlays;
    cb_sort(overlays->boxes.items, overlays->boxes.count, sizeof(cb_region_box), by_region);
    for (size_t i = 0; i < overlays->boxes.count; i++) {
        stencil s = stencil_of(baker, overlays->boxes.items[i].transform);
        if (!paint_box(p, &s, overlays->boxes.items[i].region)) {
            return false;
        }
    }
    return true;
}

static cb_status paint(painter *p, const cb_nav_baker *baker, uint64_t *area_names)
{
    cb_overlays *overlays = p->overlays;
    uint8_t *areas = p->floors->areas;
    for (size_t i = 0; i < CB_AREA_BLOCKED; i++) {
        if (!CB_PUSH(overlays->coats, (cb_coat){.key = area_names[i]})) {
            return CB_ERR_MEMORY;
        }
    }
    for (uint32_t floor = 0; floor < p->floors->nowhere; floor++) {
        p->coat_of[floor] = areas[floor];
    }
    if (!paint_boxes(p, baker)) {
        return CB_ERR_MEMORY;
    }
    if (!number_coats(p, area_names)) {
        return CB_ERR_INPUT;
    }
    for (uint32_t floor = 0; floor < p->floors->nowhere; floor++) {
        if (p->coat_of[floor] >= CB_AREA_BLOCKED) {
            areas[floor] = overlays->coats.items[p->coat_of[floor]].number;
        }
    }
    return CB_OK;
}

cb_status cb_overlays_mark(cb_overlays *overlays, const cb_nav_baker *baker, cb_floors *floors,
                           uint64_t area_names[CB_AREA_BLOCKED], cb_error *error)
{
    const int32_t border = (floors->columns->width - baker->grid.tile_cells) / 2;
    painter p = {overlays,
                 floors,
                 baker->grid.walker,
                 border,
                 border + baker->grid.tile_cells,
                 cb_allocate(NULL, floors->nowhere, sizeof(uint32_t))};
    const cb_status status = p.coat_of ? paint(&p, baker, area_names) : CB_ERR_MEMORY;
    free(p.coat_of);
    if (status == CB_ERR_INPUT) {
        return CB_FAIL(
            error, status,
            "the regions here cut the ground into more than %d kinds, each one area "
            "within one set of regions; give some the same name, or use a smaller tile_size",
            CB_MOST_TILE_AREAS);
    }
    return status == CB_OK ? CB_OK : CB_FAIL_MEMORY(error);
}

uint32_t *cb_overlays_survey(cb_overlays *overlays, const cb_nav_baker *baker, cb_floors *floors)
{
    painter p = {overlays,
                 floors,
                 baker->grid.walker,
                 0,
                 floors->columns->width,
                 cb_allocate(NULL, floors->nowhere, sizeof(uint32_t))};
    bool ok = p.coat_of != NULL;
    for (size_t i = 0; i <= CB_AREA_GROUND && ok; i++) {
        ok = CB_PUSH(overlays->coats, (cb_coat){0});
    }
    for (uint32_t floor = 0; floor < floors->nowhere && ok; floor++) {
        p.coat_of[floor] = floors->areas[floor] ? CB_AREA_GROUND : CB_AREA_NONE;
    }
    ok = ok && paint_boxes(&p, baker);
    overlays->coats.count = 0;
    if (!ok) {
        free(p.coat_of);
        return NULL;
    }
    return p.coat_of;
}

void cb_overlays_free(cb_overlays *overlays)
{
    free(overlays->boxes.items);
    free(overlays->coats.items);
    *overlays = (cb_overlays){0};
}

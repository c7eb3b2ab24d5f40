#include "builders/impostors/atlas_layout.h"

#include <stb_rect_pack.h>

// Patches are whole cells, so no texel of any mip, and no block of the first three, mixes two.
enum { MAX_CELLS = CB_SHEET_MAX_SIDE / CB_SHEET_CELL };

#define UNDERSIDE_SHARE 0.25 // Of the texels per metre. Few ever see it.
#define SHRINK 0.8

typedef struct packing {
    cb_subjects *subjects;
    CB_ARRAY(stbrp_rect) rects; // In cells. An id is a subject's number times six, plus a side.
    double area;
    int widest, tallest;
} packing;

static int cells_for(double length_m, float texels_per_m)
{
    const double texels = ceil(length_m * texels_per_m) + 2 * CB_ATLAS_PADDING;
    return (int)CB_MIN(ceil(texels / CB_SHEET_CELL), MAX_CELLS + 1);
}

static int compare_rects(const void *left, const void *right)
{
    const stbrp_rect *a = left, *b = right;
    return a->h != b->h   ? CB_COMPARE(b->h, a->h)
           : a->w != b->w ? CB_COMPARE(b->w, a->w)
                          : CB_COMPARE(a->id, b->id);
}

static void measure(packing *self, double scale)
{
    self->area = self->widest = self->tallest = 0;
    for (size_t i = 0; i < self->rects.count; i++) {
        stbrp_rect *rect = &self->rects.items[i];
        cb_subject *subject = &self->subjects->items[rect->id / CB_IMPOSTOR_SIDES];
        cb_impostor *info = &subject->record.info;
        const int side = rect->id % CB_IMPOSTOR_SIDES;
        const double share = subject->plain[side / 2] != CB_NO_MATERIAL ? 0
                             : side == 3                                ? UNDERSIDE_SHARE
                                                                        : 1;
        const float density = (float)(subject->texels_per_m * share * scale);
        info->sides[side].texels_per_m = density;
        rect->w = cells_for(info->size_m[cb_side_across(side)], density);
        rect->h = cells_for(info->size_m[cb_side_down(side)], density);
        self->area += (double)rect->w * rect->h;
        self->widest = CB_MAX(self->widest, rect->w);
        self->tallest = CB_MAX(self->tallest, rect->h);
    }
    cb_sort(self->rects.items, self->rects.count, sizeof(stbrp_rect), compare_rects);
}

// One at a time, since the library's own sort leaves the order of ties to the C library.
static bool pack(packing *self, int width)
{
    stbrp_context context;
    stbrp_node nodes[MAX_CELLS];
    stbrp_init_target(&context, width, MAX_CELLS, nodes, MAX_CELLS);
    bool fits = true;
    for (size_t i = 0; fits && i < self->rects.count; i++) {
        fits = stbrp_pack_rects(&context, &self->rects.items[i], 1);
    }
    return fits;
}

// An atlas is cropped to what it holds, so it is no lower than its tallest patch anyway.
static bool fit(packing *self)
{
    if (self->widest > MAX_CELLS || self->tallest > MAX_CELLS ||
        self->area > MAX_CELLS * MAX_CELLS) {
        return false;
    }
    const int width = (int)ceil(self->area / CB_MAX(sqrt(self->area), self->tallest));
    return pack(self, CB_MAX(width, self->widest)) || pack(self, MAX_CELLS);
}

static void hand_out(const packing *self, cb_atlas_sheet *sheet)
{
    for (size_t i = 0; i < self->rects.count; i++) {
        const stbrp_rect *rect = &self->rects.items[i];
        cb_subject *subject = &self->subjects->items[rect->id / CB_IMPOSTOR_SIDES];
        const cb_atlas_patch patch = {
            (uint32_t)rect->x * CB_SHEET_CELL, (uint32_t)rect->y * CB_SHEET_CELL,
            (uint32_t)rect->w * CB_SHEET_CELL, (uint32_t)rect->h * CB_SHEET_CELL};
        subject->patches[rect->id % CB_IMPOSTOR_SIDES] = patch;
        sheet->width = CB_MAX(sheet->width, patch.left + patch.width);
        sheet->height = CB_MAX(sheet->height, patch.top + patch.height);
        // A side without a patch takes a colour from one that has.
        for (int side = 0; side < CB_IMPOSTOR_SIDES; side++) {
            const bool is_own = side == rect->id % CB_IMPOSTOR_SIDES;
            cb_impostor_side *place = &subject->record.info.sides[side];
            if (is_own || !subject->faced[side]) {
                place->left =
                    (uint16_t)(patch.left + (is_own ? CB_ATLAS_PADDING : patch.width / 2));
                place->top = (uint16_t)(patch.top + (is_own ? CB_ATLAS_PADDING : patch.height / 2));
            }
        }
    }
}

cb_status cb_atlas_lay_out(cb_subjects *subjects, cb_atlas_sheet *sheet, cb_error *error)
{
    packing self = {.subjects = subjects};
    cb_status status = CB_OK;
    for (size_t i = 0; status == CB_OK && i < subjects->count * CB_IMPOSTOR_SIDES; i++) {
        if (!subjects->items[i / CB_IMPOSTOR_SIDES].faced[i % CB_IMPOSTOR_SIDES]) {
            continue;
        }
        if (self.rects.count == (size_t)MAX_CELLS * MAX_CELLS) {
            status = CB_FAIL(error, CB_ERR_INPUT,
                             "its %zu impostors have more than the limit of %d sides; give the "
                             "small ones \"lod\": \"hibernate\", or lower settings.tile_size",
                             subjects->count, MAX_CELLS * MAX_CELLS);
        } else if (!CB_PUSH(self.rects, (stbrp_rect){.id = (int)i})) {
            status = CB_FAIL_MEMORY(error);
        }
    }
    // In the end each patch is one cell, and then they fit.
    for (double scale = 1; status == CB_OK;
         scale *= SHRINK) { // NOLINT(*FloatLoopCounter,cert-flp30-c)
        measure(&self, scale);
        if (fit(&self)) {
            hand_out(&self, sheet);
            break;
        }
    }
    free(self.rects.items);
    return status;
}

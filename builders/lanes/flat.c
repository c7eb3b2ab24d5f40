#include "builders/lanes/flat.h"

#include "base/memory.h"

typedef struct entry {
    double low, high;
    cb_box box;
    uint32_t index;
} entry;

static int by_low(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    return a->low != b->low ? CB_COMPARE(a->low, b->low) : CB_COMPARE(a->index, b->index);
}

// It sweeps along the longer side of them all.
bool cb_box_pairs_visit(const cb_box *boxes, size_t count, cb_box_pair_visitor *visit, void *user)
{
    entry *entries = cb_allocate(NULL, count, sizeof *entries);
    if (!entries) {
        return false;
    }
    cb_box all = cb_box_empty();
    for (size_t i = 0; i < count; i++) {
        all = cb_box_union(all, boxes[i]);
    }
    const bool along_x = all.max.x - all.min.x > all.max.z - all.min.z;
    for (uint32_t i = 0; i < count; i++) {
        const cb_box box = boxes[i];
        entries[i] =
            (entry){along_x ? box.min.x : box.min.z, along_x ? box.max.x : box.max.z, box, i};
    }
    cb_sort(entries, count, sizeof *entries, by_low);
    bool ok = true;
    for (const entry *a = entries; ok && a < entries + count; a++) {
        for (const entry *b = a + 1; ok && b < entries + count && b->low <= a->high; b++) {
            ok = !cb_boxes_meet(a->box, b->box) ||
                 visit(user, CB_MIN(a->index, b->index), CB_MAX(a->index, b->index));
        }
    }
    free(entries);
    return ok;
}

#include "builders/spawns/thin.h"

#include "builders/spawns/scatter.h"

enum { ROUNDS = 2 };

typedef enum fate { UNDECIDED, CHOSEN, OUT } fate;

typedef struct field {
    const cb_site_finding *candidates;
    uint8_t *fates;
    size_t count;
    double spacing_m;
} field;

static int compare_cells(const void *left, const void *right)
{
    const cb_site_finding *a = left, *b = right;
    if (a->cell_z != b->cell_z) {
        return CB_COMPARE(a->cell_z, b->cell_z);
    }
    if (a->cell_x != b->cell_x) {
        return CB_COMPARE(a->cell_x, b->cell_x);
    }
    return a->rank != b->rank ? CB_COMPARE(a->rank, b->rank) : CB_COMPARE(a->layout, b->layout);
}

static size_t first_from(const field *self, int32_t cell_x, int32_t cell_z)
{
    const cb_site_finding least = {.cell_x = cell_x, .cell_z = cell_z};
    size_t first = 0;
    for (size_t last = self->count; first < last;) {
        const size_t middle = first + (last - first) / 2;
        if (compare_cells(&self->candidates[middle], &least) < 0) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    return first;
}

// Whether one that is not out, or with `only_chosen` one that is chosen, outranks it and is too
// near.
static bool is_beaten(const field *self, size_t index, bool only_chosen)
{
    const cb_site_finding *own = &self->candidates[index];
    const int32_t span = CB_CELLS_TO_SPACING;
    for (int32_t z = own->cell_z - span; z <= own->cell_z + span; z++) {
        const size_t end = first_from(self, own->cell_x + span + 1, z);
        for (size_t i = first_from(self, own->cell_x - span, z); i < end; i++) {
            const cb_site_finding *other = &self->candidates[i];
            const cb_vec3 gap = {other->at.x - own->at.x, 0, other->at.z - own->at.z};
            if ((only_chosen ? self->fates[i] == CHOSEN : self->fates[i] != OUT) &&
                (other->rank != own->rank ? other->rank < own->rank : i < index) &&
                cb_length(gap) < self->spacing_m) {
                return true;
            }
        }
    }
    return false;
}

bool cb_candidates_thin(cb_site_finding *candidates, size_t *count, double spacing_m)
{
    cb_sort(candidates, *count, sizeof *candidates, compare_cells);
    const field self = {candidates, cb_allocate(NULL, *count, 1), *count, spacing_m};
    if (!self.fates) {
        return false;
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < self.count; i++) {
            self.fates[i] =
                self.fates[i] == UNDECIDED && is_beaten(&self, i, true) ? OUT : self.fates[i];
        }
        for (size_t i = 0; i < self.count; i++) {
            self.fates[i] =
                self.fates[i] == UNDECIDED && !is_beaten(&self, i, false) ? CHOSEN : self.fates[i];
        }
    }
    *count = 0;
    for (size_t i = 0; i < self.count; i++) {
        if (self.fates[i] == CHOSEN) {
            candidates[(*count)++] = candidates[i];
        }
    }
    free(self.fates);
    return true;
}

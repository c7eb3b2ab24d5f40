#include "navgen/relief.h"

// A simplified outline strays less than this many cells from the region's own.
enum { MARGIN = 2 };

// Steps through a region's runs. Start with *strip at the region, and no run.
static const cb_run *next_run(const cb_regions *regions, uint32_t region, uint32_t *strip,
                              const cb_run *run)
{
    const cb_strips *s = regions->strips;
    if (run && run->next != CB_NO_RUN) {
        return &s->runs.items[run->next];
    }
    if (run && (*strip = regions->next[*strip]) == region) {
        return NULL;
    }
    return &s->runs.items[s->strips.items[*strip].first_run];
}

void cb_relief_measure(cb_relief *relief, const cb_regions *regions, uint32_t region)
{
    int32_t east = 0, south = 0;
    relief->x = relief->z = relief->min_y = INT32_MAX;
    relief->max_y = INT32_MIN;
    uint32_t strip = region;
    for (const cb_run *run = NULL; (run = next_run(regions, region, &strip, run));) {
        relief->x = CB_MIN(relief->x, run->x);
        relief->z = CB_MIN(relief->z, run->z);
        relief->min_y = CB_MIN(relief->min_y, run->min_y);
        relief->max_y = CB_MAX(relief->max_y, run->max_y);
        east = CB_MAX(east, run->x + run->length);
        south = CB_MAX(south, run->z + 1);
    }
    relief->width = east - relief->x;
    relief->depth = south - relief->z;
}

static void fill(int32_t *heights, int32_t count, int32_t height)
{
    for (int32_t i = 0; i < count; i++) {
        heights[i] = height;
    }
}

bool cb_relief_paint(cb_relief *relief, const cb_regions *regions, uint32_t region)
{
    if (!CB_RESERVE(relief->heights, (size_t)relief->width * (size_t)relief->depth)) {
        return false;
    }
    fill(relief->heights.items, relief->width * relief->depth, CB_NO_HEIGHT);
    const cb_floors *floors = regions->strips->floors;
    uint32_t strip = region;
    for (const cb_run *run = NULL; (run = next_run(regions, region, &strip, run));) {
        int32_t *row =
            relief->heights.items + (run->z - relief->z) * relief->width + (run->x - relief->x);
        if (run->min_y == run->max_y) {
            fill(row, run->length, run->min_y);
            continue;
        }
        uint32_t floor = run->first_floor;
        for (int32_t i = 0; i < run->length; i++) {
            row[i] = cb_floor_height(floors, floor);
            floor = floors->links[floor].to[CB_EAST];
        }
    }
    return true;
}

int32_t cb_relief_near(const cb_relief *relief, double x, double z)
{
    const int32_t cell_x = (int32_t)x, cell_z = (int32_t)z;
    int32_t height = cb_relief_at(relief, cell_x, cell_z);
    double nearest = INFINITY;
    for (int32_t reach = 1; reach <= MARGIN && height == CB_NO_HEIGHT; reach++) {
        for (int32_t k = cell_z - reach; k <= cell_z + reach; k++) {
            for (int32_t i = cell_x - reach; i <= cell_x + reach; i++) {
                const double squared =
                    (i + 0.5 - x) * (i + 0.5 - x) + (k + 0.5 - z) * (k + 0.5 - z);
                if (squared < nearest && cb_relief_at(relief, i, k) != CB_NO_HEIGHT) {
                    nearest = squared;
                    height = cb_relief_at(relief, i, k);
                }
            }
        }
    }
    return height;
}

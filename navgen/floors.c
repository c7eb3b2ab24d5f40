#include "navgen/floors.h"

#define OPEN_SKY (INT32_MAX / 2)

// The space above one span, and what has been learnt of its four sides.
typedef struct gap {
    int32_t floor, ceiling, rise;
    int32_t lowest_step, highest_step, steepest_rise;
    bool is_ledge;
} gap;

static uint8_t tag_area(uint16_t tag)
{
    return (uint8_t)(tag >> 8);
}

static uint8_t walkable_area(uint16_t tag)
{
    return tag_area(tag) < CB_AREA_BLOCKED ? tag_area(tag) : CB_AREA_NONE;
}

// An obstacle that hangs within a step of a floor is walked over, like the edge of a stair.
static uint8_t area_of(const cb_span *spans, uint32_t span, uint32_t first, int32_t climb)
{
    if (spans[span].tag == CB_TAG_NONE && span > first &&
        spans[span].high - spans[span - 1].high <= climb) {
        return walkable_area(spans[span - 1].tag);
    }
    return walkable_area(spans[span].tag);
}

// Looks from a gap into one neighbouring column, and returns the floor that the agent steps to.
static inline uint32_t look_aside(const cb_floors *floors, size_t column, cb_walker walker, gap *g)
{
    const cb_span *spans = floors->columns->spans.items;
    const uint32_t first = floors->columns->starts[column];
    const uint32_t end = floors->columns->starts[column + 1];
    const int32_t underside = first < end ? spans[first].low : OPEN_SKY;
    g->is_ledge |= CB_MIN(g->ceiling, underside) - g->floor >= walker.height;

    uint32_t link = floors->nowhere;
    for (uint32_t i = first; i < end && spans[i].high < g->ceiling; i++) {
        const int32_t floor = spans[i].high, ceiling = i + 1 < end ? spans[i + 1].low : OPEN_SKY;
        if (CB_MIN(g->ceiling, ceiling) - CB_MAX(g->floor, floor) < walker.height) {
            continue;
        }
        // On a slope that the agent may walk, the rise from cell to cell is no step.
        const int32_t rise = CB_MAX(g->rise, cb_tag_rise(spans[i].tag));
        const int32_t step = floor - g->floor, reach = CB_MAX(walker.climb, rise);
        g->is_ledge |= step < -reach;
        if (step >= -reach && step <= reach) {
            g->lowest_step = CB_MIN(g->lowest_step, step);
            g->highest_step = CB_MAX(g->highest_step, step);
            g->steepest_rise = CB_MAX(g->steepest_rise, rise);
            link = link == floors->nowhere ? i : link;
        }
    }
    return link;
}

static void find_in_column(cb_floors *floors, size_t column, cb_walker walker)
{
    const cb_span *spans = floors->columns->spans.items;
    const size_t width = (size_t)floors->columns->width;
    const uint32_t first = floors->columns->starts[column];
    const uint32_t end = floors->columns->starts[column + 1];
    for (uint32_t i = first; i < end; i++) {
        const uint8_t area = area_of(spans, i, first, walker.climb);
        gap g = {spans[i].high, i + 1 < end ? spans[i + 1].low : OPEN_SKY,
                 .rise = cb_tag_rise(spans[i].tag)};
        if (area == CB_AREA_NONE || g.ceiling - g.floor < walker.height) {
            continue;
        }
        uint32_t *to = floors->links[i].to;
        to[CB_WEST] = look_aside(floors, column - 1, walker, &g);
        to[CB_SOUTH] = look_aside(floors, column + width, walker, &g);
        to[CB_EAST] = look_aside(floors, column + 1, walker, &g);
        to[CB_NORTH] = look_aside(floors, column - width, walker, &g);
        const bool too_steep =
            g.highest_step - g.lowest_step > CB_MAX(walker.climb, 2 * g.steepest_rise);
        floors->areas[i] = g.is_ledge || too_steep ? CB_AREA_NONE : area;
    }
}

// Whether the column is one span, level with the four beside it, which are one span each. Most of
// a city is.
static bool is_plain(const cb_columns *columns, size_t column, cb_links *links)
{
    const uint32_t *here = columns->starts + column;
    const uint32_t *north = here - columns->width, *south = here + columns->width;
    if (here[0] - here[-1] != 1 || here[1] - here[0] != 1 || here[2] - here[1] != 1 ||
        north[1] - north[0] != 1 || south[1] - south[0] != 1) {
        return false;
    }
    const cb_span *spans = columns->spans.items;
    const int32_t y = spans[here[0]].high;
    *links = (cb_links){{here[-1], south[0], here[1], north[0]}};
    return spans[here[-1]].high == y && spans[here[1]].high == y && spans[north[0]].high == y &&
           spans[south[0]].high == y;
}

// A floor with two others in reach in one column links to the lower, so the upper one must let go.
static void drop_one_way_links(cb_floors *floors)
{
    for (uint32_t i = 0; i < floors->nowhere; i++) {
        for (int direction = 0; direction < 4 && floors->areas[i]; direction++) {
            uint32_t *link = &floors->links[i].to[direction];
            if (floors->areas[*link] && floors->links[*link].to[direction ^ 2] != i) {
                *link = floors->nowhere;
            }
        }
    }
}

bool cb_floors_find(const cb_columns *columns, cb_walker walker, cb_floors *floors)
{
    const size_t count = columns->spans.count, width = (size_t)columns->width;
    *floors = (cb_floors){columns, (uint32_t)count, cb_allocate(NULL, count + 1, 1),
                          malloc((count + 1) * sizeof(cb_links))};
    if (!floors->areas || !floors->links) {
        return false;
    }
    // The outermost columns have unknown neighbours, and stay unwalkable.
    uint32_t most_floors = 1;
    for (size_t z = 1; z + 1 < (size_t)columns->depth; z++) {
        for (size_t column = z * width + 1; column + 1 < (z + 1) * width; column++) {
            const uint32_t first = columns->starts[column];
            if (is_plain(columns, column, &floors->links[first])) {
                floors->areas[first] = walkable_area(columns->spans.items[first].tag);
            } else {
                find_in_column(floors, column, walker);
                most_floors = CB_MAX(most_floors, columns->starts[column + 1] - first);
            }
        }
    }
    if (most_floors > 1) {
        drop_one_way_links(floors);
    }
    return true;
}

void cb_floors_free(cb_floors *floors)
{
    free(floors->areas);
    free(floors->links);
    *floors = (cb_floors){0};
}

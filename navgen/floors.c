#include "navgen/floors.h"

#include "base/bits.h"

#define OPEN_SKY (INT32_MAX / 2)

// The space above one span, and what has been learnt of its four sides.
typedef struct gap {
    int32_t floor, ceiling, rise;
    int32_t lowest_step, highest_step, steepest_rise;
    bool is_ledge;
    bool has_choice; // Two floors of one column are in reach.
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
static inline uint32_t look_aside(const cb_floors *floors, size_t column, cb_cell_agent walker,
                                  gap *g)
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
            g->has_choice |= link != floors->nowhere;
            link = link == floors->nowhere ? i : link;
        }
    }
    return link;
}

// Returns whether any of its floors had a choice of links.
static bool find_in_column(cb_floors *floors, size_t column, cb_cell_agent walker)
{
    const cb_span *spans = floors->columns->spans.items;
    const size_t width = (size_t)floors->columns->width;
    const uint32_t first = floors->columns->starts[column];
    const uint32_t end = floors->columns->starts[column + 1];
    bool has_choice = false;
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
        has_choice |= g.has_choice;
    }
    return has_choice;
}

static uint32_t span_count(const cb_columns *columns, size_t column)
{
    return columns->starts[column + 1] - columns->starts[column];
}

// Copies a column's floors to those after it and before `end`, which have the same surroundings.
static void repeat_column(cb_floors *floors, size_t column, size_t end)
{
    const cb_columns *columns = floors->columns;
    const size_t width = (size_t)columns->width;
    const uint32_t count = span_count(columns, column), last = columns->starts[end];
    const cb_floor_links counts = {
        {count, span_count(columns, column + width), count, span_count(columns, column - width)}};
    uint8_t *restrict areas = floors->areas;
    cb_floor_links *restrict links = floors->links;
    for (uint32_t i = columns->starts[column]; i < columns->starts[column + 1]; i++) {
        const uint8_t area = areas[i];
        if (area == CB_AREA_NONE) {
            continue;
        }
        cb_floor_links link = links[i], steps;
        for (int k = 0; k < 4; k++) {
            steps.to[k] = link.to[k] == floors->nowhere ? 0 : counts.to[k];
        }
        for (size_t at = i + count; at < last; at += count) {
            for (int k = 0; k < 4; k++) {
                link.to[k] += steps.to[k];
            }
            links[at] = link;
            areas[at] = area;
        }
    }
}

// The columns, of a word of a row, that differ from the one before or have a neighbour that does.
static uint64_t new_surroundings(const uint64_t *changes, size_t word, size_t words)
{
    const uint64_t *here = changes + word;
    return *here | *(here - words) | here[words] | *here << 1 | *here >> 1 |
           (word > 0 ? here[-1] >> 63 : 0) | (word + 1 < words ? here[1] << 63 : 0);
}

// The outermost columns have unknown neighbours, and stay unwalkable. Returns as find_in_column.
static bool find_in_row(cb_floors *floors, size_t z, cb_cell_agent walker)
{
    const size_t width = (size_t)floors->columns->width;
    const size_t words = cb_change_words(floors->columns->width);
    const uint64_t *changes = floors->columns->changes + z * words;
    bool has_choice = false;
    size_t x = 1;
    for (size_t word = 0; word < words; word++) {
        for (uint64_t bits = new_surroundings(changes, word, words); bits; bits &= bits - 1) {
            const size_t next = 64 * word + (size_t)cb_lowest_bit(bits);
            if (next <= x || next >= width) {
                continue;
            }
            has_choice |= find_in_column(floors, z * width + x, walker);
            if (next > x + 1) {
                repeat_column(floors, z * width + x, z * width + next);
            }
            x = next;
        }
    }
    return has_choice;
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

bool cb_floors_find(const cb_columns *columns, cb_cell_agent walker, cb_floors *floors)
{
    const size_t count = columns->spans.count;
    *floors = (cb_floors){columns, (uint32_t)count, cb_allocate(NULL, count + 1, 1),
                          malloc((count + 1) * sizeof(cb_floor_links))};
    if (!floors->areas || !floors->links) {
        return false;
    }
    bool has_choice = false;
    for (size_t z = 1; z + 1 < (size_t)columns->depth; z++) {
        has_choice |= find_in_row(floors, z, walker);
    }
    if (has_choice) {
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

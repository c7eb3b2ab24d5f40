#include "navgen/strips.h"

#include <string.h>

// Strips stop at the lines of a grid of blocks, at most this many cells wide. That bounds a
// polygon, whose height detail has a limited number of points.
enum { BLOCK_CELLS = 128 };

typedef struct sweep {
    cb_strips *out;
    int32_t block;
    CB_ARRAY(uint32_t) contact_counts; // For each run: how many in the next row could continue it.
} sweep;

static uint8_t run_area(const cb_strips *s, uint32_t run)
{
    return s->floors->areas[s->runs.items[run].first_floor];
}

static bool add_contact(cb_strips *s, uint32_t earlier, uint32_t later, int32_t length)
{
    return earlier == CB_NO_RUN || CB_PUSH(s->contacts, (cb_run_contact){earlier, later, length});
}

// Follows a run east from its first floor, and notes each run that it meets in the row before.
static bool follow_run(sweep *w, uint32_t floor, int32_t x, int32_t z)
{
    cb_strips *s = w->out;
    const uint8_t *areas = s->floors->areas, area = areas[floor];
    const cb_floor_links *links = s->floors->links;
    const cb_span *spans = s->floors->columns->spans.items;
    const uint32_t run = (uint32_t)s->runs.count;
    const int32_t room = CB_MIN(w->block - x % w->block, s->side - x);
    cb_run found = {x, z, 0, INT32_MAX, INT32_MIN, floor, .next = CB_NO_RUN};
    bool ok = add_contact(s, s->run_of[links[floor].to[CB_WEST]], run, 0);
    while (ok && found.length < room && areas[floor] == area) {
        const uint32_t north = s->run_of[links[floor].to[CB_NORTH]];
        const int32_t start = found.length;
        do {
            s->run_of[floor] = run;
            found.min_y = CB_MIN(found.min_y, spans[floor].high);
            found.max_y = CB_MAX(found.max_y, spans[floor].high);
            floor = links[floor].to[CB_EAST];
        } while (++found.length < room && areas[floor] == area &&
                 s->run_of[links[floor].to[CB_NORTH]] == north);
        const bool alike = north != CB_NO_RUN && z % w->block != 0 && run_area(s, north) == area;
        ok = add_contact(s, north, run, alike ? found.length - start : 0);
        if (alike) {
            // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): every run has its count.
            w->contact_counts.items[north]++;
        }
    }
    return ok && CB_PUSH(s->runs, found) && CB_PUSH(w->contact_counts, 0);
}

static bool find_runs(sweep *w, int32_t z)
{
    const cb_strips *s = w->out;
    const cb_columns *columns = s->floors->columns;
    const uint32_t *starts =
        columns->starts + (size_t)(z + s->border) * (size_t)columns->width + s->border;
    int32_t x = 0;
    for (uint32_t floor = starts[0], end = starts[s->side]; floor < end; floor++) {
        if (s->floors->areas[floor] && s->run_of[floor] == CB_NO_RUN) {
            while (starts[x + 1] <= floor) {
                x++;
            }
            if (!follow_run(w, floor, x, z)) {
                return false;
            }
        }
    }
    return true;
}

// The run that this one continues, if each is the other's only match. Its contacts are those from
// *next on, and *next moves past them.
static uint32_t continued_run(const sweep *w, uint32_t run, size_t *next)
{
    const cb_strips *s = w->out;
    uint32_t match = CB_NO_RUN, matches = 0;
    for (; *next < s->contacts.count && s->contacts.items[*next].later == run; ++*next) {
        if (s->contacts.items[*next].length > 0) {
            match = s->contacts.items[*next].earlier;
            matches++;
        }
    }
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): every run has its count.
    return matches == 1 && w->contact_counts.items[match] == 1 ? match : CB_NO_RUN;
}

static bool stack_runs(sweep *w)
{
    cb_strips *s = w->out;
    size_t next_contact = 0;
    for (uint32_t run = 0; run < s->runs.count; run++) {
        const uint32_t earlier = continued_run(w, run, &next_contact);
        if (earlier != CB_NO_RUN) {
            const uint32_t strip = s->runs.items[earlier].strip;
            s->runs.items[run].strip = strip;
            s->runs.items[earlier].next = run;
            continue;
        }
        s->runs.items[run].strip = (uint32_t)s->strips.count;
        if (!CB_PUSH(s->strips, (cb_strip){run, run_area(s, run)})) {
            return false;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < s->contacts.count; i++) {
        const cb_run_contact contact = s->contacts.items[i];
        if (s->runs.items[contact.earlier].strip != s->runs.items[contact.later].strip) {
            s->contacts.items[kept++] = contact;
        }
    }
    s->contacts.count = kept;
    return true;
}

bool cb_strips_find(const cb_floors *floors, int32_t border, cb_strips *strips)
{
    const size_t bytes = ((size_t)floors->nowhere + 1) * sizeof(uint32_t);
    const int32_t side = floors->columns->width - 2 * border;
    *strips = (cb_strips){floors, border, side, .run_of = malloc(bytes)};
    if (!strips->run_of) {
        return false;
    }
    memset(strips->run_of, 0xFF, bytes);
    const int32_t blocks = (side + BLOCK_CELLS - 1) / BLOCK_CELLS;
    sweep w = {strips, .block = (side + blocks - 1) / blocks};
    bool ok = true;
    for (int32_t z = 0; z < side && ok; z++) {
        ok = find_runs(&w, z);
    }
    ok = ok && stack_runs(&w);
    free(w.contact_counts.items);
    return ok;
}

void cb_strips_free(cb_strips *strips)
{
    free(strips->run_of);
    free(strips->runs.items);
    free(strips->strips.items);
    free(strips->contacts.items);
    *strips = (cb_strips){0};
}

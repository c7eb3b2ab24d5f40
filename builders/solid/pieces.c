// Groups a mesh's patches into pieces.
//
// Real meshes do not say where one building ends. Prisms share walls, and shells are welded to the
// ground or held together only by T-junctions. So patches are grouped in several ways in turn, and
// each group that proves solid is taken out of the running.
#include "builders/solid/sleeve.h"

#include "base/sets.h"

#include <string.h>

typedef enum grouping {
    ALONE_AND_CLOSED,
    BY_VERTICES,
    BY_EDGES,
    BY_EDGES_PEELED, // Without the patches that hang loose, such as awnings and the ground.
    ALONE,
    LEFT_OVER, // By edges again. These become pieces whatever they are, for `solid: true`.
    GROUPING_COUNT
} grouping;

enum { MAX_PEELS = 8 };

typedef struct finder {
    cb_mesh *mesh;
    cb_patches patches;
    cb_holes holes;
    CB_ARRAY(cb_piece) pieces;
    CB_ARRAY(uint32_t) lid_pieces;
    cb_rim grouped_rim;

    // For each patch.
    uint32_t *piece_of, *group_of;
    bool *sits_out;

    // For each group.
    cb_surface_sums *surfaces;
    size_t *rim_ends;
    uint32_t *group_pieces;
} finder;

static uint32_t patch_of(const finder *f, size_t edge)
{
    return f->patches.of_triangle[f->patches.rim.items[edge].triangle];
}

// Benches the patches that have an edge which no other patch in the running meets.
static bool peel(finder *f)
{
    const cb_rim *rim = &f->patches.rim;
    bool peeled = false;
    for (size_t first = 0, end; first < rim->count; first = end) {
        end = cb_rim_edge_end(rim->items, rim->count, first);
        size_t sides = 0, last = first;
        for (size_t i = first; i < end; i++) {
            if (!f->sits_out[patch_of(f, i)]) {
                sides++;
                last = i;
            }
        }
        if (sides == 1) {
            f->sits_out[patch_of(f, last)] = peeled = true;
        }
    }
    return peeled;
}

static void join_by_edges(finder *f)
{
    const cb_rim *rim = &f->patches.rim;
    for (size_t i = 0, last = SIZE_MAX; i < rim->count; i++) {
        if (f->sits_out[patch_of(f, i)]) {
            continue;
        }
        if (last != SIZE_MAX && cb_rim_key(rim->items[last]) == cb_rim_key(rim->items[i])) {
            cb_sets_join(f->group_of, patch_of(f, last), patch_of(f, i));
        }
        last = i;
    }
}

static void join_by_vertices(finder *f)
{
    const cb_rim *rim = &f->patches.rim;
    uint32_t *patch_at = f->holes.sets; // Idle until a group is judged.
    for (size_t i = 0; i < rim->count; i++) {
        patch_at[rim->items[i].from] = patch_of(f, i);
    }
    for (size_t i = 0; i < rim->count; i++) {
        cb_sets_join(f->group_of, patch_at[rim->items[i].from], patch_of(f, i));
    }
}

static uint32_t form_groups(finder *f, grouping way)
{
    for (uint32_t i = 0; i < f->patches.count; i++) {
        f->sits_out[i] = f->piece_of[i] != CB_NO_PIECE;
    }
    for (int peels = 0; way == BY_EDGES_PEELED && peels < MAX_PEELS && peel(f); peels++) {
    }
    cb_sets_reset(f->group_of, f->patches.count);
    if (way == BY_VERTICES) {
        join_by_vertices(f);
    } else if (way != ALONE && way != ALONE_AND_CLOSED) {
        join_by_edges(f);
    }
    return cb_sets_number(f->group_of, f->patches.count);
}

// Sums each group's surface, and sorts the rim by group.
static void collect_groups(finder *f, uint32_t group_count)
{
    for (uint32_t g = 0; g < group_count; g++) {
        f->surfaces[g] = (cb_surface_sums){.bounds = cb_box_empty()};
        f->rim_ends[g + 1] = 0;
    }
    f->rim_ends[0] = 0;
    for (uint32_t i = 0; i < f->patches.count; i++) {
        if (!f->sits_out[i]) {
            cb_surface_add(&f->surfaces[f->group_of[i]], &f->patches.surfaces[i]);
        }
    }
    const cb_rim *rim = &f->patches.rim;
    for (size_t i = 0; i < rim->count; i++) {
        f->rim_ends[f->group_of[patch_of(f, i)] + 1]++;
    }
    for (uint32_t g = 0; g < group_count; g++) {
        f->rim_ends[g + 1] += f->rim_ends[g];
    }
    for (size_t i = 0; i < rim->count; i++) {
        f->grouped_rim.items[f->rim_ends[f->group_of[patch_of(f, i)]]++] = rim->items[i];
    }
}

static bool is_wanted(const cb_piece *piece, size_t open_edges, grouping way)
{
    if (way == ALONE_AND_CLOSED) {
        return open_edges == 0;
    }
    // The mesh's unit may be more than a metre, so the gap must also be small beside the piece.
    const double gap = piece->gap;
    return way == LEFT_OVER || cb_sleeve_is_shut(&piece->sleeve) ||
           (gap <= CB_WIDEST_CRACK_M && 1000 * gap * gap * gap <= fabs(piece->volume));
}

static bool keep_piece(finder *f, const cb_piece *piece)
{
    const uint32_t index = (uint32_t)f->pieces.count;
    for (size_t i = 0; i < f->holes.edges.count; i++) {
        cb_triangle lid;
        if (cb_holes_lid(&f->holes, i, &lid) &&
            !(CB_PUSH(f->mesh->triangles, lid) && CB_PUSH(f->lid_pieces, index))) {
            return false;
        }
    }
    return CB_PUSH(f->pieces, *piece);
}

static bool judge_group(finder *f, uint32_t group, grouping way)
{
    f->group_pieces[group] = CB_NO_PIECE;
    const cb_surface_sums *surface = &f->surfaces[group];
    if (!(surface->area > 0) ||
        (way == ALONE_AND_CLOSED && cb_length(surface->normal) > 1e-6 * surface->area)) {
        return true;
    }
    const size_t first = group ? f->rim_ends[group - 1] : 0;
    cb_piece piece;
    if (!cb_holes_judge(&f->holes, surface, f->grouped_rim.items + first,
                        f->rim_ends[group] - first, way == BY_VERTICES || way == LEFT_OVER,
                        &piece)) {
        return false;
    }
    if (way >= ALONE && !cb_sleeve_find(&f->holes, &piece)) {
        return false;
    }
    if (!is_wanted(&piece, f->holes.edges.count, way)) {
        return true;
    }
    f->group_pieces[group] = (uint32_t)f->pieces.count;
    return keep_piece(f, &piece);
}

// Gives patches to their groups' pieces, and forgets their rims.
static void retire_patches(finder *f)
{
    for (uint32_t i = 0; i < f->patches.count; i++) {
        if (!f->sits_out[i]) {
            f->piece_of[i] = f->group_pieces[f->group_of[i]];
        }
    }
    cb_rim *rim = &f->patches.rim;
    size_t kept = 0;
    for (size_t i = 0; i < rim->count; i++) {
        if (f->piece_of[patch_of(f, i)] == CB_NO_PIECE) {
            rim->items[kept++] = rim->items[i];
        }
    }
    rim->count = kept;
}

static bool find_all(finder *f)
{
    memset(f->piece_of, 0xFF, f->patches.count * sizeof *f->piece_of);
    for (grouping way = 0; way < GROUPING_COUNT; way++) {
        const uint32_t group_count = form_groups(f, way);
        collect_groups(f, group_count);
        for (uint32_t group = 0; group < group_count; group++) {
            if (!judge_group(f, group, way)) {
                return false;
            }
        }
        retire_patches(f);
    }
    return true;
}

static bool start(finder *f)
{
    if (!cb_patches_find(f->mesh, &f->patches) || !cb_holes_create(f->mesh, &f->holes)) {
        return false;
    }
    const size_t count = f->patches.count;
    f->piece_of = cb_allocate(NULL, count, sizeof *f->piece_of);
    f->group_of = cb_allocate(NULL, count, sizeof *f->group_of);
    f->sits_out = cb_allocate(NULL, count, sizeof *f->sits_out);
    f->surfaces = cb_allocate(NULL, count, sizeof *f->surfaces);
    f->rim_ends = cb_allocate(NULL, count + 1, sizeof *f->rim_ends);
    f->group_pieces = cb_allocate(NULL, count, sizeof *f->group_pieces);
    return f->piece_of && f->group_of && f->sits_out && f->surfaces && f->rim_ends &&
           f->group_pieces && CB_RESERVE(f->grouped_rim, f->patches.rim.count + 1);
}

static bool hand_over(finder *f)
{
    cb_mesh *mesh = f->mesh;
    mesh->lid_count = f->lid_pieces.count;
    mesh->triangle_pieces = cb_allocate(NULL, mesh->triangles.count, sizeof(uint32_t));
    if (!mesh->triangle_pieces) {
        return false;
    }
    const size_t visible = cb_mesh_visible_count(mesh);
    for (size_t t = 0; t < visible; t++) {
        mesh->triangle_pieces[t] = f->piece_of[f->patches.of_triangle[t]];
    }
    for (size_t i = 0; i < f->lid_pieces.count; i++) {
        mesh->triangle_pieces[visible + i] = f->lid_pieces.items[i];
    }
    mesh->pieces = f->pieces.items;
    mesh->piece_count = f->pieces.count;
    f->pieces.items = NULL;
    return true;
}

cb_status cb_mesh_find_pieces(cb_mesh *mesh, cb_error *error)
{
    finder f = {.mesh = mesh};
    const bool ok = start(&f) && find_all(&f) && hand_over(&f);
    cb_patches_free(&f.patches);
    cb_holes_free(&f.holes);
    void *const arrays[] = {f.pieces.items, f.lid_pieces.items, f.grouped_rim.items,
                            f.piece_of,     f.group_of,         f.sits_out,
                            f.surfaces,     f.rim_ends,         f.group_pieces};
    for (size_t i = 0; i < CB_COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

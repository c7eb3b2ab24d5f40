// Instances are written out in full, so that a tile costs the page one draw for each texture.
#include "builders/scene/intern.h"
#include "builders/texture/srgb.h"
#include "inspect/camera/shade.h"
#include "inspect/view/tile.h"

enum { TEXTURE_SIDE = 128, TRIANGLE_BUDGET = 150000, MOST_COARSENINGS = 12 };

// A level of detail may lie this far from the source, until the tile is over its budget.
static const double first_tolerance_m = 0.04;

// The light is sampled this far apart, and at most so many times along an edge. A sliver is not
// split below the area.
static const double light_apart_m = 4, most_light_steps = 48, least_split_m2 = 4;

typedef struct flattener {
    const cb_tile_order *order;
    bool is_untiled, shows_light;
    double tolerance_m, gain;
    uint64_t triangles;
    cb_srgb srgb;
    cb_intern textures;           // By id, in the order of the parts.
    CB_ARRAY(cb_view_part) parts; // The light has only one.
} flattener;

static bool is_tiled_art(const cb_zone_entry *zone)
{
    return zone->role == CB_ZONE_KIND_ART || zone->role == CB_ZONE_KIND_DETAIL ||
           zone->role == CB_ZONE_KIND_OVERLAY;
}

static bool is_drawn(const flattener *f, const cb_zone_entry *zone)
{
    return f->is_untiled ? zone->role == CB_ZONE_KIND_GLOBAL || zone->state != CB_NO_STATE
                         : is_tiled_art(zone) && cb_tile_order_is_near(f->order, zone, 0);
}

// Art reaches over its tile's sides, into the light grids of the tiles around.
static bool is_needed(const void *user, const cb_zone_entry *zone)
{
    const flattener *f = user;
    return is_drawn(f, zone) || (f->shows_light && zone->role == CB_ZONE_KIND_ART &&
                                 cb_tile_order_is_near(f->order, zone, 1));
}

static uint32_t level_of(const flattener *f, const cb_drawing *drawing, const cb_transform *place)
{
    const double scale = fmax(cb_length(place->x), fmax(cb_length(place->y), cb_length(place->z)));
    uint32_t level = drawing->info.level_count - 1;
    while (level > 0 && scale * drawing->info.level_errors[level] > f->tolerance_m) {
        level--;
    }
    return level;
}

static cb_status count_drawing(void *user, const cb_drawing *drawing, cb_error *error)
{
    (void)error;
    flattener *f = user;
    for (uint32_t i = 0; i < drawing->info.instance_count; i++) {
        const cb_transform place = cb_drawing_transform(drawing, i);
        for (uint32_t k = 0; k < drawing->info.part_count; k++) {
            f->triangles +=
                cb_drawing_part(drawing, level_of(f, drawing, &place), k).index_count / 3;
        }
    }
    return CB_OK;
}

static cb_color encode(const flattener *f, const float linear[3])
{
    return (cb_color){cb_srgb_code(&f->srgb, linear[0]), cb_srgb_code(&f->srgb, linear[1]),
                      cb_srgb_code(&f->srgb, linear[2])};
}

// NULL if memory ran out.
static cb_view_part *part_for(flattener *f, const cb_texture *texture)
{
    cb_texture_mips mips = {.struct_size = sizeof mips};
    const bool textured =
        !f->shows_light && cb_texture_get_mips(f->order->exhibit->world, texture, &mips) == CB_OK;
    const uint64_t none[2] = {0, 0};
    const uint32_t index = cb_intern_add(&f->textures, textured ? texture->id : none, sizeof none);
    if (index == f->parts.count) {
        const cb_view_part part = {.style = f->shows_light ? CB_PART_LIT : CB_PART_SHADED,
                                   .origin = f->order->origin};
        if (CB_PUSH(f->parts, part) && textured) {
            cb_part_texture(&f->parts.items[index], &mips, TEXTURE_SIDE);
        }
    }
    return index < f->parts.count ? &f->parts.items[index] : NULL;
}

typedef struct facet {
    cb_view_part *part;
    cb_vec3 normal;
    double apart_m;
} facet;

typedef struct lit_corner {
    cb_vec3 at;
    uint32_t vertex;
} lit_corner;

// Tints the part, and returns false if the point is within a solid.
static bool take_light(const flattener *f, const facet *face, cb_vec3 at)
{
    cb_light_cube cube = {0};
    float light[3];
    cb_light_sample(f->order->exhibit->world, at, &face->normal, &cube);
    cb_light_cube_shade(&cube, face->normal, light);
    for (int i = 0; i < 3; i++) {
        light[i] = (float)cb_tone_map(f->gain * light[i]);
    }
    // A corner within a solid is black, and must not darken what shows of its triangles.
    const float weight = light[0] + light[1] + light[2] > 0 ? 1 : 0;
    cb_part_tint(face->part, encode(f, light), weight);
    return weight > 0;
}

static lit_corner light_corner(const flattener *f, const facet *face, cb_vec3 at)
{
    take_light(f, face, at);
    return (lit_corner){at, cb_part_vertex(face->part, at, NULL)};
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves an edge, down to a share of the longest.
static void subdivide(const flattener *f, const facet *face, const lit_corner corners[3])
{
    int longest = 0;
    double lengths_m[3];
    for (int i = 0; i < 3; i++) {
        lengths_m[i] = cb_distance(corners[i].at, corners[(i + 1) % 3].at);
        longest = lengths_m[i] > lengths_m[longest] ? i : longest;
    }
    const lit_corner a = corners[longest], b = corners[(longest + 1) % 3],
                     c = corners[(longest + 2) % 3];
    const double m2 = cb_length(cb_cross(cb_sub(b.at, a.at), cb_sub(c.at, a.at))) / 2;
    if (lengths_m[longest] > face->apart_m && m2 > least_split_m2) {
        const lit_corner middle = light_corner(f, face, cb_lerp(a.at, b.at, 0.5));
        subdivide(f, face, (const lit_corner[]){a, middle, c});
        subdivide(f, face, (const lit_corner[]){middle, b, c});
        return;
    }
    for (int i = 0; i < 3; i++) {
        cb_writer_u32(&face->part->indices, corners[i].vertex);
    }
}

static void add_lit_triangle(const flattener *f, cb_view_part *part, const cb_vec3 at[3],
                             bool mirrored)
{
    const cb_vec3 normal = cb_triangle_normal(at[0], at[1], at[2]);
    const double edge_m = fmax(cb_distance(at[0], at[1]), cb_distance(at[0], at[2]));
    const facet face = {part, cb_scale(normal, mirrored ? -1 : 1),
                        fmax(light_apart_m, edge_m / most_light_steps)};
    const cb_vec3 middle = cb_lerp(at[0], cb_lerp(at[1], at[2], 0.5), 2.0 / 3);
    if (edge_m < light_apart_m && take_light(f, &face, middle)) {
        cb_part_corners(part, at, 3);
    } else {
        lit_corner corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = light_corner(f, &face, at[i]);
        }
        subdivide(f, &face, corners);
    }
}

static void add_triangles(const flattener *f, cb_view_part *part, const cb_drawing *drawing,
                          const cb_art_part *source, const cb_transform *place)
{
    cb_part_tint(part, encode(f, source->color), 1);
    for (uint32_t i = 0; i < source->index_count && part->vertex_count < CB_PART_MAX_VERTICES;
         i += 3) {
        cb_vec3 at[3];
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t vertex = cb_drawing_index(drawing, source->first_index + i + k);
            at[k] = cb_transform_point(place, cb_drawing_position(drawing, vertex));
            if (!f->shows_light) {
                const float uv[2] = {cb_drawing_uv(drawing, vertex, 0),
                                     cb_drawing_uv(drawing, vertex, 1)};
                cb_writer_u32(&part->indices, cb_part_vertex(part, at[k], uv));
            }
        }
        if (f->shows_light) {
            add_lit_triangle(f, part, at, drawing->info.mirrored);
        }
    }
}

static cb_status add_drawing(void *user, const cb_drawing *drawing, cb_error *error)
{
    flattener *f = user;
    for (uint32_t i = 0; i < drawing->info.instance_count; i++) {
        const cb_transform place = cb_drawing_transform(drawing, i);
        for (uint32_t k = 0; k < drawing->info.part_count; k++) {
            const cb_art_part source = cb_drawing_part(drawing, level_of(f, drawing, &place), k);
            cb_view_part *part = part_for(f, &source.texture);
            if (!part) {
                return CB_FAIL_MEMORY(error);
            }
            add_triangles(f, part, drawing, &source, &place);
        }
    }
    return CB_OK;
}

static cb_status visit(flattener *f, cb_drawing_visitor *visitor, cb_error *error)
{
    const cb_exhibit *exhibit = f->order->exhibit;
    for (uint32_t i = 0; i < exhibit->store->table.zone_count; i++) {
        if (is_drawn(f, &exhibit->store->table.zones[i]) && cb_zone_shows_art(exhibit->world, i)) {
            CB_TRY(cb_art_visit_zone(exhibit->world, i, visitor, f, error));
        }
    }
    return CB_OK;
}

static cb_status choose_tolerance(flattener *f, cb_error *error)
{
    f->tolerance_m = first_tolerance_m;
    for (int i = 0; i < MOST_COARSENINGS; i++) {
        f->triangles = 0;
        CB_TRY(visit(f, count_drawing, error));
        if (f->triangles <= TRIANGLE_BUDGET) {
            break;
        }
        f->tolerance_m *= 2;
    }
    return CB_OK;
}

static cb_status draw(flattener *f, cb_writer *answer, cb_error *error)
{
    cb_srgb_prepare(&f->srgb);
    CB_TRY(cb_exhibit_hold(f->order->exhibit, is_needed, f, error));
    CB_TRY(choose_tolerance(f, error));
    cb_status status = visit(f, add_drawing, error);
    status = cb_parts_end(f->parts.items, f->parts.count, status, answer, error);
    free(f->parts.items);
    cb_intern_free(&f->textures);
    return status;
}

cb_status cb_tile_draw_art(const cb_tile_order *order, cb_writer *answer, cb_error *error)
{
    return draw(&(flattener){.order = order}, answer, error);
}

cb_status cb_tile_draw_untiled_art(const cb_tile_order *order, cb_writer *answer, cb_error *error)
{
    return draw(&(flattener){.order = order, .is_untiled = true}, answer, error);
}

cb_status cb_tile_draw_light(const cb_tile_order *order, cb_writer *answer, cb_error *error)
{
    cb_sky sky = {.struct_size = sizeof sky};
    if (cb_light_get_sky(order->exhibit->world, &sky) != CB_OK) {
        return CB_OK;
    }
    return draw(&(flattener){.order = order, .shows_light = true, .gain = cb_sky_gain(&sky)},
                answer, error);
}

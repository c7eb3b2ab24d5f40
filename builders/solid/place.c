// What a piece is once it stands in the scene, with a size and a way up.
#include "builders/solid/sleeve.h"

#define UPRIGHT 0.7 // The cosine of the most that a shell may lean before its base is a doorway.

static uint8_t rank_of(double volume_m3)
{
    int exponent = 0;
    frexp(CB_MIN(volume_m3, 1e30), &exponent);
    return (uint8_t)CB_CLAMP(exponent + 12, 1, CB_MAX_RANK);
}

uint8_t cb_rank_below(double volume_m3)
{
    return (uint8_t)(rank_of(volume_m3) - 1);
}

// Keeps its meaning as an area, and still points out of the front when the transform mirrors.
static cb_vec3 transform_normal(const cb_transform *t, cb_vec3 normal)
{
    const cb_transform cofactors = {
        cb_cross(t->y, t->z), cb_cross(t->z, t->x), cb_cross(t->x, t->y), {0, 0, 0}};
    return cb_scale(cb_transform_vector(&cofactors, normal),
                    cb_transform_determinant(t) < 0 ? -1 : 1);
}

static double largest_scale(const cb_transform *t)
{
    const double x = cb_dot(t->x, t->x), y = cb_dot(t->y, t->y), z = cb_dot(t->z, t->z);
    return sqrt(CB_MAX(x, CB_MAX(y, z)));
}

// A level plane on the side where the piece is open.
static cb_vec3 open_side(const cb_piece *piece, const cb_transform *transform, cb_vec3 normal)
{
    const cb_box bounds = cb_transform_box(transform, piece->bounds);
    return (normal.y >= 0) == (piece->volume >= 0) ? bounds.min : bounds.max;
}

// `solid: true`. Hollows are filled, and all that is open beneath reaches down to the mesh's foot.
static cb_placed_piece force(const cb_mesh *mesh, const cb_piece *piece,
                             const cb_transform *transform, cb_vec3 normal, double volume_m3)
{
    const cb_box bounds = cb_transform_box(transform, mesh->bounds);
    const bool is_hollow = piece->encloses && piece->volume < 0;
    if ((piece->gap > 0 || piece->has_base) && normal.y > 0 && !is_hollow) {
        return (cb_placed_piece){{rank_of(normal.y * (bounds.max.y - bounds.min.y)), false},
                                 .lid_point = bounds.min};
    }
    return (cb_placed_piece){{isfinite(piece->gap) ? rank_of(volume_m3) : 0, piece->volume < 0},
                             .lid_point = open_side(piece, transform, normal)};
}

// It is shut, or it stands upright under a roof. As with a shell, its lower end may then be open.
static bool is_solid_sleeve(const cb_sleeve *sleeve, const cb_transform *transform, double crack)
{
    const cb_vec3 axis = transform_normal(transform, sleeve->axis);
    return cb_sleeve_is_shut(sleeve) ||
           (fabs(axis.y) > UPRIGHT * cb_length(axis) && sleeve->end_gaps[axis.y < 0] <= crack &&
            sleeve->wall_gap <= crack);
}

cb_placed_piece cb_piece_place(const cb_mesh *mesh, uint32_t index, const cb_transform *transform,
                               cb_solid_choice choice)
{
    const cb_placed_piece nothing = {0};
    if (index == CB_NO_PIECE || choice == CB_SOLID_NO) {
        return nothing;
    }
    const cb_piece *piece = &mesh->pieces[index];
    const cb_vec3 normal = transform_normal(transform, piece->normal);
    const double volume_m3 = fabs(piece->volume * cb_transform_determinant(transform));
    const double crack = CB_WIDEST_CRACK_M / largest_scale(transform);
    if (is_solid_sleeve(&piece->sleeve, transform, choice == CB_SOLID_YES ? INFINITY : crack)) {
        return (cb_placed_piece){{rank_of(volume_m3), false}, .lids_stay = true};
    }
    if (choice == CB_SOLID_YES) {
        return force(mesh, piece, transform, normal, volume_m3);
    }

    // A hollow only ever keeps floor, so it gets the benefit of the doubt.
    if (!(piece->volume < 0 ? piece->encloses : piece->gap <= crack) || !(volume_m3 > 0)) {
        return nothing;
    }
    const cb_solidity solidity = {rank_of(volume_m3), false};
    if (!piece->has_base || piece->base_width <= crack) {
        return (cb_placed_piece){solidity, .lid_point = open_side(piece, transform, normal)};
    }
    if (!(normal.y > UPRIGHT * cb_length(normal))) {
        return nothing;
    }
    return (cb_placed_piece){
        solidity, .lid_point = cb_transform_point(transform, piece->base_point),
        .lid_slope_x = -normal.x / normal.y, .lid_slope_z = -normal.z / normal.y};
}

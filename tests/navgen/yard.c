#include "tests/navgen/yard.h"

#include "base/random.h"
#include "tests/support/check.h"

enum { WALL, KERB, CRATE, RAMP, DECK, KINDS };

static yard_block random_block(uint64_t *seed)
{
    yard_block b = {.area = (uint8_t)(CB_AREA_GROUND + cb_random_below(seed, 3))};
    b.x = cb_random_between(seed, 0, YARD_SIZE_M);
    b.z = cb_random_between(seed, 0, YARD_SIZE_M);
    b.half_x = cb_random_between(seed, 0.05, 5);
    b.half_z = cb_random_between(seed, 0.05, 4);
    const double degrees = cb_random_below(seed, 4) ? cb_random_between(seed, 0, 360) : 0;
    cb_sin_cos_degrees(degrees, &b.sine, &b.cosine);
    switch (cb_random_below(seed, KINDS)) {
    case WALL:
        b.is_wall = true;
        b.top = 20;
        b.half_z /= 4;
        break;
    case KERB:
        b.top = cb_random_between(seed, 0.02, 0.4);
        break;
    case CRATE:
        b.top = cb_random_between(seed, 0.4, 3);
        break;
    case RAMP:
        b.slope = cb_random_between(seed, 0.05, 0.9);
        b.top = b.slope * b.half_x;
        break;
    default:
        b.bottom = cb_random_between(seed, 1, 4);
        b.top = b.bottom + 0.3;
    }
    return b;
}

static cb_vec3 block_corner(const yard_block *b, int bits)
{
    const double u = bits & 1 ? b->half_x : -b->half_x, v = bits & 4 ? b->half_z : -b->half_z;
    return (cb_vec3){b->x + u * b->cosine - v * b->sine,
                     bits & 2 ? b->top + b->slope * u : b->bottom,
                     b->z + u * b->sine + v * b->cosine};
}

static void add_block(cb_nav_baker *baker, const yard_block *block)
{
    static const int sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (int i = 0; i < 12; i++) {
        cb_voxel_face face = {.blocks = true, .rank = 1};
        for (int k = 0; k < 3; k++) {
            face.corners[k] = block_corner(block, sides[i / 2][k ? k + i % 2 : 0]);
        }
        assert_true(cb_nav_baker_add(baker, &face, block->area));
    }
}

yard yard_bake(uint64_t seed)
{
    static const uint64_t area_names[CB_AREA_BLOCKED] = {0, 1, 2, 3};
    static const yard_block ground = {.cosine = 1, 99, 99, .bottom = -1, .area = CB_AREA_GROUND};
    const int name = (int)seed;
    yard y = {.agent = {"walker", cb_random_between(&seed, 0.2, 0.8), 1.8, 0.4, 45}};
    const cb_nav_grid grid =
        cb_nav_grid_for(YARD_SIZE_M, cb_random_between(&seed, 0.15, 0.35), 0.1, &y.agent);
    y.settings = (cb_nav_settings){YARD_SIZE_M, 0.1, .tile_cells = (uint32_t)grid.tile_cells};
    y.cell_m = (double)YARD_SIZE_M / grid.tile_cells;
    y.block_count = 1 + cb_random_below(&seed, YARD_MOST_BLOCKS);

    cb_nav_baker baker;
    cb_nav_baker_begin(&baker, &grid, 0, 0);
    add_block(&baker, &ground);
    for (uint32_t i = 0; i < y.block_count; i++) {
        y.blocks[i] = random_block(&seed);
        add_block(&baker, &y.blocks[i]);
    }
    cb_error error;
    assert_that(cb_nav_baker_finish(&baker, area_names, &y.tile, &error) == CB_OK, "seed %d: %s",
                name, error.message);
    return y;
}

static double along(const yard_block *block, double x, double z)
{
    return (x - block->x) * block->cosine + (z - block->z) * block->sine;
}

double yard_distance(const yard_block *block, double x, double z)
{
    const double across = (z - block->z) * block->cosine - (x - block->x) * block->sine;
    const double u = fabs(along(block, x, z)) - block->half_x, v = fabs(across) - block->half_z;
    return u > 0 && v > 0 ? sqrt(u * u + v * v) : CB_MAX(u, v);
}

double yard_top(const yard_block *block, double x, double z)
{
    return block->top + block->slope * CB_CLAMP(along(block, x, z), -block->half_x, block->half_x);
}

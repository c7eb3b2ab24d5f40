#include "builders/light/walls.h"

#include "base/status.h"
#include "builders/light/wall_pieces.h"
#include "builders/light/wall_sets.h"

static bool open_tree(cb_light_walls *walls, double spacing_m)
{
    const cb_reader start = cb_reader_of((cb_bytes){walls->sets.data, walls->sets.size});
    cb_reader checked = start;
    void *memory = cb_allocate(NULL, 1, cb_walls_check(&checked));
    walls->tree = memory ? cb_walls_open(start, spacing_m, memory) : NULL;
    return walls->tree;
}

cb_status cb_light_walls_make(const cb_light_input *input, cb_light_walls *walls, cb_error *error)
{
    *walls = (cb_light_walls){
        .tile_x = input->tile_x, .tile_z = input->tile_z, .tile_size_m = input->tile_size_m};
    const double margin_m = CB_WALL_MARGIN_SPACINGS * input->spacing_m;
    cb_wall_mesh mesh = {0};
    const bool fits = cb_wall_mesh_make(input, margin_m, &mesh) && cb_wall_mesh_reduce(&mesh) &&
                      cb_wall_sets_write(&mesh, input->tile_size_m, margin_m, &walls->sets) &&
                      open_tree(walls, input->spacing_m);
    free(mesh.points.items);
    free(mesh.walls.items);
    return fits ? CB_OK : CB_FAIL_MEMORY(error);
}

void cb_light_walls_free(cb_light_walls *walls)
{
    cb_writer_free(&walls->sets);
    free(walls->tree);
    *walls = (cb_light_walls){0};
}

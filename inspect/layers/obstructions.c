#include "inspect/layers/obstructions.h"

#include "base/bits.h"
#include "base/status.h"
#include "runtime/ai/swarm/obstruction_grid.h"
#include "runtime/world.h"

static const cb_color open_color = {250, 248, 235}, blocked_color = {225, 35, 45};

typedef struct drawing {
    const cb_canvas *canvas;
    size_t grid_count;
} drawing;

// A dial of its directions. From afar, the share that is blocked gives the cell one colour.
static void draw_cell(const cb_canvas *canvas, cb_vec3 middle, double cell_m, uint64_t blocked)
{
    const cb_spot at = cb_view_spot(canvas->view, middle);
    const double radius = cell_m / canvas->view->pixel_m / 2;
    const float share = (float)cb_count_bits(blocked) / CB_COMPASS_POINTS;
    const cb_color mixed = cb_color_mix(open_color, blocked_color, share);
    const bool is_dial = radius >= 4;
    const int last_x = (int)CB_CLAMP(at.x + radius, -1, canvas->map->width - 1);
    const int last_y = (int)CB_CLAMP(at.y + radius, -1, canvas->map->height - 1);
    for (int y = (int)CB_CLAMP(at.y - radius, 0, canvas->map->height); y <= last_y; y++) {
        for (int x = (int)CB_CLAMP(at.x - radius, 0, canvas->map->width); x <= last_x; x++) {
            const cb_vec3 out = {x + 0.5 - at.x, 0, y + 0.5 - at.y};
            if (!is_dial) {
                cb_picture_blend(canvas->map, x, y, mixed, 1);
            } else if (cb_length(out) < 0.9 * radius) {
                const bool is_blocked = blocked & cb_compass_bit(cb_compass_of(out));
                cb_picture_blend(canvas->map, x, y, is_blocked ? blocked_color : open_color, 0.9F);
            }
        }
    }
}

// Of a cell's floors, the highest that the picture shows.
static cb_status draw_grid(void *user, const cb_chunk *chunk, cb_error *error)
{
    drawing *self = user;
    cb_obstruction_grid grid;
    CB_TRY(cb_obstruction_grid_read(chunk, &grid, error));
    const cb_obstruction_header *header = grid.header;
    for (size_t cell = 0; cell < (size_t)header->columns * header->rows; cell++) {
        for (uint32_t i = grid.starts[cell]; i < grid.starts[cell + 1]; i++) {
            const cb_vec3 feet =
                cb_obstruction_middle(header, cell, header->base_m + grid.heights[i]);
            if (cb_canvas_shows(self->canvas, feet)) {
                draw_cell(self->canvas, feet, header->cell_m, grid.blocked[i]);
                break;
            }
        }
    }
    self->grid_count++;
    return CB_OK;
}

static cb_status draw(const cb_canvas *canvas, cb_error *error)
{
    const cb_store *store = cb_world_store(canvas->world);
    drawing self = {canvas, 0};
    CB_TRY(cb_store_visit(store, CB_ZONE_GAMEPLAY, CB_CHUNK_OBSTRUCTIONS, draw_grid, &self, error));
    return self.grid_count > 0
               ? CB_OK
               : CB_FAIL(error, CB_NOT_FOUND,
                         "%s has no obstructions in this state; put a \"swarm_area\" over a floor, "
                         "and build `obstructions`",
                         store->path);
}

const cb_layer cb_obstructions_layer = {
    "obstructions", draw, {{&open_color, "Open to an arm"}, {&blocked_color, "Blocked"}}};

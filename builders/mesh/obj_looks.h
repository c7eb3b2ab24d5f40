// The `vt` and `vn` of an OBJ file. A fault in them spoils only how a face looks, so none is an
// error.
#ifndef CB_BUILDERS_MESH_OBJ_LOOKS_H
#define CB_BUILDERS_MESH_OBJ_LOOKS_H

#include "builders/mesh/looks.h"
#include "builders/mesh/words.h"

// Indices from 1, or zero.
typedef struct cb_obj_corner {
    uint32_t uv, normal;
} cb_obj_corner;

// Starts zeroed.
typedef struct cb_obj_looks {
    CB_ARRAY(cb_corner_look) values; // Item i has the file's i-th `vt` and its i-th `vn`.
    size_t uv_count, normal_count;
    CB_ARRAY(cb_obj_corner) of_corners;   // Beside the corners of the faces not yet cut.
    CB_ARRAY(cb_obj_corner) of_triangles; // Three each, up to the last triangle that has any.
    size_t unreadable, first_unreadable_line;
} cb_obj_looks;

// These three return false if memory ran out. The first reads what follows `vt` or `vn`.
bool cb_obj_looks_read(cb_obj_looks *looks, cb_words *words, bool is_normal);

// `text` follows the index of a vertex, as the "/4/7" of "3/4/7" does.
bool cb_obj_looks_read_corner(cb_obj_looks *looks, size_t corner, const char *text);

// Gives a triangle the corners that `picks` counts from `first_corner`.
bool cb_obj_looks_cut(cb_obj_looks *looks, size_t triangle, size_t first_corner,
                      const uint32_t picks[3]);

// Fills the mesh's looks, once the whole file is read.
cb_status cb_obj_looks_finish(const cb_obj_looks *looks, cb_model_reading *reading, cb_mesh *mesh);
void cb_obj_looks_free(cb_obj_looks *looks);

#endif

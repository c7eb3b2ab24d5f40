// A GLB file in the making. Every node is a root of its one scene.
#ifndef CB_INSPECT_EXPORT_GLB_H
#define CB_INSPECT_EXPORT_GLB_H

#include "base/bytes.h"
#include "base/maths.h"

enum { CB_GL_LINES = 1, CB_GL_TRIANGLES = 4 };
enum { CB_GL_FLOAT = 5126, CB_GL_UNSIGNED_INT = 5125 };
enum { CB_GL_VERTICES = 34962, CB_GL_INDICES = 34963 };

// The items of one of the document's arrays, as JSON.
typedef struct cb_glb_list {
    cb_writer text;
    uint32_t count;
} cb_glb_list;

// Starts zeroed, but for the name.
typedef struct cb_glb {
    cb_glb_list nodes, meshes, accessors, views, materials, textures, images;
    const char *scene_name;
    const char *extension; // One that it uses, or NULL.
    cb_writer binary;      // Always a multiple of four bytes long.
} cb_glb;

// Counts a new item, and returns where to write it.
cb_writer *cb_glb_next(cb_glb_list *list);

// Describes the binary's bytes from `start` on, and leaves the accessor's object open.
cb_writer *cb_glb_begin_accessor(cb_glb *glb, size_t start, int target);

// Adds one accessor.
void cb_glb_put_positions(cb_glb *glb, const cb_vec3 *points, size_t count, cb_vec3 origin);

// A point that floats hold exactly, for the many readers that keep translations in floats.
cb_vec3 cb_glb_origin_near(cb_vec3 point);

// Makes a texture of the PNG file that the binary holds from `start` on, and returns its number.
uint32_t cb_glb_end_texture(cb_glb *glb, size_t start);

// Appends a material's keys for it, each after a comma. False, with nothing appended, if it is
// black.
bool cb_glb_put_emission(cb_glb *glb, const float glow[3], cb_writer *material);

void cb_glb_put_quoted(cb_writer *json, const char *text);

// Replaces the file in one step.
cb_status cb_glb_write(const cb_glb *glb, const char *path, cb_error *error);
void cb_glb_free(cb_glb *glb);

#endif

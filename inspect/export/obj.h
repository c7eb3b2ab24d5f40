// An OBJ file and its MTL file in the making.
#ifndef CB_INSPECT_EXPORT_OBJ_H
#define CB_INSPECT_EXPORT_OBJ_H

#include "base/bytes.h"
#include "base/status.h"

// Starts zeroed.
typedef struct cb_obj {
    cb_writer text, materials;
    char *materials_path;
    uint64_t vertex_count;
} cb_obj;

// OBJ has no quoting, so whatever would end, continue or comment out the line becomes '_'.
void cb_obj_put_statement(cb_writer *text, const char *keyword, const char *name);

// `what` ends the heading "A Citybake". After a failure there is nothing to end.
cb_status cb_obj_begin(cb_obj *obj, const char *path, const char *what, cb_error *error);

// Writes both files if `status` says that all has gone well so far, and frees them.
cb_status cb_obj_end(cb_obj *obj, const char *path, cb_status status, cb_error *error);

#endif

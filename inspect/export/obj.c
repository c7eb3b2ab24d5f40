#include "inspect/export/obj.h"

#include "base/file.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

void cb_obj_put_statement(cb_writer *text, const char *keyword, const char *name)
{
    cb_writer_format(text, "%s ", keyword);
    for (; *name; name++) {
        const uint8_t byte = (uint8_t)*name;
        cb_writer_u8(text, byte < ' ' || byte == 0x7F || byte == '#' || byte == '\\' ? '_' : byte);
    }
    cb_writer_u8(text, '\n');
}

cb_status cb_obj_begin(cb_obj *obj, const char *path, const char *what, cb_error *error)
{
    const size_t stem = strlen(path) - (cb_path_has_extension(path, ".obj") ? strlen(".obj") : 0);
    obj->materials_path = cb_format("%.*s.mtl", (int)stem, path);
    if (!obj->materials_path) {
        return CB_FAIL_MEMORY(error);
    }
    cb_writer_format(&obj->text, "# A Citybake %s, in metres, with +Y up.\n", what);
    cb_obj_put_statement(&obj->text, "mtllib", cb_path_name(obj->materials_path));
    return CB_OK;
}

cb_status cb_obj_end(cb_obj *obj, const char *path, cb_status status, cb_error *error)
{
    if (status == CB_OK) {
        status = obj->text.failed || obj->materials.failed
                     ? CB_FAIL_MEMORY(error)
                     : cb_file_write(path, cb_writer_bytes(&obj->text), false, error);
    }
    if (status == CB_OK) {
        status = cb_file_write(obj->materials_path, cb_writer_bytes(&obj->materials), false, error);
    }
    cb_writer_free(&obj->text);
    cb_writer_free(&obj->materials);
    free(obj->materials_path);
    return status;
}

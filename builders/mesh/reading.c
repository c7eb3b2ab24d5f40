#include "builders/mesh/reading.h"

#include "base/encoding.h"
#include "base/file.h"

#include <dirent.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

cb_status cb_reading_warn(cb_model_reading *reading, const char *format, ...)
{
    char text[sizeof reading->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return !reading->warnings || cb_strings_add(reading->warnings, "%s: %s", reading->path, text)
               ? CB_OK
               : CB_FAIL_MEMORY(reading->error);
}

static bool is_file(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

// Respells the part of `path` from `name` to its end as the folder has it. Of several spellings
// the least wins, so that the order of a folder's entries does not matter.
static bool respell_last(char *path, char *name)
{
    struct stat facts;
    if (*name == 0 || stat(path, &facts) == 0) {
        return true;
    }
    const char first = *name;
    *name = 0;
    DIR *folder = opendir(name == path ? "." : path);
    *name = first;
    if (!folder) {
        return false;
    }
    bool found = false;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcasecmp(entry->d_name, name) == 0 && (!found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, strlen(name) + 1);
            found = true;
        }
    }
    closedir(folder);
    return found;
}

static bool find_in_any_case(char *path)
{
    char *name = path;
    for (char *slash = strchr(name, '/'); slash; slash = strchr(name, '/')) {
        *slash = 0;
        const bool found = respell_last(path, name);
        *slash = '/';
        if (!found) {
            return false;
        }
        name = slash + 1;
    }
    return respell_last(path, name) && is_file(path);
}

cb_status cb_reading_find(cb_model_reading *reading, const char *owner, const char *name,
                          char **path)
{
    *path = cb_path_beside(owner, name);
    if (!*path) {
        return CB_FAIL_MEMORY(reading->error);
    }
    if (is_file(*path)) {
        return CB_OK;
    }
    CB_TRY(cb_reading_note_file(reading, *path));
    if (find_in_any_case(*path)) {
        return CB_OK;
    }
    char *beside = cb_path_beside(owner, cb_path_name(*path));
    if (!beside) {
        return CB_FAIL_MEMORY(reading->error);
    }
    const bool found = find_in_any_case(beside);
    free(found ? *path : beside);
    *path = found ? beside : *path;
    return found ? CB_OK : CB_NOT_FOUND;
}

cb_status cb_reading_note_file(cb_model_reading *reading, const char *path)
{
    return cb_strings_add(&reading->model->files, "%s", path) ? CB_OK
                                                              : CB_FAIL_MEMORY(reading->error);
}

cb_status cb_reading_add_node(cb_model_reading *reading, uint32_t mesh,
                              const cb_transform *transform)
{
    if (!cb_is_finite(transform->x) || !cb_is_finite(transform->y) || !cb_is_finite(transform->z) ||
        !cb_is_finite(transform->origin)) {
        return CB_REFUSE(reading,
                         "a node's transform is NaN or infinite; reset it and export again");
    }
    if (reading->model->nodes.count == CB_MESH_MAX_NODES) {
        return CB_REFUSE(reading, "places more than the limit of %d meshes; split the file",
                         CB_MESH_MAX_NODES);
    }
    return CB_PUSH(reading->model->nodes, (cb_model_node){mesh, *transform})
               ? CB_OK
               : CB_FAIL_MEMORY(reading->error);
}

bool cb_mesh_add_material(cb_mesh *mesh, const char *name)
{
    const cb_mesh_material material = {
        .name = cb_format("%s", name),
        .color = {CB_MESH_PLAIN_GREY, CB_MESH_PLAIN_GREY, CB_MESH_PLAIN_GREY},
        .uv_map = {{1, 0, 0}, {0, 1, 0}}};
    if (!material.name || !CB_PUSH(mesh->materials, material)) {
        free(material.name);
        return false;
    }
    return true;
}

void cb_mesh_material_paint(cb_mesh_material *material, double red, double green, double blue)
{
    const double parts[3] = {red, green, blue};
    for (int i = 0; i < 3; i++) {
        material->color[i] = (float)fmin(fmax(parts[i], 0), 1);
    }
}

static float within(double value, double most)
{
    return value > 0 ? (float)fmin(value, most) : 0;
}

void cb_mesh_material_light(cb_mesh_material *material, cb_vec3 emission)
{
    material->finish.emission[0] = within(emission.x, CB_MAX_RADIANCE);
    material->finish.emission[1] = within(emission.y, CB_MAX_RADIANCE);
    material->finish.emission[2] = within(emission.z, CB_MAX_RADIANCE);
}

void cb_mesh_material_polish(cb_mesh_material *material, double reflectance, double roughness)
{
    material->finish.reflectance = within(reflectance, 1);
    material->finish.roughness = within(roughness, 1);
}

cb_status cb_reading_load(cb_model_reading *reading, const char *path, cb_writer *content)
{
    CB_TRY(cb_file_read(path, CB_MESH_MAX_BYTES, content, reading->error));
    if (content->size == 0) {
        return CB_FAIL(reading->error, CB_ERR_INPUT,
                       "%s: the file is empty; copy or export it again", path);
    }
    return cb_content_check(path, cb_writer_bytes(content), reading->error);
}

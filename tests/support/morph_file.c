#include "tests/support/morph_file.h"

#include "base/file.h"

static int add_view(morph_file *file, const void *words, size_t count)
{
    cb_writer_format(&file->views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu}",
                     file->view_count ? "," : "", file->data.size, 4 * count);
    cb_writer_put(&file->data, words, 4 * count);
    return file->view_count++;
}

// Leaves its object open.
static int begin_accessor(morph_file *file, int type, size_t count, size_t width)
{
    static const char *const shapes[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4"};
    cb_writer_format(&file->accessors, "%s{'componentType':%d,'count':%zu,'type':'%s'",
                     file->accessor_count ? "," : "", type, count, shapes[width]);
    return file->accessor_count++;
}

int morph_add_floats(morph_file *file, const float *values, size_t count, size_t width)
{
    const int number = begin_accessor(file, 5126, count, width);
    cb_writer_format(&file->accessors, ",'bufferView':%d}", add_view(file, values, count * width));
    return number;
}

int morph_add_indices(morph_file *file, const uint32_t *indices, size_t count)
{
    const int number = begin_accessor(file, 5125, count, 1);
    cb_writer_format(&file->accessors, ",'bufferView':%d}", add_view(file, indices, count));
    return number;
}

int morph_add_sparse(morph_file *file, size_t count, const uint32_t *indices, const float *vectors,
                     size_t listed)
{
    const int number = begin_accessor(file, 5126, count, 3),
              first = add_view(file, indices, listed);
    cb_writer_format(&file->accessors,
                     ",'sparse':{'count':%zu,'indices':{'bufferView':%d,'componentType':5125},"
                     "'values':{'bufferView':%d}}}",
                     listed, first, add_view(file, vectors, 3 * listed));
    return number;
}

static void write_glb(const cb_writer *json, const cb_writer *data, cb_writer *glb)
{
    cb_writer_put(glb, "glTF\2\0\0\0", 8);
    cb_writer_u32(glb, (uint32_t)(28 + json->size + data->size));
    cb_writer_u32(glb, (uint32_t)json->size);
    cb_writer_put(glb, "JSON", 4);
    cb_writer_put(glb, json->data, json->size);
    cb_writer_u32(glb, (uint32_t)data->size);
    cb_writer_put(glb, "BIN", 4);
    cb_writer_put(glb, data->data, data->size);
}

cb_status morph_save(morph_file *file, const char *path, cb_error *error)
{
    const bool is_binary = cb_path_has_extension(path, ".glb");
    cb_writer json = {0}, glb = {0};
    cb_writer_format(&json,
                     "{'asset':{'version':'2.0'},%s,'accessors':[%s],'bufferViews':[%s],"
                     "'buffers':[{%s'byteLength':%zu}]}   ",
                     (const char *)file->body.data, (const char *)file->accessors.data,
                     (const char *)file->views.data, is_binary ? "" : "'uri':'morphs.bin',",
                     file->data.size);
    json.size -= json.size % 4;
    for (size_t i = 0; i < json.size; i++) {
        json.data[i] = json.data[i] == '\'' ? '"' : json.data[i];
    }
    cb_status status = CB_OK;
    if (is_binary) {
        write_glb(&json, &file->data, &glb);
    } else {
        status = cb_file_write("morphs.bin", cb_writer_bytes(&file->data), false, error);
    }
    if (status == CB_OK) {
        status = cb_file_write(path, cb_writer_bytes(is_binary ? &glb : &json), false, error);
    }
    cb_writer *const writers[] = {&json,        &glb,       &file->body, &file->accessors,
                                  &file->views, &file->data};
    for (size_t i = 0; i < CB_COUNT_OF(writers); i++) {
        cb_writer_free(writers[i]);
    }
    return status;
}

// The buffers, views and accessors of a glTF file, each checked against the one beneath it.
#include "builders/mesh/gltf.h"

#include <ctype.h>
#include <string.h>

enum { MAX_STRIDE = 252 };

// An accessor without a view costs the file nothing, so its size alone does not bound the count.
enum { MAX_UNBACKED_COUNT = 1000000 };

char *cb_gltf_unescape(const char *uri)
{
    char *name = cb_format("%s", uri), *to = name;
    for (const char *from = uri; name && *from; from++) {
        if (*from == '%' && isxdigit((uint8_t)from[1]) && isxdigit((uint8_t)from[2])) {
            *to++ = (char)strtol((const char[]){from[1], from[2], 0}, NULL, 16);
            from += 2;
        } else {
            *to++ = *from;
        }
        *to = 0;
    }
    return name;
}

static bool decode_base64(const char *text, cb_writer *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0, held = 0;
    for (; *text && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (digit) {
            bits = bits << 6 | (uint32_t)(digit - digits);
            held += 6;
        } else if (!strchr(" \r\n", *text)) {
            return false;
        }
        if (held >= 8) {
            held -= 8;
            cb_writer_u8(bytes, (uint8_t)(bits >> held));
        }
    }
    return true;
}

bool cb_gltf_decode_uri(const char *uri, cb_writer *bytes)
{
    const char *start = strstr(uri, "base64,");
    return start && decode_base64(start + 7, bytes);
}

static cb_status load_file(cb_gltf *gltf, const char *uri, size_t length, cb_writer *content)
{
    cb_model_reading *reading = gltf->reading;
    char *name = cb_gltf_unescape(uri), *path = NULL;
    cb_status status = name ? cb_reading_find(reading, reading->path, name, &path)
                            : CB_FAIL_MEMORY(reading->error);
    status = status == CB_OK ? cb_reading_note_file(reading, path) : status;
    status = status == CB_OK ? cb_reading_load(reading, path, content) : status;
    if (status == CB_NOT_FOUND) {
        status =
            CB_REFUSE(reading, "its buffer %s is missing; copy it there, or export as GLB", path);
    } else if (status != CB_OK) {
        cb_error_prefix(reading->error, "%s", reading->path);
    } else if (content->size < length) {
        status = CB_REFUSE(reading, "its buffer %s has %zu bytes, not %zu; copy or export it again",
                           path, content->size, length);
    }
    free(name);
    free(path);
    return status;
}

static cb_status load_buffer(cb_gltf *gltf, size_t index)
{
    cb_gltf_buffer *buffer = &gltf->loaded[index];
    const cJSON *item = gltf->buffers.items[index];
    const char *uri = cJSON_GetStringValue(cb_gltf_get(item, "uri"));
    if (uri && strncmp(uri, "data:", 5) == 0) {
        if (!cb_gltf_decode_uri(uri, &buffer->owned)) {
            return CB_GLTF_REFUSE(gltf, gltf->buffers, index, "its data is not base64");
        }
    } else if (uri) {
        CB_TRY(load_file(gltf, uri, cb_gltf_whole(cb_gltf_get(item, "byteLength"), 0),
                         &buffer->owned));
    }
    if (buffer->owned.failed) {
        return CB_FAIL_MEMORY(gltf->reading->error);
    }
    buffer->bytes = uri ? cb_writer_bytes(&buffer->owned) : gltf->binary;
    return buffer->bytes.data ? CB_OK
                              : CB_GLTF_REFUSE(gltf, gltf->buffers, index, "it has no data");
}

cb_status cb_gltf_digest(cb_gltf *gltf, cb_digest *digest)
{
    *digest = gltf->digest;
    for (size_t i = 0; i < gltf->buffers.count; i++) {
        const cb_bytes *bytes = &gltf->loaded[i].bytes;
        CB_TRY(bytes->data ? CB_OK : load_buffer(gltf, i));
        const cb_digest chain[] = {*digest, cb_hash128(bytes->data, bytes->size)};
        *digest = cb_hash128(chain, sizeof chain);
    }
    return CB_OK;
}

cb_status cb_gltf_view(cb_gltf *gltf, const cJSON *reference, cb_bytes *bytes, size_t *stride)
{
    size_t index, buffer;
    CB_TRY(cb_gltf_follow(gltf, &gltf->views, reference, &index));
    const cJSON *view = gltf->views.items[index];
    CB_TRY(cb_gltf_follow(gltf, &gltf->buffers, cb_gltf_get(view, "buffer"), &buffer));
    if (!gltf->loaded[buffer].bytes.data) {
        CB_TRY(load_buffer(gltf, buffer));
    }
    cb_reader from = cb_reader_of(gltf->loaded[buffer].bytes);
    cb_reader_take(&from, cb_gltf_whole(cb_gltf_get(view, "byteOffset"), 0), 1);
    bytes->size = cb_gltf_whole(cb_gltf_get(view, "byteLength"), SIZE_MAX);
    bytes->data = cb_reader_take(&from, bytes->size, 1);
    *stride = cb_gltf_whole(cb_gltf_get(view, "byteStride"), 0);
    return bytes->data && *stride <= MAX_STRIDE
               ? CB_OK
               : CB_GLTF_REFUSE(gltf, gltf->views, index, "it does not fit in its buffer");
}

static size_t size_of(size_t type)
{
    return type == CB_GLTF_BYTE || type == CB_GLTF_UNSIGNED_BYTE     ? 1
           : type == CB_GLTF_SHORT || type == CB_GLTF_UNSIGNED_SHORT ? 2
           : type == CB_GLTF_UNSIGNED_INT || type == CB_GLTF_FLOAT   ? 4
                                                                     : 0;
}

static double component(const uint8_t *bytes, size_t type, bool normalized)
{
    uint32_t bits = 0;
    for (size_t i = size_of(type); i-- > 0;) {
        bits = bits << 8 | bytes[i];
    }
    if (type == CB_GLTF_FLOAT) {
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    const bool is_signed = type == CB_GLTF_BYTE || type == CB_GLTF_SHORT;
    const double range = (double)(UINT64_C(1) << 8 * size_of(type));
    const double value = is_signed && bits >= range / 2 ? bits - range : bits;
    return normalized ? fmax(value / ((is_signed ? range / 2 : range) - 1), -1) : value;
}

static double sparse_index(const cb_gltf_accessor *a, size_t i)
{
    return component(a->sparse_indices + i * size_of(a->sparse_index_type), a->sparse_index_type,
                     false);
}

// Finds `count` items, one or more, where `source` says that they are. Leaves *data NULL if they do
// not fit. Without `stride` they lie side by side.
static cb_status locate(cb_gltf *gltf, const cJSON *source, size_t count, size_t item_size,
                        const uint8_t **data, size_t *stride)
{
    cb_bytes view;
    size_t step;
    CB_TRY(cb_gltf_view(gltf, cb_gltf_get(source, "bufferView"), &view, &step));
    step = stride && step > 0 ? step : item_size;
    cb_reader from = cb_reader_of(view);
    cb_reader_take(&from, cb_gltf_whole(cb_gltf_get(source, "byteOffset"), 0), 1);
    const uint8_t *first = cb_reader_take(&from, count - 1, step);
    *data = cb_reader_take(&from, 1, item_size) && step >= item_size ? first : NULL;
    if (stride) {
        *stride = step;
    }
    return CB_OK;
}

static cb_status open_sparse(cb_gltf *gltf, const cJSON *sparse, size_t index, cb_gltf_accessor *a)
{
    const cJSON *indices = cb_gltf_get(sparse, "indices");
    a->sparse_count = cb_gltf_whole(cb_gltf_get(sparse, "count"), 0);
    a->sparse_index_type = cb_gltf_whole(cb_gltf_get(indices, "componentType"), 0);
    if (a->sparse_count == 0) {
        return CB_OK;
    }
    if (size_of(a->sparse_index_type) > 0) {
        CB_TRY(locate(gltf, indices, a->sparse_count, size_of(a->sparse_index_type),
                      &a->sparse_indices, NULL));
        CB_TRY(locate(gltf, cb_gltf_get(sparse, "values"), a->sparse_count,
                      a->width * size_of(a->component_type), &a->sparse_values, NULL));
    }
    bool fits = a->sparse_indices && a->sparse_values;
    for (size_t i = 0; fits && i < a->sparse_count; i++) {
        fits = sparse_index(a, i) >= 0 && sparse_index(a, i) < (double)a->count;
    }
    return fits ? CB_OK
                : CB_GLTF_REFUSE(gltf, gltf->accessors, index, "its sparse values do not fit");
}

cb_status cb_gltf_accessor_open(cb_gltf *gltf, const cJSON *reference, size_t width,
                                cb_gltf_accessor *accessor)
{
    static const char *const types[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4"};
    size_t index;
    CB_TRY(cb_gltf_follow(gltf, &gltf->accessors, reference, &index));
    const cJSON *item = gltf->accessors.items[index];
    const char *type = cJSON_GetStringValue(cb_gltf_get(item, "type"));
    *accessor =
        (cb_gltf_accessor){.count = cb_gltf_whole(cb_gltf_get(item, "count"), SIZE_MAX),
                           .width = width,
                           .component_type = cb_gltf_whole(cb_gltf_get(item, "componentType"), 0),
                           .normalized = cJSON_IsTrue(cb_gltf_get(item, "normalized"))};
    const size_t item_size = width * size_of(accessor->component_type);
    if (!type || strcmp(type, types[width]) != 0 || item_size == 0) {
        return CB_GLTF_REFUSE(gltf, gltf->accessors, index, "its type does not suit its use");
    }
    const bool backed = cb_gltf_get(item, "bufferView") && accessor->count > 0;
    if (backed) {
        CB_TRY(locate(gltf, item, accessor->count, item_size, &accessor->data, &accessor->stride));
    }
    if (backed ? !accessor->data : accessor->count > MAX_UNBACKED_COUNT) {
        return CB_GLTF_REFUSE(gltf, gltf->accessors, index, "its count does not fit in its view");
    }
    return open_sparse(gltf, cb_gltf_get(item, "sparse"), index, accessor);
}

static void read_element(const cb_gltf_accessor *a, const uint8_t *bytes, double *values)
{
    for (size_t k = 0; k < a->width; k++) {
        values[k] =
            component(bytes + k * size_of(a->component_type), a->component_type, a->normalized);
    }
}

double *cb_gltf_accessor_values(const cb_gltf_accessor *accessor)
{
    const size_t width = accessor->width, item_size = width * size_of(accessor->component_type);
    double *values = cb_allocate(NULL, accessor->count, width * sizeof *values);
    for (size_t i = 0; values && accessor->data && i < accessor->count; i++) {
        read_element(accessor, accessor->data + i * accessor->stride, values + i * width);
    }
    for (size_t i = 0; values && i < accessor->sparse_count; i++) {
        read_element(accessor, accessor->sparse_values + i * item_size,
                     values + (size_t)sparse_index(accessor, i) * width);
    }
    return values;
}

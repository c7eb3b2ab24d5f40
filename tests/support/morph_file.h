// Writes glTF files with morph animation.
#ifndef CB_TESTS_SUPPORT_MORPH_FILE_H
#define CB_TESTS_SUPPORT_MORPH_FILE_H

#include "base/text.h"

// It starts zeroed. Accessors are numbered in the order in which they are added.
typedef struct morph_file {
    cb_writer body; // The caller's members of the root, with ' for ".
    cb_writer accessors, views, data;
    int accessor_count, view_count;
} morph_file;

// Each returns the accessor's number.
int morph_add_floats(morph_file *file, const float *values, size_t count, size_t width);
int morph_add_indices(morph_file *file, const uint32_t *indices, size_t count);

// `count` vectors, all zero but for those listed.
int morph_add_sparse(morph_file *file, size_t count, const uint32_t *indices, const float *vectors,
                     size_t listed);

// Writes a .glb, or a .gltf with "morphs.bin", and frees the rest.
cb_status morph_save(morph_file *file, const char *path, cb_error *error);

#endif

// All the arithmetic that made one triangle of a vertex animation at one frame.
#ifndef CB_INSPECT_TRIANGLE_STORY_H
#define CB_INSPECT_TRIANGLE_STORY_H

#include "base/text.h"
#include "runtime/scenery/animation/player.h"

// A morph target that moves a corner.
typedef struct cb_morph_term {
    uint32_t target; // Within its mesh.
    char *name;      // Or NULL.
    double weight;
    cb_vec3 shift; // At a weight of 1.
} cb_morph_term;

typedef struct cb_corner_story {
    uint32_t vertex, slot;
    int32_t leads[3]; // By axis: the vertex whose delta predicts its own, or -1.
    uint32_t normal_twins, tangent_twins; // How many others share each with it.
    cb_vec3 rest, offset, position, normal;
    float tangent[4];
    // In steps. `before` is zero in a key frame, and `stored` is the delta less the lead's.
    int32_t steps[3], before[3], delta[3], stored[3];
    size_t bytes[3]; // In the decompressed frame: where the lowest bit of `stored` lies.

    // From the source, if there is one.
    CB_ARRAY(cb_morph_term) terms;
    cb_vec3 exact;
} cb_corner_story;

typedef struct cb_triangle_story {
    uint32_t frame, triangle, key_frame;
    bool has_source;
    const cb_vertex_stream *stream;
    const cb_vertex_part *part;
    cb_file_span record;
    cb_vec3 normal;
    double area;
    cb_corner_story corners[3];
} cb_triangle_story;

// The story points into the player. The caller frees it, even after a failure.
cb_status cb_triangle_story_tell(cb_vertex_player *player, uint32_t frame, uint32_t triangle,
                                 cb_triangle_story *story, cb_error *error);

// Adds what the glTF file says. It must be the one that the world was built from.
cb_status cb_triangle_story_add_source(cb_triangle_story *story, const char *path, cb_error *error);

void cb_triangle_story_free(cb_triangle_story *story);

#endif

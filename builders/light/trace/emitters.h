// The faces that are much brighter than the sky, in a tree from which a point picks those that are
// strong and near (Conty Estevez and Kulla, 2018). Rays are aimed at them, since one that met a
// street lamp by chance would make a firefly.
#ifndef CB_BUILDERS_LIGHT_TRACE_EMITTERS_H
#define CB_BUILDERS_LIGHT_TRACE_EMITTERS_H

#include "builders/light/input.h"
#include "builders/light/trace/directions.h"

// Starts zeroed, and ends with cb_emitters_free.
typedef struct cb_emitters {
    const cb_light_input *input;
    uint32_t count;
    struct cb_face_emitter *leaves;
    struct cb_emitter_node *nodes;
    double *sums;     // The power of the leaves before each, and of all.
    uint32_t *places; // For each face, one more than its place among the leaves, or zero.
} cb_emitters;

typedef struct cb_emitter_pick {
    const cb_light_face *face;
    double u, v; // The weights of its second and third corners.
    cb_vec3 at;
    double density; // Of picks, for each steradian as seen from the point that asked.
} cb_emitter_pick;

enum { CB_MAX_VIEW_PARTS = 512 };

// The emitters as one point sees them, for many picks: the faces that count one by one, and the
// rest in runs. It chooses better than the tree, which knows no facing and is vague near its root.
typedef struct cb_emitter_view {
    const cb_emitters *emitters;
    cb_vec3 from;
    uint32_t count;
    // Each part's first leaf, and the weight of the parts before it. One more ends the last.
    uint32_t firsts[CB_MAX_VIEW_PARTS + 1];
    float sums[CB_MAX_VIEW_PARTS + 1];
} cb_emitter_view;

// False if memory ran out.
bool cb_emitters_find(const cb_light_input *input, cb_emitters *emitters);
void cb_emitters_free(cb_emitters *emitters);

// Picks for up to CB_VOLLEY points side by side, which is quicker than one by one. There must be an
// emitter. Of a point's three numbers from 0 to 1, the first chooses the face.
void cb_emitters_pick(const cb_emitters *emitters, const cb_vec3 *froms, const cb_vec3 *numbers,
                      size_t count, cb_emitter_pick *picks);

// The density that a pick of this point of a face has. Zero if the face is never picked.
double cb_emitters_density(const cb_emitters *emitters, cb_vec3 from, uint32_t face, cb_vec3 at);

void cb_emitter_view_open(const cb_emitters *emitters, cb_vec3 from, cb_emitter_view *view);

// About how much direct light they could give the point, as a cube's values are measured, with its
// three colours together. Nothing may be picked if it is zero.
double cb_emitter_view_light(const cb_emitter_view *view);

cb_emitter_pick cb_emitter_view_pick(const cb_emitter_view *view, cb_vec3 numbers);
double cb_emitter_view_density(const cb_emitter_view *view, uint32_t face, cb_vec3 at);

#endif

// Finds the seams of a performance's meshes, and the order in which its frames compress well.
#ifndef CB_BUILDERS_ANIMATION_ARRANGE_H
#define CB_BUILDERS_ANIMATION_ARRANGE_H

#include "builders/animation/performance.h"

// Sets the twins, handedness and slots of the head's vertices, and fills its leads. False if
// memory ran out.
bool cb_animation_arrange(cb_performance *performance, const cb_animation_head *head);

#endif

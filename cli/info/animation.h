// What `info` says of vertex animations.
#ifndef CB_CLI_INFO_ANIMATION_H
#define CB_CLI_INFO_ANIMATION_H

#include "cli/emit.h"
#include "inspect/totals/animation.h"

void cb_animation_info_emit(cb_emitter *out, const cb_animation_totals *totals);
void cb_animation_info_print(const cb_animation_totals *totals);

#endif

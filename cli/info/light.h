// The light's part of `info`.
#ifndef CB_CLI_INFO_LIGHT_H
#define CB_CLI_INFO_LIGHT_H

#include "cli/emit.h"
#include "inspect/totals/light.h"

void cb_light_info_emit(cb_emitter *out, const cb_light_totals *totals);
void cb_light_info_print(const cb_light_totals *totals);

#endif

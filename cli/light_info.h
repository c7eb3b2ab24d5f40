// The light's part of `info`.
#ifndef CB_CLI_LIGHT_INFO_H
#define CB_CLI_LIGHT_INFO_H

#include "cli/emit.h"
#include "inspect/light_totals.h"

void cb_light_info_emit(cb_emitter *out, const cb_light_totals *totals);
void cb_light_info_print(const cb_light_totals *totals);

#endif

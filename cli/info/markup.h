// The markup's part of `info`.
#ifndef CB_CLI_INFO_MARKUP_H
#define CB_CLI_INFO_MARKUP_H

#include "cli/emit.h"
#include "inspect/totals/markup.h"

void cb_markup_info_emit(cb_emitter *out, const cb_markup_totals *totals);
void cb_markup_info_print(const cb_markup_totals *totals);

#endif

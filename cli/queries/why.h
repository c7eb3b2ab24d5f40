// --why: what stands between two points, in words, in JSON and on a picture.
#ifndef CB_CLI_QUERIES_WHY_H
#define CB_CLI_QUERIES_WHY_H

#include "cli/emit.h"
#include "cli/queries/navigator.h"
#include "inspect/draw/render.h"
#include "inspect/explanation.h"

#define CB_WHY_FLAG                                                                                \
    {                                                                                              \
        .name = "why",                                                                             \
        .help = "If there is no path, name what stands in the way: a closed region, a state, a "   \
                "one-way link, a cost of inf, an obstacle, or else the nearest gap."               \
    }

// Writes "why", which is null without a sentence.
void cb_emit_why(cb_emitter *out, const cb_explanation *explanation);

// One for each cause, or NULL if memory ran out. The caller frees them.
cb_callout *cb_explanation_callouts(const cb_explanation *explanation);

#endif

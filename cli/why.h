// --why: what stands between two points, in words, in JSON and on a picture.
#ifndef CB_CLI_WHY_H
#define CB_CLI_WHY_H

#include "citybake/why.h"
#include "cli/emit.h"
#include "cli/navigator.h"
#include "inspect/render.h"

#define CB_WHY_FLAG                                                                                \
    {                                                                                              \
        .name = "why",                                                                             \
        .help = "If there is no path, name what stands in the way: a closed region, a state, a "   \
                "one-way link, a cost of inf, an obstacle, or else the nearest gap."               \
    }

// Starts zeroed. Its causes' texts last as long as the navigator.
typedef struct cb_explanation {
    cb_nav_why why;
    char *sentence; // NULL if there is a path, or if nobody asked.
} cb_explanation;

// Replaces what the explanation held. `answer` is cb_navigator_path's for the same points.
cb_status cb_ask_why(cb_navigator *navigator, cb_vec3 from, cb_vec3 to, cb_status answer,
                     cb_explanation *explanation, cb_error *error);
void cb_explanation_free(cb_explanation *explanation);

// Writes "why", which is null without a sentence.
void cb_emit_why(cb_emitter *out, const cb_explanation *explanation);

// One for each cause, or NULL if memory ran out. The caller frees them.
cb_callout *cb_explanation_callouts(const cb_explanation *explanation);

#endif

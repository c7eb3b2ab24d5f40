// What stands between two points, as causes and as a sentence.
#ifndef CB_INSPECT_EXPLANATION_H
#define CB_INSPECT_EXPLANATION_H

#include "citybake/why.h"
#include "inspect/navigator.h"

// Starts zeroed. Its causes' texts last as long as the navigator.
typedef struct cb_explanation {
    cb_nav_why why;
    char *sentence; // NULL if there is a path, or if nobody asked.
} cb_explanation;

// Replaces what the explanation held. `answer` is cb_navigator_path's for the same points.
cb_status cb_ask_why(cb_navigator *navigator, cb_vec3 from, cb_vec3 to, cb_status answer,
                     cb_explanation *explanation, cb_error *error);
void cb_explanation_free(cb_explanation *explanation);

// Its name, with plain ground as the tools spell it.
const char *cb_cause_name(const cb_nav_cause *cause);

#endif

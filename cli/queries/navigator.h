// A navigator, as the flags of a command ask for it.
#ifndef CB_CLI_QUERIES_NAVIGATOR_H
#define CB_CLI_QUERIES_NAVIGATOR_H

#include "cli/agents.h"
#include "cli/queries/marks.h"
#include "cli/queries/obstacles.h"
#include "cli/queries/platforms.h"
#include "cli/states.h"
#include "inspect/navigator.h"

// The flags that cb_navigator_open reads, with those of cli/queries/marks.h.
#define CB_COST_FLAG                                                                               \
    {                                                                                              \
        .name = "cost", .kind = CB_FLAG_TEXT, .value = "AREA=N", .repeatable = true,               \
        .help = "What a metre of an area costs, in place of the scene's figure; inf keeps off "    \
                "it. The area \"" CB_DEFAULT_AREA "\" is all other ground. Repeatable."            \
    }

// For the commands that find paths.
#define CB_FOLLOW_GROUND_FLAG                                                                      \
    {                                                                                              \
        .name = "follow-ground",                                                                   \
        .help = "Add points to the path where the ground rises and falls. Default: only the "      \
                "corners seen from above."                                                         \
    }

// Opens the command's first operand. Close the navigator whatever the result.
cb_status cb_navigator_open(const cb_arguments *arguments, const char *agent,
                            cb_navigator *navigator, cb_error *error);

#endif

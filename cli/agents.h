// --agent and --medium: whose question it is, and so whether the navmesh or the octree answers it.
#ifndef CB_CLI_AGENTS_H
#define CB_CLI_AGENTS_H

#include "cli/command.h"

#define CB_AGENT_FLAG                                                                              \
    {                                                                                              \
        .name = "agent", .kind = CB_FLAG_TEXT, .value = "NAME",                                    \
        .help = "Which agent. Default: the scene's first that the world has data for."             \
    }
#define CB_MEDIUM_FLAG                                                                             \
    {                                                                                              \
        .name = "medium", .kind = CB_FLAG_TEXT, .value = "NAME",                                   \
        .help = "Keep the agent to one of its media: ground, air or water. Default: all of them."  \
    }

// The media that the question is about. At least one is set.
typedef struct cb_agent_choice {
    char *name;
    bool walks, flies, swims;
    bool lacks_navmesh; // It would walk as well, had the navmesh been built.
} cb_agent_choice;

static inline bool cb_agent_is_aloft(const cb_agent_choice *choice)
{
    return choice->flies || choice->swims;
}

typedef cb_status cb_agent_answer(const cb_arguments *arguments, const cb_agent_choice *choice,
                                  cb_error *error);

// Chooses from the world that is the command's first operand, checks the flags, and then answers.
// If the world has neither navmesh nor octree, the choice is a walker without a name.
cb_status cb_answer_for_agent(const cb_arguments *arguments, cb_agent_answer *answer,
                              cb_error *error);

// The same, but the default agent is the first that flies or swims, and one that only walks is
// refused.
cb_status cb_answer_for_agent_aloft(const cb_arguments *arguments, cb_agent_answer *answer,
                                    cb_error *error);

// Refuses those of the command's flags that belong to a medium which was not chosen.
cb_status cb_agent_check_flags(const cb_arguments *arguments, const cb_agent_choice *choice,
                               cb_error *error);

// Refuses any of these flags, which end with NULL, in the words "--FLAG `reason`".
cb_status cb_refuse_flags(const cb_arguments *arguments, const char *const *names,
                          const char *reason, cb_error *error);

#endif

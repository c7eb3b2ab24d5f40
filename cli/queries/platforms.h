// Platforms on the command line: the flag that places them, and their part of `info`.
#ifndef CB_CLI_QUERIES_PLATFORMS_H
#define CB_CLI_QUERIES_PLATFORMS_H

#include "citybake/world.h"
#include "cli/command.h"
#include "cli/emit.h"
#include "inspect/sources/nav_source.h"

#define CB_PLATFORM_FLAG                                                                           \
    {                                                                                              \
        .name = "platform", .kind = CB_FLAG_TEXT, .value = "NAME=X,Y,Z[,YAW]", .repeatable = true, \
        .help = "Place one of the scene's platforms, turned by YAW degrees, with its docks open. " \
                "Repeatable."                                                                      \
    }

// Adds the platforms that the flags name, if the command takes them, and loads the zones at their
// docks. All that waits for the world's next update.
cb_status cb_platforms_place(const cb_arguments *arguments, const cb_nav_source *source,
                             cb_world *world, cb_error *error);

// The member "platforms" of `info`, and its lines for people.
void cb_platforms_emit(cb_emitter *out, const cb_nav_source *source);
void cb_platforms_print(const cb_nav_source *source);

#endif

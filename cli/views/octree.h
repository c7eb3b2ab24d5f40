// `render` and `export` for the octree, each with the search for a path if one is asked for.
#ifndef CB_CLI_VIEWS_OCTREE_H
#define CB_CLI_VIEWS_OCTREE_H

#include "cli/queries/flight.h"

#define CB_VIEW_RADIUS_M 64.0 // The default for --radius.

#define CB_VIEW_RADIUS_FLAG(most_m)                                                                \
    {                                                                                              \
        .name = "radius", .kind = CB_FLAG_NUMBER, .value = "R",                                    \
        .help = "Metres from --at to each side of the square. Default: 64.", .least = 0.1,         \
        .most = (most_m)                                                                           \
    }

#define CB_VIEW_PATH_FLAGS                                                                         \
    {.name = "from", .kind = CB_FLAG_POINT, .value = "X,Y,Z", .help = "A path's start."},          \
    {                                                                                              \
        .name = "to", .kind = CB_FLAG_POINT, .value = "X,Y,Z", .help = "Its goal."                 \
    }

// Each writes its file even if there is no path, and then returns the path's answer.
cb_status cb_octree_render(const cb_arguments *arguments, const cb_agent_choice *choice,
                           const cb_render_def *def, cb_error *error);
cb_status cb_octree_export(const cb_arguments *arguments, const cb_agent_choice *choice,
                           cb_error *error);

// Refuses flags of a view or a path that lack their companions, or contradict each other.
cb_status cb_check_view_flags(const cb_arguments *arguments, cb_error *error);

// What `render` says of any picture: members of its JSON, or lines for people and a warning.
void cb_emit_picture(cb_emitter *out, const char *file, const cb_render_report *report);
void cb_print_picture(const char *file, const cb_render_report *report);

#endif

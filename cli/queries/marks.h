// Regions and links on the command line: the flags that change them, and their part of the output.
#ifndef CB_CLI_QUERIES_MARKS_H
#define CB_CLI_QUERIES_MARKS_H

#include "citybake/nav.h"
#include "cli/command.h"
#include "cli/emit.h"
#include "inspect/totals/summary.h"

#define CB_REGION_FLAGS                                                                            \
    {.name = "open",                                                                               \
     .kind = CB_FLAG_TEXT,                                                                         \
     .value = "REGION",                                                                            \
     .repeatable = true,                                                                           \
     .help = "Open a region. Repeatable."},                                                        \
    {                                                                                              \
        .name = "close", .kind = CB_FLAG_TEXT, .value = "REGION", .repeatable = true,              \
        .help = "Close a region. Repeatable."                                                      \
    }

// For the commands that find paths.
#define CB_MARK_COST_FLAGS                                                                         \
    {.name = "region-cost",                                                                        \
     .kind = CB_FLAG_TEXT,                                                                         \
     .value = "REGION=N",                                                                          \
     .repeatable = true,                                                                           \
     .help = "What a region multiplies the ground's cost by, in place of the scene's figure; "     \
             "inf closes it. Repeatable."},                                                        \
    {                                                                                              \
        .name = "link-cost", .kind = CB_FLAG_TEXT, .value = "KIND=N", .repeatable = true,          \
        .help = "Multiply the cost of the links of a kind; inf keeps off them. Repeatable."        \
    }

// Reads "NAME=N" or "NAME=inf". `wanted` begins the complaint. The caller frees the name.
cb_status cb_parse_cost(const char *text, const char *wanted, const char *example, char **name,
                        double *cost, cb_error *error);

// Changes the source's regions and kinds of link as the flags say. The command declares
// CB_REGION_FLAGS, and may declare CB_MARK_COST_FLAGS.
cb_status cb_marks_read_flags(const cb_arguments *arguments, cb_nav_source *source,
                              cb_error *error);

// Gives the source's regions to a world, which it updates.
cb_status cb_marks_set_regions(const cb_nav_source *source, cb_world *world, cb_error *error);

// The members "regions" and "links" of `info`, and its lines for people.
void cb_marks_emit(cb_emitter *out, const cb_nav_source *source, const cb_summary *summary);
void cb_marks_print(const cb_nav_source *source, const cb_summary *summary);

// The member "links" of a path, which is NULL if there is none.
void cb_emit_path_links(cb_emitter *out, const cb_nav_path *path);

// The line for a link that leaves from this point of the path, if one does.
void cb_print_path_link(const cb_nav_path *path, uint32_t point);

#endif

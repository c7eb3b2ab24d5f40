// `render --camera`.
#ifndef CB_CLI_VIEWS_CAMERA_H
#define CB_CLI_VIEWS_CAMERA_H

#include "cli/command.h"
#include "inspect/draw/render.h"

#define CB_CAMERA_FLAGS                                                                            \
    {.name = "camera",                                                                             \
     .kind = CB_FLAG_POINT,                                                                        \
     .value = "X,Y,Z",                                                                             \
     .help = "Ray-trace the view from this point towards --at. The next five flags go with it."},  \
        {.name = "what",                                                                           \
         .kind = CB_FLAG_TEXT,                                                                     \
         .value = "NAME",                                                                          \
         .help = "art (the default), impostors (with hibernates), both (art within --radius, "     \
                 "and impostors beyond) or light (the baked grid on white)."},                     \
        {.name = "fov",                                                                            \
         .kind = CB_FLAG_NUMBER,                                                                   \
         .value = "DEGREES",                                                                       \
         .help = "The field of view from side to side. Default: 70.",                              \
         .least = 0.1,                                                                             \
         .most = 170},                                                                             \
        {.name = "height",                                                                         \
         .kind = CB_FLAG_INTEGER,                                                                  \
         .value = "N",                                                                             \
         .help =                                                                                   \
             "Rows of pixels. Default: 9/16 of --size, which is then the width, by default 1280.", \
         .least = 1,                                                                               \
         .most = CB_RENDER_MOST_SIZE},                                                             \
        {.name = "samples",                                                                        \
         .kind = CB_FLAG_INTEGER,                                                                  \
         .value = "N",                                                                             \
         .help = "Rays for each pixel. Default: 4.",                                               \
         .least = 1,                                                                               \
         .most = 1024},                                                                            \
    {                                                                                              \
        .name = "exposure", .kind = CB_FLAG_NUMBER, .value = "STOPS",                              \
        .help = "Brighten the picture, or darken it. Default: 0.", .least = -20, .most = 20        \
    }

// Refuses the flags of a camera without --camera, and those of the view from above with it.
cb_status cb_check_camera_flags(const cb_arguments *arguments, cb_error *error);

cb_status cb_camera_view(const cb_arguments *arguments, cb_error *error);

#endif

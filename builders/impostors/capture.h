// Pictures of the original from six sides, painted into an atlas.
#ifndef CB_BUILDERS_IMPOSTORS_CAPTURE_H
#define CB_BUILDERS_IMPOSTORS_CAPTURE_H

#include "builders/impostors/subject.h"
#include "builders/texture/image.h"

typedef struct cb_capture_canvas {
    cb_image layers[CB_IMPOSTOR_LAYERS]; // One that shows nothing has no texels.
    float emission_scale;
} cb_capture_canvas;

// Paints the patches of subjects that are laid out in this sheet, and sets their layers and the
// sheet's. The canvas starts zeroed, and the caller frees its texels even after a failure.
cb_status cb_capture(const cb_unit *unit, cb_subjects *subjects, cb_atlas_sheet *sheet,
                     cb_capture_canvas *canvas, cb_error *error);

#endif

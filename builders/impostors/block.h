// Painted impostors as their two chunks.
#ifndef CB_BUILDERS_IMPOSTORS_BLOCK_H
#define CB_BUILDERS_IMPOSTORS_BLOCK_H

#include "builders/impostors/capture.h"

// It uses up the canvas's texels. False if memory ran out.
bool cb_impostor_block_write(const cb_unit *unit, const cb_subjects *subjects, cb_atlas_sheet sheet,
                             cb_capture_canvas *canvas, cb_output *output);

#endif

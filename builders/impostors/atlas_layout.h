// Where the pictures of a block's impostors go in its atlas.
#ifndef CB_BUILDERS_IMPOSTORS_ATLAS_LAYOUT_H
#define CB_BUILDERS_IMPOSTORS_ATLAS_LAYOUT_H

#include "builders/impostors/subject.h"

// Half a texel of the smallest mip, so that bilinear filtering never reaches another picture.
#define CB_ATLAS_PADDING (1 << (CB_IMPOSTOR_MIPS - 2))

// Sets each subject's patches and sides, and the sheet's size. If they do not fit, all get fewer
// texels to the metre.
//   CB_ERR_INPUT  There are more sides than the largest atlas has cells.
cb_status cb_atlas_lay_out(cb_subjects *subjects, cb_atlas_sheet *sheet, cb_error *error);

#endif

#include "builders/light/trace/faces.h"

#include "base/status.h"

#include <string.h>

cb_status cb_light_rays_make(const cb_light_input *input, cb_rays **rays, cb_error *error)
{
    CB_TRY(cb_rays_create(rays, error));
    for (size_t i = 0; i < cb_light_face_count(input); i++) {
        const cb_light_face *face = cb_light_face_at(input, i);
        cb_rays_face added = {.tag = (uint32_t)i};
        memcpy(added.corners, face->corners, sizeof added.corners);
        if (!face->is_lid && !cb_rays_add(*rays, &added)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return cb_rays_finish(*rays, error);
}

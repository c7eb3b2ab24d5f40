// A whole build whose baking is done on the farm.
#ifndef CB_BUILDERS_FARM_BUILD_H
#define CB_BUILDERS_FARM_BUILD_H

#include "builders/farm/farm.h"

// As cb_build, with the failures of cb_farm_run too. `farm.shards` may be zero, to suit the work.
// The report counts the units that the farm baked as run.
cb_status cb_farm_build(const cb_build_def *def, cb_farm_def farm, cb_build_report *report,
                        int *stop_signal, cb_error *error);

#endif

#include "inspect/simulate/system.h"

const cb_system *const cb_systems[CB_MAX_SYSTEMS + 1] = {NULL};

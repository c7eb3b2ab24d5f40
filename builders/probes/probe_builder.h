// The reflection probes' row in the table of builders.
#ifndef CB_BUILDERS_PROBES_PROBE_BUILDER_H
#define CB_BUILDERS_PROBES_PROBE_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_probe_builder;

#endif

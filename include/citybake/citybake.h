// The whole Citybake runtime. Space is right-handed, in metres, +Y up.
#ifndef CITYBAKE_CITYBAKE_H
#define CITYBAKE_CITYBAKE_H

#include "citybake/air.h"
#include "citybake/air_curve.h"
#include "citybake/air_mover.h"
#include "citybake/air_path.h"
#include "citybake/air_rebuild.h"
#include "citybake/art.h"
#include "citybake/body.h"
#include "citybake/collision.h"
#include "citybake/core.h"
#include "citybake/cutouts.h"
#include "citybake/follower.h"
#include "citybake/ground_mover.h"
#include "citybake/hibernates.h"
#include "citybake/impostors.h"
#include "citybake/light.h"
#include "citybake/nav.h"
#include "citybake/platforms.h"
#include "citybake/regions.h"
#include "citybake/reload.h"
#include "citybake/routes.h"
#include "citybake/save.h"
#include "citybake/streamer.h"
#include "citybake/textures.h"
#include "citybake/transitions.h"
#include "citybake/trips.h"
#include "citybake/why.h"
#include "citybake/world.h"
#include "citybake/zones.h"

#endif

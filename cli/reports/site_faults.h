// `spawns --off`.
#ifndef CB_CLI_REPORTS_SITE_FAULTS_H
#define CB_CLI_REPORTS_SITE_FAULTS_H

#include "citybake/world.h"
#include "cli/command.h"

cb_status cb_answer_site_faults(const cb_arguments *arguments, const cb_world *world,
                                cb_error *error);

#endif

#include "base/memory.h"
#include "citybake/tick.h"

static const char *const names[] = {
    [CB_EVENT_LOST] = "lost",
    [CB_EVENT_CRIME_STARTED] = "crime_started",
    [CB_EVENT_CRIME_ENDED] = "crime_ended",
    [CB_EVENT_VIGNETTE_STARTED] = "vignette_started",
    [CB_EVENT_VIGNETTE_ENDED] = "vignette_ended",
    [CB_EVENT_INCIDENT_DROPPED] = "incident_dropped",
    [CB_EVENT_CRITTERS_SCATTERED] = "critters_scattered",
    [CB_EVENT_CRITTERS_RETURNED] = "critters_returned",
    [CB_EVENT_PEDESTRIAN_FLED] = "pedestrian_fled",
    [CB_EVENT_PEDESTRIAN_CALMED] = "pedestrian_calmed",
    [CB_EVENT_PEDESTRIAN_REACTED] = "pedestrian_reacted",
    [CB_EVENT_PEDESTRIAN_JOINED] = "pedestrian_joined",
    [CB_EVENT_PEDESTRIAN_LEFT] = "pedestrian_left",
    [CB_EVENT_PEDESTRIAN_PROMOTED] = "pedestrian_promoted",
    [CB_EVENT_PEDESTRIAN_DEMOTED] = "pedestrian_demoted",
    [CB_EVENT_CAR_STOPPED] = "car_stopped",
    [CB_EVENT_COMMAND_DONE] = "command_done",
    [CB_EVENT_COMMAND_FAILED] = "command_failed",
    [CB_EVENT_BOT_SIGNAL] = "bot_signal",
    [CB_EVENT_BOT_DROPPED] = "bot_dropped",
    [CB_EVENT_MELEE_JOB] = "melee_job",
    [CB_EVENT_RANGED_JOB] = "ranged_job",
    [CB_EVENT_JOB_STOLEN] = "job_stolen",
    [CB_EVENT_JOB_CANCELLED] = "job_cancelled",
    [CB_EVENT_SPECIAL_ATTACK] = "special_attack",
    [CB_EVENT_AIR_AGGRESSION] = "air_aggression",
    [CB_EVENT_BEAT_TO_THE_PUNCH] = "beat_to_the_punch",
    [CB_EVENT_ATTACK_WARNING] = "attack_warning",
    [CB_EVENT_ATTACK_HIT] = "attack_hit",
    [CB_EVENT_ATTACK_MISSED] = "attack_missed",
    [CB_EVENT_SHOT_FIRED] = "shot_fired",
    [CB_EVENT_BOT_REACTED] = "bot_reacted",
    [CB_EVENT_BOT_RESPONDED] = "bot_responded",
    [CB_EVENT_BOT_DIED] = "bot_died",
    [CB_EVENT_REPOSITION] = "reposition",
    [CB_EVENT_BOT_SUSPICIOUS] = "bot_suspicious",
    [CB_EVENT_BOT_ALERTED] = "bot_alerted",
    [CB_EVENT_BOT_CALMED] = "bot_calmed",
    [CB_EVENT_TARGET_CHANGED] = "target_changed",
    [CB_EVENT_BOT_SEARCHING] = "bot_searching",
    [CB_EVENT_TAKEDOWN] = "takedown",
    [CB_EVENT_BODY_FOUND] = "body_found",
};

const char *cb_event_name(cb_event_kind kind)
{
    return (size_t)kind < CB_COUNT_OF(names) ? names[kind] : NULL;
}

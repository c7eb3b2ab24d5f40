#include "runtime/ai/senses/aggro.h"

#include "base/maths.h"

// Within this, all are equally near. Otherwise a step in a clinch would double a share.
#define ARMS_LENGTH_M 1.5

cb_grudge *cb_grudges_find(cb_grudges *grudges, cb_bot_id id)
{
    for (int i = 0; id && i < CB_MAX_GRUDGES; i++) {
        if (grudges->items[i].id == id) {
            return &grudges->items[i];
        }
    }
    return NULL;
}

static double worth(const cb_grudges *grudges, const cb_grudge *grudge)
{
    if (!grudge->id) {
        return -1;
    }
    return grudge->id == grudges->target ? INFINITY : grudge->aggro;
}

cb_grudge *cb_grudges_learn(cb_grudges *grudges, cb_bot_id id, double now_s)
{
    cb_grudge *grudge = cb_grudges_find(grudges, id);
    if (!grudge) {
        grudge = grudges->items;
        for (int i = 1; i < CB_MAX_GRUDGES; i++) {
            if (worth(grudges, &grudges->items[i]) < worth(grudges, grudge)) {
                grudge = &grudges->items[i];
            }
        }
        *grudge = (cb_grudge){.id = id};
    }
    grudge->known_at_s = now_s;
    return grudge;
}

void cb_grudges_drop(cb_grudges *grudges, cb_grudge *grudge)
{
    if (grudges->target == grudge->id) {
        grudges->target = 0;
    }
    *grudge = (cb_grudge){0};
}

void cb_grudges_advance(cb_grudges *grudges, const cb_ai_aggro *rules, double dt_s)
{
    double nearest_m = INFINITY;
    for (int i = 0; i < CB_MAX_GRUDGES; i++) {
        if (grudges->items[i].id) {
            nearest_m = CB_MIN(nearest_m, grudges->items[i].distance_m);
        }
    }
    for (int i = 0; i < CB_MAX_GRUDGES; i++) {
        cb_grudge *grudge = &grudges->items[i];
        grudge->aggro /= 1 + rules->decay_per_s * dt_s;
        if (grudge->id && grudge->distance_m <= rules->proximity_m) {
            const double share =
                CB_MAX(nearest_m, ARMS_LENGTH_M) / CB_MAX(grudge->distance_m, ARMS_LENGTH_M);
            grudge->aggro += rules->proximity_per_s * share * dt_s;
        }
    }
}

static bool outranks(const cb_grudge *a, const cb_grudge *b)
{
    return a->aggro != b->aggro ? a->aggro > b->aggro : a->distance_m < b->distance_m;
}

void cb_grudges_choose(cb_grudges *grudges, const cb_ai_aggro *rules, double now_s)
{
    const cb_grudge *best = NULL, *present = cb_grudges_find(grudges, grudges->target);
    for (int i = 0; i < CB_MAX_GRUDGES; i++) {
        if (grudges->items[i].id && (!best || outranks(&grudges->items[i], best))) {
            best = &grudges->items[i];
        }
    }
    if (best && (!present || (now_s - grudges->chosen_at_s >= rules->hold_s &&
                              best->aggro > present->aggro * rules->switch_ratio))) {
        grudges->target = best->id;
        grudges->chosen_at_s = now_s;
    }
}

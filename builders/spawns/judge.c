#include "builders/spawns/judge.h"

#include "builders/scene/intern.h"
#include "builders/spawns/surroundings.h"

// Labels are those at the knees, so that a volume that rests on the ground holds its sites.
#define LABEL_HEIGHT_M 0.25

typedef struct label_set {
    uint64_t hashes[2 * CB_MAX_LABELS]; // Ascending.
    uint32_t count;
} label_set;

static bool has_any(const uint64_t *hashes, size_t count, const cb_name_hashes *wanted)
{
    for (size_t i = 0; i < wanted->count; i++) {
        for (size_t k = 0; k < count; k++) {
            if (hashes[k] == wanted->items[i]) {
                return true;
            }
        }
    }
    return wanted->count == 0;
}

static bool meets(const label_set *labels, const cb_needs *needs)
{
    return has_any(labels->hashes, labels->count, &needs->tags) &&
           has_any(labels->hashes, labels->count, &needs->districts);
}

static void add_labels(label_set *labels, const cb_name_hashes *more)
{
    for (uint64_t *hash = more->items; hash && hash < more->items + more->count; hash++) {
        if (!has_any(labels->hashes, labels->count, &(cb_name_hashes){hash, 1, 1})) {
            uint32_t at = labels->count++;
            for (; at > 0 && labels->hashes[at - 1] > *hash; at--) {
                labels->hashes[at] = labels->hashes[at - 1];
            }
            labels->hashes[at] = *hash;
        }
    }
}

static bool holds(cb_surveyor *surveyor, const cb_state_tests *when)
{
    return cb_cases_when(&surveyor->cases, when->items, when->count);
}

static bool is_within(const cb_surveyor *surveyor, const cb_order *order, cb_vec3 at)
{
    at.y += LABEL_HEIGHT_M;
    return cb_extent_holds(&surveyor->orders.outlines, &order->extent, at);
}

static void find_labels(cb_surveyor *surveyor, cb_vec3 at, label_set *labels)
{
    const cb_orders *orders = &surveyor->orders;
    labels->count = 0;
    for (size_t i = 0; i < orders->list.count && orders->list.items[i].kind == CB_ORDER_VOLUME;
         i++) {
        const cb_order *volume = &orders->list.items[i];
        if (is_within(surveyor, volume, at) && holds(surveyor, &volume->when)) {
            add_labels(labels, &volume->labels);
        }
    }
}

bool cb_judge_labels(cb_surveyor *surveyor, const cb_order *rule, const cb_layout_order *layout,
                     cb_vec3 at)
{
    if (!is_within(surveyor, rule, at)) {
        return false;
    }
    label_set labels;
    find_labels(surveyor, at, &labels);
    return meets(&labels, &rule->needs) && (!layout || meets(&labels, &layout->needs));
}

cb_site_cause cb_judge_ground(cb_surveyor *surveyor, const cb_order *rule, cb_vec3 at,
                              double slack_m)
{
    cb_footing *footing = &surveyor->footing;
    if (rule->materials.count > 0) {
        const cb_stratum *floor = cb_strata_floor(&surveyor->floors, at, footing->step_m).face;
        if (!floor || !has_any(&floor->material, 1, &rule->materials)) {
            return CB_CAUSE_MATERIAL;
        }
    }
    const double reach_m = cb_clearance_reach_m(rule->clearance_m);
    if (reach_m > 0) {
        const double clearance_m =
            cb_footing_rim(footing, at, reach_m).distance_m + footing->radius_m;
        if (clearance_m + slack_m < rule->clearance_m[0] ||
            (clearance_m - slack_m > rule->clearance_m[1] && reach_m == rule->clearance_m[1])) {
            return CB_CAUSE_CLEARANCE;
        }
    }
    if (cb_clearance_reach_m(rule->width_m) > 0 &&
        !cb_has_width(surveyor, at, rule->width_m, 2 * slack_m)) {
        return CB_CAUSE_WIDTH;
    }
    if (rule->way_out_m > 0 && !cb_has_way_out(surveyor, at, rule->way_out_m - slack_m)) {
        return CB_CAUSE_SHUT_IN;
    }
    return cb_stand_has_room(surveyor, at, rule->room) ? CB_CAUSE_NONE : CB_CAUSE_NO_ROOM;
}

// With slack, since the site was placed on another variant's outlines.
static void stand_by_rule(cb_surveyor *surveyor, const cb_order *rule, const cb_site_pose *pose,
                          cb_site_stand *stand)
{
    cb_footing *footing = &surveyor->footing;
    cb_vec3 ground = pose->at;
    cb_stand_slots(surveyor, pose, stand);
    if (stand->cause) {
        return;
    }
    if (!cb_footing_settle(footing, &ground, footing->step_m, footing->step_m) ||
        !cb_stand_props(surveyor, pose, footing->wobble_m)) {
        stand->cause = CB_CAUSE_CROWDED;
    } else {
        stand->cause = cb_judge_ground(surveyor, rule, ground, footing->wobble_m);
    }
}

// Writes nothing if the site is not asked for in this case.
static void judge_case(cb_surveyor *surveyor, const cb_order *order, const cb_site_pose *pose,
                       cb_writer *outcome)
{
    const bool by_rule = order->kind == CB_ORDER_RULE;
    if (!holds(surveyor, &order->when) || !holds(surveyor, &pose->layout->when) ||
        (by_rule && !cb_judge_labels(surveyor, order, pose->layout, pose->at))) {
        return;
    }
    label_set labels;
    find_labels(surveyor, pose->at, &labels);
    add_labels(&labels, &order->labels);
    cb_site_stand stand = {.cause = CB_CAUSE_LABELS};
    if (by_rule) {
        stand_by_rule(surveyor, order, pose, &stand);
    } else if (meets(&labels, &pose->layout->needs)) {
        cb_stand_slots(surveyor, pose, &stand);
    }
    cb_writer_u8(outcome, (uint8_t)stand.cause);
    cb_writer_u8(outcome, cb_site_cause_has_slot(stand.cause) ? stand.slot : 0);
    if (stand.cause == CB_CAUSE_NONE) {
        cb_writer_u32(outcome, labels.count);
        for (uint32_t i = 0; i < labels.count; i++) {
            cb_writer_u64(outcome, labels.hashes[i]);
        }
        cb_writer_u32(outcome, (uint32_t)pose->layout->slots.count);
        for (size_t i = 0; i < pose->layout->slots.count; i++) {
            cb_writer_vec3(outcome, stand.slots[i]);
        }
    }
}

// Each distinct outcome, and the cases that gave it.
typedef struct verdicts {
    cb_intern outcomes;
    CB_ARRAY(cb_case_set) cases;
} verdicts;

static bool record(verdicts *all, const cb_writer *outcome, const cb_cases *cases)
{
    const uint32_t index = cb_intern_add(&all->outcomes, outcome->data, outcome->size);
    return index != CB_NO_INDEX &&
           (index < all->cases.count || CB_PUSH(all->cases, (cb_case_set){0})) &&
           cb_case_set_add(&all->cases.items[index], cases);
}

static void write_finding(const cb_site_finding *site, const verdicts *all, cb_writer *summary)
{
    cb_writer outcomes = {0};
    for (uint32_t i = 0; i < all->cases.count; i++) {
        const cb_bytes outcome = cb_intern_key(&all->outcomes, i);
        cb_case_set_write(&all->cases.items[i], &outcomes);
        cb_writer_put(&outcomes, outcome.data, outcome.size);
    }
    cb_writer_u64(summary, site->order);
    cb_writer_vec3(summary, site->at);
    cb_writer_f64(summary, site->yaw_degrees);
    cb_writer_u32(summary, site->layout);
    cb_writer_i32(summary, site->cell_x);
    cb_writer_i32(summary, site->cell_z);
    cb_writer_u64(summary, site->rank);
    cb_writer_u32(summary, (uint32_t)outcomes.size);
    cb_writer_put(summary, outcomes.data, outcomes.size);
    summary->failed |= outcomes.failed;
    cb_writer_free(&outcomes);
}

cb_site_finding cb_finding_read(cb_reader *summary)
{
    cb_site_finding found;
    found.order = cb_reader_u64(summary);
    found.at = cb_reader_vec3(summary);
    found.yaw_degrees = cb_reader_f64(summary);
    found.layout = cb_reader_u32(summary);
    found.cell_x = cb_reader_i32(summary);
    found.cell_z = cb_reader_i32(summary);
    found.rank = cb_reader_u64(summary);
    found.outcomes.size = cb_reader_count(summary, 1);
    found.outcomes.data = cb_reader_take(summary, found.outcomes.size, 1);
    return found;
}

void cb_judge_site(cb_surveyor *surveyor, const cb_order *order, const cb_site_finding *site,
                   cb_writer *summary)
{
    const cb_site_pose pose = {site->at, site->yaw_degrees, &order->layouts.items[site->layout]};
    verdicts all = {0};
    cb_writer outcome = {0};
    bool kept = true;
    cb_cases_begin(&surveyor->cases);
    do {
        outcome.size = 0;
        judge_case(surveyor, order, &pose, &outcome);
        kept = !outcome.failed && (outcome.size == 0 || record(&all, &outcome, &surveyor->cases));
    } while (kept && cb_cases_next(&surveyor->cases));
    surveyor->is_out_of_memory |= !kept;
    write_finding(site, &all, summary);
    for (size_t i = 0; i < all.cases.count; i++) {
        cb_case_set_free(&all.cases.items[i]);
    }
    free(all.cases.items);
    cb_intern_free(&all.outcomes);
    cb_writer_free(&outcome);
}

// Compares the sites of two worlds by name, in each setting.
#include "inspect/diff/pair.h"
#include "inspect/sources/site_faults.h"
#include "runtime/life/spawns/tree.h"

#include <string.h>

#define LEAST_MOVE_M 0.25

typedef struct site_survey {
    cb_pair *pair;
    cb_spawn_tree *trees[CB_BOTH];
    cb_world_faults faults;   // The new world's.
    uint32_t firsts[CB_BOTH]; // The first form of the name in hand, or CB_SPAWN_NONE.
    const char *name;
    cb_joint_whens whens;
} site_survey;

typedef bool name_visitor(site_survey *self); // False if memory ran out.

static uint32_t next_form(const site_survey *self, int side, uint32_t site)
{
    return self->trees[side]->sites[site].next_form;
}

static const cb_spawn_key *key_of(const site_survey *self, int side, uint32_t site)
{
    return &self->trees[side]->keys[site];
}

static bool have_one_place(const site_survey *self, const uint32_t *sites)
{
    return cb_distance(key_of(self, CB_OLD, sites[CB_OLD])->at,
                       key_of(self, CB_NEW, sites[CB_NEW])->at) < LEAST_MOVE_M;
}

static bool have_equal_forms(const site_survey *self)
{
    uint32_t at[] = {self->firsts[CB_OLD], self->firsts[CB_NEW]};
    while (at[CB_OLD] != CB_SPAWN_NONE && at[CB_NEW] != CB_SPAWN_NONE && have_one_place(self, at) &&
           cb_joint_agree(&self->pair->joint, key_of(self, CB_OLD, at[CB_OLD])->when,
                          key_of(self, CB_NEW, at[CB_NEW])->when)) {
        at[CB_OLD] = next_form(self, CB_OLD, at[CB_OLD]);
        at[CB_NEW] = next_form(self, CB_NEW, at[CB_NEW]);
    }
    return at[CB_OLD] == CB_SPAWN_NONE && at[CB_NEW] == CB_SPAWN_NONE;
}

static bool visit_names(site_survey *self, name_visitor *visitor)
{
    bool ok = true;
    for (int side = 0; side < CB_BOTH; side++) {
        const cb_spawn_tree *tree = self->trees[side], *other = self->trees[!side];
        for (uint32_t i = 0; ok && i < tree->names[CB_SUBJECT_SITE].count; i++) {
            self->name = tree->names[CB_SUBJECT_SITE].items[i];
            const uint32_t twin = cb_spawn_find_name(other, CB_SUBJECT_SITE, self->name);
            self->firsts[side] = tree->first_forms[i];
            self->firsts[!side] = twin == CB_SPAWN_NONE ? twin : other->first_forms[twin];
            ok = (side == CB_NEW && twin != CB_SPAWN_NONE) || have_equal_forms(self) ||
                 visitor(self);
        }
    }
    return ok;
}

// A world that was built without sites has not lost them.
static cb_status visit_changed_names(cb_pair *pair, name_visitor *visitor, cb_error *error)
{
    site_survey self = {.pair = pair};
    cb_status status = cb_store_faults_read(&pair->stores[CB_NEW], &self.faults, error);
    for (int side = 0; status == CB_OK && side < CB_BOTH; side++) {
        status = cb_spawn_tree_open(&pair->stores[side], &self.trees[side], error);
    }
    if (status == CB_OK && self.trees[CB_OLD] && self.trees[CB_NEW] &&
        !visit_names(&self, visitor)) {
        status = CB_FAIL_MEMORY(error);
    }
    for (int side = 0; side < CB_BOTH; side++) {
        cb_spawn_tree_destroy(&pair->stores[side].allocator, self.trees[side]);
    }
    cb_world_faults_free(&self.faults);
    free(self.whens.items);
    return status;
}

static uint32_t when_of(const site_survey *self, int side, uint32_t site)
{
    return cb_joint_when(&self->pair->joint, side, key_of(self, side, site)->when);
}

static bool plan_name(site_survey *self)
{
    bool added = true;
    self->whens.count = 0;
    for (int side = 0; side < CB_BOTH; side++) {
        for (uint32_t site = self->firsts[side]; added && site != CB_SPAWN_NONE;
             site = next_form(self, side, site)) {
            added = CB_PUSH(self->whens, when_of(self, side, site));
        }
    }
    return added && cb_joint_cover(&self->pair->joint, &self->whens);
}

cb_status cb_diff_plan_sites(cb_pair *pair, cb_error *error)
{
    return visit_changed_names(pair, plan_name, error);
}

static uint32_t form_in(const site_survey *self, int side, size_t setting)
{
    uint32_t site = self->firsts[side];
    while (site != CB_SPAWN_NONE &&
           !cb_joint_holds(&self->pair->joint, when_of(self, side, site), setting)) {
        site = next_form(self, side, site);
    }
    return site;
}

static bool find_reason(const site_survey *self, size_t setting, cb_site_change *change)
{
    const cb_joint_states *joint = &self->pair->joint;
    for (size_t i = 0; i < self->faults.list.count; i++) {
        const cb_site_fault *fault = &self->faults.list.items[i];
        if (strcmp(fault->name, self->name) == 0 &&
            cb_joint_holds(joint, cb_joint_when(joint, CB_NEW, fault->when), setting)) {
            cb_error text;
            cb_site_fault_spell(fault, &text);
            change->reason = cb_format("%s", text.message);
            return change->reason != NULL;
        }
    }
    return true;
}

// The name's changes begin at `first`. It has one for each verdict.
static bool add_change(const site_survey *self, size_t first, const uint32_t *sites, size_t setting)
{
    cb_diff *diff = self->pair->diff;
    const int before = sites[CB_OLD] != CB_SPAWN_NONE ? CB_OLD : CB_NEW;
    const int after = sites[CB_NEW] != CB_SPAWN_NONE ? CB_NEW : CB_OLD;
    const cb_site_verdict verdict =
        before != after ? CB_SITE_MOVED : (after == CB_OLD ? CB_SITE_LOST : CB_SITE_GAINED);
    while (first < diff->sites.count && diff->sites.items[first].verdict != verdict) {
        first++;
    }
    if (first == diff->sites.count) {
        const cb_spawn_key *key = key_of(self, after, sites[after]);
        const cb_vec3 old_at = key_of(self, before, sites[before])->at;
        if (!CB_PUSH(diff->sites, (cb_site_change){.verdict = verdict, .at = {old_at, key->at}})) {
            return false;
        }
        cb_site_change *change = &diff->sites.items[first];
        change->name = cb_format("%s", self->name);
        change->kind =
            cb_format("%s", cb_spawn_name(self->trees[after], CB_SUBJECT_KIND, key->kind));
        if (!change->name || !change->kind || !cb_scope_begin(&self->pair->joint, &change->scope) ||
            (verdict == CB_SITE_LOST && !find_reason(self, setting, change))) {
            return false;
        }
    }
    diff->sites.items[first].scope.holds[setting] = 1;
    return true;
}

static bool compare_name(site_survey *self)
{
    cb_diff *diff = self->pair->diff;
    const size_t first = diff->sites.count;
    bool ok = true;
    for (size_t i = 0; ok && i < diff->settings.count; i++) {
        const uint32_t sites[] = {form_in(self, CB_OLD, i), form_in(self, CB_NEW, i)};
        const int count = (sites[CB_OLD] != CB_SPAWN_NONE) + (sites[CB_NEW] != CB_SPAWN_NONE);
        if (count == 1 || (count == 2 && !have_one_place(self, sites))) {
            ok = add_change(self, first, sites, i);
        }
    }
    for (size_t i = first; ok && i < diff->sites.count; i++) {
        ok = cb_scope_spell(&self->pair->joint, &diff->settings, &diff->sites.items[i].scope);
    }
    return ok;
}

static int compare_changes(const void *left, const void *right)
{
    const cb_site_change *a = left, *b = right;
    return a->verdict != b->verdict ? CB_COMPARE(a->verdict, b->verdict) : strcmp(a->name, b->name);
}

cb_status cb_diff_sites(cb_pair *pair, cb_error *error)
{
    CB_TRY(visit_changed_names(pair, compare_name, error));
    cb_diff *diff = pair->diff;
    cb_sort(diff->sites.items, diff->sites.count, sizeof *diff->sites.items, compare_changes);
    return CB_OK;
}

const char *cb_site_verdict_name(cb_site_verdict verdict)
{
    static const char *const names[] = {"lost", "gained", "moved"};
    return names[verdict];
}

#include "builders/spawns/link_step.h"

#include "builders/spawns/thin.h"
#include "builders/spawns/tree.h"
#include "builders/spawns/warn.h"

#include <string.h>

// A site that was asked for, and what became of it.
typedef struct entry {
    cb_placed_site site;
    const cb_site_finding *found; // NULL if no geometry is near it.
    const cb_scene_rule *rule;
    uint32_t condition, source;
} entry;

typedef struct linker {
    const cb_link_input *input;
    const cb_life *life;
    uint64_t tags[CB_MAX_LABELS], districts[CB_MAX_LABELS]; // Their hashes.
    CB_ARRAY(cb_site_finding) findings;                     // By order.
    CB_ARRAY(entry) entries;
    CB_ARRAY(cb_blamed_site) blamed;
    cb_site_list list;
    cb_state_tests when; // Scratch.
} linker;

static int compare_orders(const void *a, const void *b)
{
    return CB_COMPARE(((const cb_site_finding *)a)->order, ((const cb_site_finding *)b)->order);
}

static bool read_findings(linker *self)
{
    bool kept = true;
    for (size_t i = 0; i < self->input->unit_count; i++) {
        cb_reader summary = cb_reader_of(self->input->units[i].summary);
        while (kept && summary.offset < summary.size && !summary.failed) {
            kept = CB_PUSH(self->findings, cb_finding_read(&summary));
        }
    }
    cb_sort(self->findings.items, self->findings.count, sizeof(cb_site_finding), compare_orders);
    return kept;
}

// One of the order's findings, or NULL.
static cb_site_finding *find(const linker *self, uint64_t order)
{
    return self->findings.count == 0
               ? NULL
               : bsearch(&(cb_site_finding){.order = order}, self->findings.items,
                         self->findings.count, sizeof(cb_site_finding), compare_orders);
}

static const char *last_name(const linker *self)
{
    return self->list.names.items[self->list.names.count - 1];
}

static bool enter_spawn(linker *self, const cb_scene_spawn *spawn)
{
    const cb_vec3 at = spawn->at;
    if (cb_link_input_omits(self->input, at)) {
        return true;
    }
    if (!spawn->name[0] &&
        !cb_strings_add(&self->list.names, "%s@%.12g,%.12g,%.12g", spawn->kind, at.x, at.y, at.z)) {
        return false;
    }
    const cb_placed_site site = {spawn->name[0] ? spawn->name : last_name(self),
                                 spawn->kind,
                                 at,
                                 spawn->yaw_degrees,
                                 spawn->weight,
                                 .asset = spawn->asset};
    return CB_PUSH(self->entries, (entry){site, find(self, cb_spawn_id(self->input->scene, spawn)),
                                          NULL, spawn->condition, spawn->source});
}

static bool enter_candidate(linker *self, const cb_scene_rule *rule, const cb_site_finding *found)
{
    if (!cb_strings_add(&self->list.names, "%s/%d,%d", rule->name, found->cell_x, found->cell_z)) {
        return false;
    }
    const uint32_t asset = rule->assets.items[found->layout];
    const cb_placed_site site = {last_name(self), self->life->assets.items[asset].kind,
                                 found->at,       found->yaw_degrees,
                                 rule->weight,    .asset = asset};
    return CB_PUSH(self->entries, (entry){site, found, rule, rule->condition, rule->source});
}

static bool warn_of_barren_rule(const linker *self, const cb_scene_rule *rule, cb_strings *warnings)
{
    cb_writer text = {0};
    cb_scene_describe(self->input->scene, rule->source, &text);
    cb_writer_format(
        &text,
        ": it placed no site; no ground has all of its tags, districts, "
        "materials, heights, clearance, width, way_out and room, and fits one of its assets");
    const bool kept = !text.failed && cb_strings_add(warnings, "%s", (const char *)text.data);
    cb_writer_free(&text);
    return kept;
}

static bool enter_rule(linker *self, const cb_scene_rule *rule, cb_strings *warnings)
{
    const uint64_t order = cb_hash_text(rule->name);
    cb_site_finding *first = find(self, order);
    if (!first) {
        return self->input->area || warn_of_barren_rule(self, rule, warnings);
    }
    while (first > self->findings.items && first[-1].order == order) {
        first--;
    }
    size_t count = 0;
    while (first + count < self->findings.items + self->findings.count &&
           first[count].order == order) {
        count++;
    }
    bool kept = cb_candidates_thin(first, &count, rule->spacing_m);
    for (size_t i = 0; kept && i < count; i++) {
        kept = enter_candidate(self, rule, &first[i]);
    }
    return kept;
}

static bool blame(linker *self, const entry *site, uint32_t when, uint8_t cause, uint8_t slot)
{
    const cb_site_fault fault = {site->site.name, site->site.at, when,
                                 cause,           slot,          site->rule != NULL};
    return CB_PUSH(self->blamed, (cb_blamed_site){fault, site->source, site->site.asset, site->rule,
                                                  site->site.yaw_degrees});
}

static bool add_site(linker *self, cb_placed_site site, cb_reader *outcome)
{
    for (uint32_t left = cb_reader_count(outcome, sizeof(uint64_t)); left > 0; left--) {
        const uint64_t hash = cb_reader_u64(outcome);
        for (size_t i = 0; i < CB_MAX_LABELS; i++) {
            site.labels.tags |= (uint64_t)(self->tags[i] == hash) << i;
            site.labels.districts |= (uint64_t)(self->districts[i] == hash) << i;
        }
    }
    site.first_slot = (uint32_t)self->list.slots.count;
    site.slot_count = cb_reader_count(outcome, sizeof(cb_vec3));
    bool kept = CB_PUSH(self->list.sites, site);
    for (uint32_t i = 0; kept && i < site.slot_count; i++) {
        kept = CB_PUSH(self->list.slots, cb_reader_vec3(outcome));
    }
    return kept;
}

static bool settle(linker *self, const entry *each)
{
    cb_whens *whens = self->input->whens;
    cb_placed_site site = each->site;
    if (!each->found) {
        return cb_whens_add_condition(whens, self->input->scene, each->condition, &site.when) &&
               blame(self, each, site.when, CB_CAUSE_NO_GROUND, 0);
    }
    bool kept = true;
    cb_reader outcomes = cb_reader_of(each->found->outcomes);
    while (kept && outcomes.offset < outcomes.size && !outcomes.failed) {
        self->when.count = 0;
        kept = cb_when_read(&outcomes, &self->when) &&
               cb_whens_add(whens, self->when.items, self->when.count, &site.when);
        const uint8_t cause = cb_reader_u8(&outcomes), slot = cb_reader_u8(&outcomes);
        kept = kept && (cause == CB_CAUSE_NONE ? add_site(self, site, &outcomes)
                                               : blame(self, each, site.when, cause, slot));
    }
    return kept;
}

// Sites of one name stand in an order that the scene's does not change.
static int compare_entries(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    const int by_name = strcmp(a->site.name, b->site.name);
    if (by_name != 0) {
        return by_name;
    }
    const uint64_t own = a->found ? a->found->order : 0, other = b->found ? b->found->order : 0;
    if (own != other) {
        return CB_COMPARE(own, other);
    }
    const int by_kind = strcmp(a->site.kind, b->site.kind);
    return by_kind != 0 ? by_kind : CB_COMPARE(a->site.weight, b->site.weight);
}

static bool list_sites(linker *self, cb_strings *warnings)
{
    const cb_life *life = self->life;
    for (size_t i = 0; i < life->tags.count; i++) {
        self->tags[i] = cb_label_hash(life->tags.items[i], false);
    }
    for (size_t i = 0; i < life->districts.count; i++) {
        self->districts[i] = cb_label_hash(life->districts.items[i], true);
    }
    bool kept = read_findings(self);
    for (size_t i = 0; kept && i < life->spawns.count; i++) {
        kept = enter_spawn(self, &life->spawns.items[i]);
    }
    for (size_t i = 0; kept && i < life->rules.count; i++) {
        kept = enter_rule(self, &life->rules.items[i], warnings);
    }
    cb_sort(self->entries.items, self->entries.count, sizeof(entry), compare_entries);
    for (size_t i = 0; kept && i < self->entries.count; i++) {
        kept = settle(self, &self->entries.items[i]);
    }
    return kept;
}

static bool write_faults(const linker *self, cb_output *output)
{
    if (self->blamed.count == 0) {
        return true;
    }
    cb_writer *content = cb_output_add(output, CB_CHUNK_SITE_FAULTS, CB_SITE_FAULTS_VERSION);
    for (size_t i = 0; content && i < self->blamed.count; i++) {
        cb_site_fault_write(&self->blamed.items[i].fault, content);
    }
    return content && !content->failed;
}

cb_status cb_spawns_link(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                         cb_error *error)
{
    linker self = {.input = input, .life = &input->scene->life};
    if (self.life->spawns.count + self.life->rules.count == 0) {
        return CB_OK;
    }
    const bool kept = list_sites(&self, warnings) && write_faults(&self, output) &&
                      cb_sites_warn(input, self.blamed.items, self.blamed.count, warnings);
    const cb_status status =
        kept ? cb_spawn_tree_write(input, &self.list, output, error) : CB_FAIL_MEMORY(error);
    free(self.findings.items);
    free(self.entries.items);
    free(self.blamed.items);
    free(self.list.sites.items);
    free(self.list.slots.items);
    cb_strings_free(&self.list.names);
    free(self.when.items);
    return status;
}

#include "inspect/check/ground_survey.h"

#include "inspect/check/shell.h"

typedef struct surveyor {
    cb_checker *checker;
    const cb_origins *origins;
    cb_nav_source source;
    double least_area_m2;
    cb_ground_visitor *visitor;
    void *user;
    size_t count;
    bool *matters;         // By when: some variant of the gameplay zones has it.
    bool *holds, *is_done; // By setting.
} surveyor;

static void mark_whens(const surveyor *self)
{
    const cb_table *table = &self->checker->store->table;
    for (const cb_zone_entry *zone = table->zones; zone < table->zones + table->zone_count;
         zone++) {
        for (uint32_t i = 0; zone->role == CB_ZONE_KIND_GAMEPLAY && i < zone->variant_count; i++) {
            self->matters[zone->whens[i]] = true;
        }
    }
    for (uint32_t i = 0; i < self->source.links.site_count; i++) {
        self->matters[self->source.links.sites[i].when] = true;
    }
}

static bool are_alike(const surveyor *self, size_t a, size_t b)
{
    const cb_states *states = &self->checker->store->table.states;
    const cb_setting *settings = self->checker->settings;
    for (uint32_t when = 0; when < states->when_count; when++) {
        if (self->matters[when] && cb_when_holds(states, when, settings[a].values) !=
                                       cb_when_holds(states, when, settings[b].values)) {
            return false;
        }
    }
    return true;
}

static cb_status visit_agent(surveyor *self, uint32_t agent, cb_error *error)
{
    cb_shores shores = {0};
    self->source.agent = agent;
    cb_status status = cb_shores_find(&self->source, self->least_area_m2, &shores, error);
    if (status == CB_OK) {
        const cb_ground_survey survey = {self->checker, self->origins,
                                         &self->source, &self->source.settings.agents[agent],
                                         &shores,       self->holds};
        status = self->visitor(self->user, &survey, error);
    }
    cb_shores_free(&shores);
    self->count++;
    return status;
}

static cb_status visit_settings(surveyor *self, cb_error *error)
{
    CB_TRY(cb_nav_source_open(self->checker->store, NULL, &self->source, error));
    for (uint32_t i = 0; i < self->source.settings.region_count; i++) {
        self->source.settings.regions[i].open = true;
    }
    mark_whens(self);
    const size_t count = self->checker->setting_count;
    for (size_t first = 0; first < count; first++) {
        if (self->is_done[first]) {
            continue;
        }
        for (size_t i = 0; i < count; i++) {
            self->holds[i] = !self->is_done[i] && are_alike(self, first, i);
            self->is_done[i] |= self->holds[i];
        }
        cb_checker_enter(self->checker, first);
        for (uint32_t agent = 0; agent < self->source.settings.agent_count; agent++) {
            CB_TRY(visit_agent(self, agent, error));
        }
    }
    return CB_OK;
}

cb_status cb_ground_survey_run(cb_checker *checker, const cb_origins *origins, double least_area_m2,
                               cb_ground_visitor *visitor, void *user, size_t *count,
                               cb_error *error)
{
    surveyor self = {.checker = checker,
                     .origins = origins,
                     .least_area_m2 = least_area_m2,
                     .visitor = visitor,
                     .user = user,
                     .matters =
                         cb_allocate(NULL, checker->store->table.states.when_count, sizeof(bool)),
                     .holds = cb_allocate(NULL, checker->setting_count, sizeof(bool)),
                     .is_done = cb_allocate(NULL, checker->setting_count, sizeof(bool))};
    const cb_status status = self.matters && self.holds && self.is_done
                                 ? visit_settings(&self, error)
                                 : CB_FAIL_MEMORY(error);
    *count += self.count;
    cb_nav_source_close(&self.source);
    free(self.matters);
    free(self.holds);
    free(self.is_done);
    return status;
}

cb_status cb_ground_survey_report(const cb_ground_survey *survey, cb_sighting sighting,
                                  cb_vec3 from, cb_vec3 to, cb_error *error)
{
    cb_writer arguments = {0};
    cb_shell_point(&arguments, "--from", from);
    cb_shell_point(&arguments, "--to", to);
    if (survey->source->agent > 0) {
        cb_shell_flag(&arguments, "--agent", survey->agent->name);
    }
    cb_shell_word(&arguments, "--why");
    sighting.command = "path";
    sighting.arguments = (const char *)arguments.data;
    cb_status status = arguments.failed ? CB_FAIL_MEMORY(error) : CB_OK;
    for (size_t i = 0; status == CB_OK && i < survey->checker->setting_count; i++) {
        if (survey->holds[i]) {
            status = cb_checker_report(survey->checker, &sighting, i, error);
        }
    }
    cb_writer_free(&arguments);
    return status;
}

#include "tests/runtime/life/plaza.h"

#include "runtime/ground/grid.h"
#include "runtime/world.h"

#define SITE(name, asset, x, z, more)                                                              \
    ",{'type': 'spawn', 'name': '" name "', 'asset': '" asset "', 'position': [" #x ", 0, " #z     \
    "]" more "}"

#define COMMON                                                                                     \
    "{'version': 1, 'settings': {'tile_size': 32}, 'states': {'act': ['1', '2']},"                 \
    "'crimes': {"                                                                                  \
    " 'mug': {'faction': 'gang', 'cooldown': 0, 'site_cooldown': 0,"                               \
    "   'slots': [{'role': 'thug', 'position': [2, 0, 0]}],"                                       \
    "   'cutouts': [{'position': [0, 1, 0], 'size': [2, 2, 2]}],"                                  \
    "   'objects': [{'type': 'box', 'size': [1, 1, 1], 'position': [0, 0.5, 0]}]},"                \
    " 'heist': {'faction': 'gang', 'cooldown': 30, 'site_cooldown': 0},"                           \
    " 'scam': {'cooldown': 0, 'site_cooldown': 50}},"                                              \
    "'vignettes': {'nap': {'cooldown': 0, 'site_cooldown': 0},"                                    \
    " 'chat': {'weight': 6, 'cooldown': 0, 'site_cooldown': 0}},"                                  \
    "'objects': [{'type': 'box', 'size': [56, 1, 56], 'position': [0, -0.5, 0]},"                  \
    "{'type': 'box', 'size': [8, 5, 1], 'position': [0, 2.5, -10]},"                               \
    "{'type': 'volume', 'tags': ['dark'], 'size': [4, 4, 4], 'position': [0, 0, 20],"              \
    " 'when': {'act': ['2']}},"                                                                    \
    "{'type': 'spawn', 'name': 'bare', 'kind': 'vignette', 'position': [-14, 0, -14], 'weight': "  \
    "4}"

#define LASTING_SITES                                                                              \
    SITE("mug-n", "mug", 0, -20, "")                                                               \
    SITE("scam-w", "scam", -20, 0, ", 'when': {'act': ['1']}")                                     \
    SITE("heist-far", "heist", 0, 26.5, "")                                                        \
    SITE("nap-never", "nap", -20, -8, ", 'weight': 0")                                             \
    SITE("nap-a", "nap", 14, 14, "")                                                               \
    SITE("nap-b", "nap", -14, 14, ", 'weight': 2")                                                 \
    SITE("nap-c", "nap", 15, 14, "") SITE("chat-a", "chat", 14, -14, ", 'weight': 0.5")

void plaza_bake(bool is_patched)
{
    write_scene("scene.json", is_patched ? COMMON LASTING_SITES SITE("a-new", "scam", 20, 20, "")
                                               SITE("heist-e", "heist", 20, 5, "") "]}"
                                         : COMMON LASTING_SITES SITE("mug-s", "mug", 0, 20, "")
                                               SITE("heist-e", "heist", 20, 0, "") "]}");
    bake_products("scene.json", "world", "spawns,collision,art");
}

static double read_clock(void *user)
{
    return ((plaza *)user)->clock_s;
}

static void submit(void *user, cb_stream_job *job, void *data)
{
    plaza *self = user;
    assert_null(self->job);
    self->job = job;
    self->job_data = data;
}

static void run_jobs(plaza *self)
{
    while (self->job) {
        cb_stream_job *job = self->job;
        self->job = NULL;
        job(self->job_data);
    }
}

void plaza_open(plaza *self, bool streams)
{
    *self = (plaza){.game.failing_call = -1, .tick = {sizeof self->tick, .dt_s = PLAZA_STEP_S}};
    assert_int_equal(game_open_world_with(&self->game, CB_WORLD_RELOADABLE, &self->world), CB_OK);
    assert_int_equal(cb_world_load_near(self->world, (cb_vec3){0}, INFINITY, NULL), CB_OK);
    assert_int_equal(cb_world_update(self->world, NULL), CB_OK);
    if (streams) {
        const cb_streamer_def def = {sizeof def, .clock = read_clock, .submit = submit,
                                     .user = self};
        assert_int_equal(cb_streamer_create(self->world, &def, &self->streamer, NULL), CB_OK);
        cb_streamer_set_viewer(self->streamer, 0, (cb_vec3){0}, (cb_vec3){0});
    }
}

static cb_director_pace spell_out(cb_director_pace pace)
{
    pace.struct_size = sizeof pace;
    pace.cap = pace.cap ? pace.cap : -1;
    pace.near_m = pace.near_m > 0 ? pace.near_m : 10;
    pace.far_m = pace.far_m > 0 ? pace.far_m : 25;
    pace.cooldown_s = pace.cooldown_s > 0 ? pace.cooldown_s : -1;
    pace.no_repeats = pace.no_repeats ? pace.no_repeats : -1;
    return pace;
}

void plaza_direct(plaza *self, uint64_t seed, cb_director_pace crimes, cb_director_pace vignettes)
{
    crimes = spell_out(crimes);
    vignettes = spell_out(vignettes);
    const cb_director_def def = {sizeof def, .seed = seed, .streamer = self->streamer,
                                 .crimes = &crimes, .vignettes = &vignettes};
    cb_director_destroy(self->director);
    cb_error error;
    assert_ok(cb_director_create(self->world, &def, &self->director, &error), error);
}

void plaza_close(plaza *self)
{
    cb_director_destroy(self->director);
    plaza_update(self);
    plaza_update(self);
    assert_int_equal(plaza_cutouts(self), 0);
    assert_false(plaza_has_props(self));
    cb_streamer_destroy(self->streamer);
    run_jobs(self);
    cb_world_close(self->world);
    assert_int_equal(self->game.held, 0);
}

void plaza_update(plaza *self)
{
    self->clock_s += PLAZA_STEP_S;
    cb_error error;
    assert_ok(self->streamer ? cb_streamer_update(self->streamer, &error)
                             : cb_world_update(self->world, &error),
              error);
    run_jobs(self);
}

void plaza_step(plaza *self)
{
    plaza_update(self);
    const int calls = self->game.calls;
    const uint32_t reloads = cb_world_reload_count(self->world);
    cb_error error;
    assert_ok(cb_director_tick(self->director, &self->tick, &error), error);
    assert_true(!self->streamer || reloads > 0 || self->game.calls == calls);
    self->event_count = 0;
    for (cb_event event = {.struct_size = sizeof event};
         cb_director_poll(self->director, &event);) {
        assert_int_not_equal(event.kind, CB_EVENT_LOST);
        self->events[self->event_count++] = event;
    }
}

cb_event plaza_await(plaza *self, cb_event_kind kind, double within_s)
{
    for (int step = 0; step * PLAZA_STEP_S < within_s; step++) {
        plaza_step(self);
        for (int i = 0; i < self->event_count; i++) {
            if (self->events[i].kind == kind) {
                return self->events[i];
            }
        }
    }
    return (cb_event){.name = ""};
}

uint64_t plaza_stage(plaza *self, const char *site)
{
    uint64_t id;
    cb_error error;
    assert_ok(cb_director_force(self->director, site, &id, &error), error);
    assert_int_equal(plaza_await(self, CB_EVENT_CRIME_STARTED, 5).who, id);
    return id;
}

int plaza_cutouts(const plaza *self)
{
    const cb_cutout_list *list = &cb_world_ground(self->world)->cutouts;
    int count = 0;
    for (uint32_t i = 0; i < list->capacity; i++) {
        count += list->items[i].id != 0;
    }
    return count;
}

bool plaza_has_props(const plaza *self)
{
    uint32_t zone;
    assert_int_equal(cb_world_find_zone(self->world, "spawn/mug", &zone, NULL), CB_OK);
    return cb_zones_is_resident(cb_world_zones(self->world), zone);
}

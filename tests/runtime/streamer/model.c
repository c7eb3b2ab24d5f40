#include "tests/runtime/streamer/model.h"

#include "base/status.h"

static const double DISK_BYTES_PER_S = 30e6, SEEK_S = 0.012;

static const char *times[] = {"day", "night"}, *switches[] = {"off", "on"};
static cb_state_entry entries[] = {{"time", times, 2}, {"mission", switches, 2}};
static uint32_t first_tests[] = {0, 0, 1, 2, 3, 4};
static cb_state_test tests[] = {{1, MODEL_TIME, true},
                                {2, MODEL_TIME, true},
                                {2, MODEL_MISSION, true},
                                {1, MODEL_MISSION, true}};
static const cb_states states = {MODEL_STATES, 5, entries, first_tests, tests};

typedef struct load {
    uint32_t zone;
    uint64_t offset, bytes;
    uint8_t values[MODEL_STATES];
} load;

static void charge(model *self, load *work, uint64_t bytes)
{
    work->bytes += bytes;
    self->bytes += bytes;
    assert_true(self->def.budget_bytes == 0 || self->bytes <= self->def.budget_bytes);
}

static cb_status fail_if(model *self, model_zone *zone, int *left, cb_status status,
                         cb_error *error)
{
    if (*left == 0) {
        return CB_OK;
    }
    --*left;
    if (zone->failures < 8) {
        zone->failed_at_s[zone->failures++] = self->now_s;
    }
    return CB_FAIL(error, status, "it went wrong");
}

static cb_status read_piece(void *user, uint32_t index, void **handle, uint64_t offset, size_t size,
                            cb_error *error)
{
    model *self = user;
    model_zone *zone = &self->zones[index];
    assert_true(self->in_job);
    if (!*handle) {
        load *made = *handle = calloc(1, sizeof *made);
        assert_that(made, "out of memory");
        made->zone = index;
        charge(self, made, zone->facts.stored_bytes);
    }
    load *work = *handle;
    assert_int_equal(work->offset, offset);
    work->offset += size;
    zone->bytes_read += size;
    const bool seeks = offset == 0 || self->last_zone_read != index;
    self->now_s += (seeks ? SEEK_S : 0) + (double)size / DISK_BYTES_PER_S + zone->delay_s;
    self->last_zone_read = index;
    return fail_if(self, zone, &zone->failing_reads, CB_ERR_IO, error);
}

static cb_status decode(void *user, void *handle, const uint8_t *values, uint64_t *bytes,
                        cb_error *error)
{
    model *self = user;
    load *work = handle;
    model_zone *zone = &self->zones[work->zone];
    assert_true(self->in_job);
    assert_int_equal(work->offset, zone->facts.stored_bytes);
    charge(self, work, zone->facts.memory_bytes);
    work->bytes -= zone->facts.stored_bytes;
    self->bytes -= zone->facts.stored_bytes;
    *bytes = work->bytes;
    memcpy(work->values, values, MODEL_STATES);
    self->now_s += (double)zone->facts.memory_bytes / 2e9;
    return fail_if(self, zone, &zone->failing_decodes, CB_ERR_CORRUPT, error);
}

static void discard(void *user, void *handle)
{
    model *self = user;
    assert_true(self->in_job);
    self->bytes -= ((load *)handle)->bytes;
    free(handle);
}

static cb_stream_layout layout(const void *user)
{
    return (cb_stream_layout){((const model *)user)->zone_count, MODEL_TILE_M, &states};
}

static cb_stream_zone describe(const void *user, uint32_t zone)
{
    return ((const model *)user)->zones[zone].facts;
}

static uint64_t adopt(void *user, uint32_t index)
{
    const model_zone *zone = &((const model *)user)->zones[index];
    return zone->resident ? zone->facts.memory_bytes : 0;
}

static const uint8_t *values_of(const void *user)
{
    return ((const model *)user)->values;
}

static void remove_zone(void *user, uint32_t index)
{
    model *self = user;
    model_zone *zone = &self->zones[index];
    self->leaving_bytes += zone->resident ? zone->facts.memory_bytes : 0;
    zone->resident = false;
    self->changes++;
}

static cb_status offer(void *user, uint32_t index, void *handle, cb_error *error)
{
    (void)error;
    model_zone *zone = &((model *)user)->zones[index];
    zone->arrivals += !zone->resident;
    remove_zone(user, index);
    zone->resident = true;
    memcpy(zone->values, ((load *)handle)->values, MODEL_STATES);
    free(handle);
    return CB_OK;
}

static void set_values(void *user, const uint8_t *values)
{
    memcpy(((model *)user)->values, values, MODEL_STATES);
}

static void check_zone(const model *self, const model_zone *zone)
{
    const cb_stream_zone *facts = &zone->facts;
    assert_true(facts->state == CB_STREAM_NONE || self->values[facts->state] == zone->resident);
    if (!zone->resident) {
        return;
    }
    assert_true(cb_when_holds(&states, facts->when, self->values));
    for (uint32_t i = 0; i < facts->variant_count; i++) {
        assert_int_equal(cb_when_holds(&states, facts->whens[i], zone->values),
                         cb_when_holds(&states, facts->whens[i], self->values));
    }
    for (uint32_t i = 0; i < facts->need_count; i++) {
        assert_true(self->zones[facts->needs[i]].resident);
    }
}

static cb_status update(void *user, cb_error *error)
{
    (void)error;
    model *self = user;
    uint32_t tiles = 0;
    for (uint32_t i = 0; self->changes > 0 && i < self->zone_count; i++) {
        check_zone(self, &self->zones[i]);
        tiles += i < MODEL_TILES && self->zones[i].resident;
    }
    assert_true(self->def.max_tiles == 0 || tiles <= self->def.max_tiles);
    self->now_s += self->changes * self->change_cost_s;
    self->most_changes = CB_MAX(self->most_changes, self->changes);
    self->changes = 0;
    return CB_OK;
}

static void *collect(void *user)
{
    model *self = user;
    load *remains = self->leaving_bytes > 0 ? calloc(1, sizeof *remains) : NULL;
    if (remains) {
        remains->bytes = self->leaving_bytes;
        self->leaving_bytes = 0;
    }
    return remains;
}

static void close_source(void *user)
{
    model *self = user;
    self->bytes -= self->leaving_bytes;
}

static const cb_stream_calls calls = {read_piece, decode, discard,   discard,     layout,
                                      describe,   adopt,  values_of, offer,       remove_zone,
                                      set_values, update, collect,   close_source};

static double read_clock(void *user)
{
    return ((const model *)user)->now_s;
}

static void submit(void *user, cb_stream_job *job, void *data)
{
    model *self = user;
    assert_true(!self->job);
    self->job = job;
    self->job_data = data;
}

static void run_job(model *self)
{
    cb_stream_job *job = self->job;
    self->job = NULL;
    self->in_job = true;
    job(self->job_data);
    self->in_job = false;
}

uint32_t model_add(model *self, cb_stream_role role, uint64_t bytes)
{
    self->zones[self->zone_count].facts = (cb_stream_zone){.name = "some",
                                                           .role = role,
                                                           .state = CB_STREAM_NONE,
                                                           .stored_bytes = bytes,
                                                           .memory_bytes = bytes};
    return self->zone_count++;
}

uint32_t model_add_to_tile(model *self, cb_stream_role role, int x, int z, uint64_t bytes)
{
    const uint32_t zone = model_add(self, role, bytes);
    cb_stream_zone *facts = &self->zones[zone].facts;
    facts->tile_x = x;
    facts->tile_z = z;
    facts->point = model_centre(x, z);
    facts->radius_m = 1.5 * sqrt(2) * MODEL_TILE_M;
    return zone;
}

model *model_create(void)
{
    model *self = calloc(1, sizeof *self);
    assert_that(self, "out of memory");
    for (int i = 0; i < MODEL_TILES; i++) {
        model_add_to_tile(self, CB_ROLE_BASE, i % MODEL_SIDE, i / MODEL_SIDE, 20 * MODEL_MB);
    }
    return self;
}

void model_start(model *self, cb_streamer_def def)
{
    def.struct_size = sizeof def;
    def.clock = read_clock;
    def.submit = submit;
    def.user = self;
    self->def = def;
    cb_error error;
    assert_ok(
        cb_streamer_create_on(&calls, self, &(cb_allocator){0}, &def, &self->streamer, &error),
        error);
}

void model_destroy(model *self)
{
    self->in_job = true;
    cb_streamer_destroy(self->streamer);
    if (self->job) {
        run_job(self);
    }
    assert_true(!self->job);
    for (uint32_t i = 0; i < self->zone_count; i++) {
        self->bytes -= self->zones[i].resident ? self->zones[i].facts.memory_bytes : 0;
    }
    assert_int_equal(self->bytes, 0);
    free(self);
}

// A job begins when the one before has ended, and sees the clock of its own thread.
static void run_frame(model *self)
{
    assert_int_equal(cb_streamer_update(self->streamer, NULL), CB_OK);
    const double end_s = self->now_s + MODEL_FRAME_S;
    self->disk_free_s = fmax(self->disk_free_s, self->now_s);
    while (self->job && self->disk_free_s < end_s) {
        self->now_s = self->disk_free_s;
        run_job(self);
        self->disk_free_s = self->now_s;
    }
    self->now_s = end_s;
    for (cb_stream_event event = {.struct_size = sizeof event};
         cb_streamer_poll(self->streamer, &event);) {
        self->events[event.kind]++;
        self->troubled_zone = *event.message ? event.zone : self->troubled_zone;
    }
}

static bool is_late(const model *self)
{
    const int x = (int)floor(self->position.x / MODEL_TILE_M),
              z = (int)floor(self->position.z / MODEL_TILE_M);
    assert_true(x >= 1 && x < MODEL_SIDE - 1 && z >= 1 && z < MODEL_SIDE - 1);
    bool late = false;
    for (int i = 0; i < 9; i++) {
        late |= !self->zones[model_tile(x + i % 3 - 1, z + i / 3 - 1)].resident;
    }
    return late;
}

int model_move(model *self, double x_m_s, double z_m_s, double seconds)
{
    int late = 0;
    for (long frame = 0; frame < lround(seconds / MODEL_FRAME_S); frame++) {
        self->position.x += x_m_s * MODEL_FRAME_S;
        self->position.z += z_m_s * MODEL_FRAME_S;
        late += is_late(self);
        assert_int_equal(
            cb_streamer_set_viewer(self->streamer, 0, self->position, (cb_vec3){x_m_s, 0, z_m_s}),
            CB_OK);
        run_frame(self);
    }
    return late;
}

void model_stand(model *self, int x, int z, double seconds)
{
    self->position = model_centre(x, z);
    model_move(self, 0, 0, seconds);
}

cb_streamer_stats model_stats(const model *self)
{
    cb_streamer_stats stats = {.struct_size = sizeof stats};
    assert_int_equal(cb_streamer_get_stats(self->streamer, &stats), CB_OK);
    return stats;
}

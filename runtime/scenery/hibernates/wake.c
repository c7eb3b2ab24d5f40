#include "base/def.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/status.h"
#include "citybake/reload.h"
#include "runtime/scenery/hibernates/hibernates.h"

enum { DEFAULT_MAX_AWAKE = 8192, MAX_AWAKE = 1 << 28 };
#define DEFAULT_WAKE_M 100.0
#define DEFAULT_SLACK 1.2

static cb_status read_def(const cb_hibernates_def *theirs, cb_hibernates_def *def, cb_error *error)
{
    CB_TRY(cb_def_read(def, sizeof *def, theirs, "cb_hibernates_def", error));
    def->max_awake = def->max_awake ? def->max_awake : DEFAULT_MAX_AWAKE;
    def->wake_m = def->wake_m != 0 ? def->wake_m : DEFAULT_WAKE_M;
    def->sleep_m = def->sleep_m != 0 ? def->sleep_m : DEFAULT_SLACK * def->wake_m;
    if (!(def->wake_m > 0 && def->sleep_m >= def->wake_m)) {
        return CB_FAIL(
            error, CB_ERR_ARGUMENT,
            "cb_hibernates_def: wake_m (%g) must be above zero, and sleep_m (%g) no less",
            def->wake_m, def->sleep_m);
    }
    if (def->max_awake > MAX_AWAKE || def->flags & ~(uint64_t)CB_HIBERNATES_OWN_ART) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_hibernates_def: max_awake is over %d, or a flag is unknown", MAX_AWAKE);
    }
    return CB_OK;
}

cb_status cb_hibernates_create(const cb_world *world, const cb_hibernates_def *def,
                               cb_hibernates **hibernates, cb_error *error)
{
    if (!world || !hibernates) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_hibernates_create needs a world and a place for the result");
    }
    *hibernates = NULL;
    cb_hibernates made = {.world = world, .allocator = cb_world_store(world)->allocator};
    CB_TRY(read_def(def, &made.def, error));
    cb_hibernates *self = cb_allocate(&made.allocator, 1, sizeof *self);
    made.awake = cb_allocate_raw(&made.allocator, made.def.max_awake, 2 * sizeof *made.awake);
    if (!self || !made.awake) {
        cb_release(&made.allocator, self);
        cb_release(&made.allocator, made.awake);
        return CB_FAIL_MEMORY(error);
    }
    made.news = made.awake + made.def.max_awake;
    *self = made;
    *hibernates = self;
    return CB_OK;
}

void cb_hibernates_destroy(cb_hibernates *hibernates)
{
    if (hibernates) {
        const cb_allocator allocator = hibernates->allocator;
        cb_flock_index_free(&allocator, &hibernates->index);
        cb_release(&allocator, hibernates->awake);
        cb_release(&allocator, hibernates);
    }
}

bool cb_hibernates_are_current(const cb_hibernates *hibernates)
{
    return hibernates->index.flocks &&
           hibernates->revision == cb_world_zones(hibernates->world)->revision &&
           hibernates->reload_count == cb_world_reload_count(hibernates->world);
}

static cb_vec3 centre_of(const cb_flock_index *index, const cb_indexed_flock *flock,
                         uint32_t record)
{
    return cb_add(flock->origin,
                  cb_record_centre(cb_flock_record(&flock->flock, record), index->tile_size_m));
}

// Returns the record's cluster, with `first` moved back to where its batch begins.
static cb_hibernate_cluster batch_around(const cb_flock *flock, uint32_t record)
{
    uint32_t low = 0;
    for (uint32_t high = flock->cluster_count - 1; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (cb_flock_cluster(flock, middle).end <= record) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    cb_hibernate_cluster found = cb_flock_cluster(flock, low);
    while (low > 0 && cb_flock_cluster(flock, low - 1).batch == found.batch) {
        found.first = cb_flock_cluster(flock, --low).first;
    }
    return found;
}

// Only its own place and look go into it, so edits to its neighbours leave it alone. Exact copies,
// which lie in one run of the curve, are told apart by counting them.
static uint64_t id_of(const cb_flock *flock, const cb_hibernate_cluster *batch, uint32_t record)
{
    const uint8_t *own = cb_flock_record(flock, record);
    uint64_t copies = 0;
    for (uint32_t i = record; i > batch->first; i--) {
        const uint8_t *other = cb_flock_record(flock, i - 1);
        if (cb_record_word(other, 3) >> 4 != cb_record_word(own, 3) >> 4) {
            break;
        }
        copies += memcmp(other, own, CB_RECORD_SIZE) == 0;
    }
    return cb_scramble(cb_scramble(flock->twin ^ batch->model) + copies) ^
           cb_hash64(own, CB_RECORD_SIZE);
}

static cb_waker describe(const cb_flock_index *index, const cb_indexed_flock *flock,
                         uint32_t record)
{
    const cb_hibernate_cluster batch = batch_around(&flock->flock, record);
    const bool has_art = flock->art_zone != CB_NO_ART;
    return (cb_waker){.id = id_of(&flock->flock, &batch, record),
                      .twin = flock->flock.twin,
                      .centre = centre_of(index, flock, record),
                      .record = record,
                      .zone = flock->art_zone,
                      .batch = has_art ? flock->art_first_batch + batch.batch : 0,
                      .instance = has_art ? record - batch.first : 0,
                      .flock = (uint32_t)(flock - index->flocks),
                      .change = CB_HIBERNATE_WOKE};
}

static void mark(cb_flock_index *index, const cb_waker *waker, bool awake)
{
    const size_t bit = index->flocks[waker->flock].first_bit + waker->record;
    index->awake[bit / 8] =
        (uint8_t)((index->awake[bit / 8] & ~(1U << bit % 8)) | (unsigned)awake << bit % 8);
}

static void tell(cb_hibernates *self, cb_waker waker, cb_hibernate_change change)
{
    waker.change = change;
    self->news[self->news_count++] = waker;
}

static bool may_wake(const cb_hibernates *self, const cb_indexed_flock *flock)
{
    return flock->art_zone != CB_NO_ART || self->def.flags & CB_HIBERNATES_OWN_ART;
}

// The search begins where it was, which is where it is unless its tile was rebuilt.
static bool find_again(const cb_hibernates *self, const cb_waker *old, cb_waker *now)
{
    const cb_indexed_flock *flock = cb_flock_index_find(&self->index, old->twin);
    for (uint32_t i = 0; flock && may_wake(self, flock) && i < flock->flock.record_count; i++) {
        const uint32_t record = (old->record + i) % flock->flock.record_count;
        const cb_vec3 centre = centre_of(&self->index, flock, record);
        if (centre.x == old->centre.x && centre.z == old->centre.z) {
            *now = describe(&self->index, flock, record);
            if (now->id == old->id) {
                return true;
            }
        }
    }
    return false;
}

static bool is_within(cb_vec3 centre, cb_vec3 viewer, double reach_m)
{
    const cb_vec3 apart = cb_sub(centre, viewer);
    return cb_dot(apart, apart) <= reach_m * reach_m;
}

static void review_awake(cb_hibernates *self, cb_vec3 viewer, bool zones_changed, bool is_new_index)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->awake_count; i++) {
        const cb_waker old = self->awake[i];
        cb_waker now = old;
        if (!is_within(old.centre, viewer, self->def.sleep_m) ||
            (zones_changed && !find_again(self, &old, &now))) {
            if (!is_new_index) {
                mark(&self->index, &old, false);
            }
            tell(self, old, CB_HIBERNATE_SLEPT);
            continue;
        }
        if (now.zone != old.zone || now.batch != old.batch || now.instance != old.instance) {
            tell(self, now, CB_HIBERNATE_RENUMBERED);
        }
        mark(&self->index, &now, true);
        self->awake[kept++] = now;
    }
    self->awake_count = kept;
}

// False if one found no room.
static bool wake_flock(cb_hibernates *self, const cb_indexed_flock *flock, cb_vec3 viewer)
{
    cb_flock_index *index = &self->index;
    for (uint32_t i = 0; i < flock->flock.cluster_count; i++) {
        const cb_hibernate_cluster cluster = cb_flock_cluster(&flock->flock, i);
        if (cb_box_distance(cb_cluster_box(&cluster, flock->origin), viewer) > self->def.wake_m) {
            continue;
        }
        for (uint32_t record = cluster.first; record < cluster.end; record++) {
            if (cb_flock_index_is_awake(index, flock, record) ||
                !is_within(centre_of(index, flock, record), viewer, self->def.wake_m)) {
                continue;
            }
            if (self->awake_count == self->def.max_awake) {
                return false;
            }
            self->awake[self->awake_count] = describe(index, flock, record);
            mark(index, &self->awake[self->awake_count++], true);
            self->woken_count++;
        }
    }
    return true;
}

static cb_status wake_near(cb_hibernates *self, cb_vec3 viewer, cb_error *error)
{
    for (uint32_t i = 0; i < self->index.flock_count; i++) {
        const cb_indexed_flock *flock = &self->index.flocks[i];
        if (may_wake(self, flock) && cb_box_distance(flock->bounds, viewer) <= self->def.wake_m &&
            !wake_flock(self, flock, viewer)) {
            return CB_FAIL(error, CB_ERR_NO_ROOM,
                           "more than max_awake (%u) hibernates are near, so some stay asleep",
                           self->def.max_awake);
        }
    }
    return CB_OK;
}

static cb_status renew_index(cb_hibernates *self, const cb_zones *zones, cb_error *error)
{
    cb_flock_index fresh = {0};
    const cb_status status = cb_flock_index_make(zones, &fresh, error);
    cb_flock_index_free(&self->allocator, status == CB_OK ? &self->index : &fresh);
    if (status == CB_OK) {
        self->index = fresh;
    }
    return status;
}

cb_status cb_hibernates_update(cb_hibernates *hibernates, cb_vec3 viewer, cb_error *error)
{
    if (!hibernates || !cb_is_finite(viewer)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_hibernates_update needs hibernates and a finite viewer");
    }
    hibernates->woken_count = hibernates->news_count = 0;
    const cb_zones *zones = cb_world_zones(hibernates->world);
    const bool zones_changed = !cb_hibernates_are_current(hibernates);
    const bool is_new_index = zones_changed && !cb_flock_index_fits(&hibernates->index, zones);
    CB_TRY(is_new_index ? renew_index(hibernates, zones, error) : CB_OK);
    if (zones_changed) {
        cb_flock_index_match(&hibernates->index, zones);
        hibernates->revision = zones->revision;
        hibernates->reload_count = cb_world_reload_count(hibernates->world);
    }
    review_awake(hibernates, viewer, zones_changed, is_new_index);
    return wake_near(hibernates, viewer, error);
}

bool cb_hibernates_get_event(const cb_hibernates *hibernates, uint32_t index,
                             cb_hibernate_event *event)
{
    if (!hibernates || index >= hibernates->news_count + hibernates->woken_count) {
        return false;
    }
    const uint32_t first_woken = hibernates->awake_count - hibernates->woken_count;
    const cb_waker *waker = index < hibernates->news_count
                                ? &hibernates->news[index]
                                : &hibernates->awake[first_woken + index - hibernates->news_count];
    const cb_hibernate_event ours = {.change = waker->change,
                                     .id = waker->id,
                                     .centre = waker->centre,
                                     .zone = waker->zone,
                                     .batch = waker->batch,
                                     .instance = waker->instance};
    return cb_def_write(event, &ours, sizeof ours) == CB_OK;
}

bool cb_hibernates_cover(const cb_hibernates *hibernates, uint32_t zone, uint32_t batch)
{
    for (uint32_t i = 0; hibernates && i < hibernates->index.matched_count; i++) {
        const cb_indexed_flock *flock = &hibernates->index.flocks[hibernates->index.matched[i]];
        if (flock->art_zone == zone && batch >= flock->art_first_batch &&
            batch - flock->art_first_batch < flock->batch_count) {
            return true;
        }
    }
    return false;
}

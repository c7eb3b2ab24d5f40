#include "builders/pipeline/key.h"

#include "builders/pipeline/places.h"

#include "builders/pipeline/asset_jobs.h"

#include <lz4.h>

// Raise it when the same key would stand for other faces, or for other bytes in the cache: after a
// change to cb_face_at, to what counts as solid, or to compression.
enum { KEY_VERSION = 4 };

// These are hashed as they lie in memory, so their fields leave no padding.
typedef struct face_record {
    cb_vec3 corners[3];
    uint64_t surface, flags;
} face_record;

typedef struct instance_record {
    cb_transform transform;
    cb_digest shape, surfaces;
    uint64_t flags;
} instance_record;

typedef struct unit_record {
    cb_digest pass, parts, markers, uses;
    int64_t tile_x, tile_z;
    uint64_t place;
} unit_record;

typedef struct keyer {
    const cb_scene *scene;
    cb_plan *plan;
    CB_ARRAY(const cb_job *) firsts; // One job of each bin.
} keyer;

// Unlike exclusive or, a sum tells two copies of an object from none.
static cb_digest add(cb_digest a, cb_digest b)
{
    return (cb_digest){a.low + b.low, a.high + b.high};
}

// Normals turn with the instance, which the corners alone do not pin down.
static cb_digest with_look(cb_digest face, const cb_face_cursor *cursor, uint32_t triangle)
{
    const cb_mesh *mesh = &cursor->mesh->mesh;
    if (triangle >= mesh->looks.count) {
        return face;
    }
    const cb_digest digests[] = {
        face, cb_hash128(&mesh->looks.items[triangle], sizeof *mesh->looks.items),
        cb_hash128(&cursor->instance->transform, sizeof cursor->instance->transform)};
    return cb_hash128(digests, sizeof digests);
}

static cb_digest digest_of_slice(const cb_job *job, const cb_part *part)
{
    const cb_unit *unit = &job->unit;
    cb_face_cursor cursor = cb_face_cursor_of(unit->scene, part->instance);
    cb_digest sum = {0};
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        cb_face face;
        if (cb_face_at(&cursor, part->triangles[i], &face)) {
            const face_record record = {
                .corners = {face.corners[0], face.corners[1], face.corners[2]},
                .surface = unit->surfaces[face.material],
                .flags = (uint64_t)face.solidity.rank << 3 | (uint64_t)face.solidity.flipped << 2 |
                         (uint64_t)face.is_lid << 1 | face.is_water_volume};
            const cb_digest digest = cb_hash128(&record, sizeof record);
            sum = add(sum, job->pass->builder->sees_looks
                               ? with_look(digest, &cursor, part->triangles[i])
                               : digest);
        }
    }
    return sum;
}

static cb_digest digest_of_instance(const cb_pass *pass, const cb_instance *instance)
{
    const cb_digest *shapes = &pass->shapes[2 * (size_t)instance->mesh];
    const bool repainted = instance->material != CB_NO_MATERIAL;
    const instance_record record = {
        .transform = instance->transform,
        .shape = pass->builder->sees_looks ? add(shapes[0], shapes[1]) : shapes[0],
        .surfaces = repainted ? (cb_digest){pass->surfaces[instance->material], 0}
                              : pass->mesh_surfaces[instance->mesh],
        .flags = (uint64_t)instance->solid << 1 | instance->is_water_volume};
    return cb_hash128(&record, sizeof record);
}

cb_digest cb_key_with_test(cb_digest key, const cb_scene *scene, cb_state_test test)
{
    const uint64_t chain[] = {key.low,        key.high,
                              test.values,    test.state,
                              test.ends_term, scene->states.items[test.state].values.count};
    return cb_hash128(chain, sizeof chain);
}

static cb_digest with_condition(cb_digest key, const cb_scene *scene, uint32_t index)
{
    const cb_condition condition = scene->conditions.items[index];
    for (uint32_t i = 0; i < condition.clause_count; i++) {
        const cb_clause clause = scene->clauses.items[condition.first_clause + i];
        key = cb_key_with_test(key, scene, (cb_state_test){clause.values, clause.state, false});
    }
    return key;
}

cb_digest cb_key_of_part(const cb_job *job, const cb_part *part)
{
    cb_digest digest = part->triangles ? digest_of_slice(job, part)
                                       : digest_of_instance(job->pass, part->instance);
    const cb_builder *builder = job->pass->builder;
    if (builder->sets_apart && builder->sets_apart(part->instance)) {
        digest = cb_hash128(&digest, sizeof digest);
    }
    if (builder->spans_states) {
        digest = with_condition(digest, job->unit.scene, part->condition);
    }
    if (!builder->sees && !builder->place && part->instance->lod != CB_LOD_BACKDROP) {
        return digest;
    }
    // A builder that chooses or places its instances may also treat each by its `lod`, and any may
    // treat the backdrop apart.
    const cb_digest with_lod[] = {digest, {cb_instance_lod(job->unit.scene, part->instance), 0}};
    return cb_hash128(with_lod, sizeof with_lod);
}

static cb_digest digest_of_parts(const cb_job *job, bool conditional)
{
    cb_digest sum = {0};
    for (size_t i = 0; i < job->unit.part_count; i++) {
        const cb_part *part = &job->unit.parts[i];
        if ((part->condition != 0) == conditional) {
            sum = add(sum, cb_key_of_part(job, part));
        }
    }
    return sum;
}

static cb_status digest_bin(void *user, size_t index, cb_error *error)
{
    (void)error;
    const cb_job *job = ((keyer *)user)->firsts.items[index];
    job->bin->shared_digest = digest_of_parts(job, false);
    return CB_OK;
}

static int compare_bins(const void *a, const void *b)
{
    return cb_job_compare_places(*(const cb_job *const *)a, *(const cb_job *const *)b);
}

// What a tile's variants share is most of each, and is hashed once.
static cb_status digest_bins(keyer *self, const cb_crew *crew, cb_error *error)
{
    const size_t count = self->plan->jobs.count;
    if (!CB_RESERVE(self->firsts, count)) {
        return CB_FAIL_MEMORY(error);
    }
    const cb_job **jobs = self->firsts.items;
    for (size_t i = 0; i < count; i++) {
        jobs[i] = &self->plan->jobs.items[i];
    }
    cb_sort(jobs, count, sizeof *jobs, compare_bins);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || jobs[i]->bin != jobs[self->firsts.count - 1]->bin) {
            jobs[self->firsts.count++] = jobs[i];
        }
    }
    const cb_status status = cb_crew_run(crew, NULL, self->firsts.count, digest_bin, self, error);
    free(jobs);
    return status;
}

static cb_status key_job(void *user, size_t index, cb_error *error)
{
    (void)error;
    cb_job *job = &((keyer *)user)->plan->jobs.items[index];
    unit_record record = {.pass = job->pass->digest,
                          .parts = add(job->bin->shared_digest, digest_of_parts(job, true)),
                          .uses = cb_uses_digest(&job->uses),
                          .tile_x = job->unit.tile_x,
                          .tile_z = job->unit.tile_z,
                          .place = cb_place_id(job->unit.scene, job->unit.place)};
    for (size_t i = 0; i < job->unit.marker_count; i++) {
        record.markers = add(record.markers, job->unit.markers[i]->digest);
    }
    job->key = cb_hash128(&record, sizeof record);
    return CB_OK;
}

static cb_digest digest_of_shape(const cb_mesh *mesh)
{
    const size_t triangles = mesh->triangles.count;
    const cb_digest digests[] = {
        cb_hash128(mesh->vertices.items, mesh->vertices.count * sizeof *mesh->vertices.items),
        cb_hash128(mesh->triangles.items, triangles * sizeof *mesh->triangles.items),
        cb_hash128(mesh->triangle_pieces,
                   mesh->triangle_pieces ? triangles * sizeof *mesh->triangle_pieces : 0),
        {mesh->lid_count, 0}};
    return cb_hash128(digests, sizeof digests);
}

static cb_digest digest_of_surfaces(const cb_pass *pass, const cb_scene_mesh *mesh)
{
    cb_digest digest = {0};
    for (size_t i = 0; mesh->materials && i < mesh->mesh.materials.count; i++) {
        const uint64_t chain[] = {digest.low, digest.high, pass->surfaces[mesh->materials[i]]};
        digest = cb_hash128(chain, sizeof chain);
    }
    return digest;
}

static cb_status digest_mesh(void *user, size_t index, cb_error *error)
{
    (void)error;
    const keyer *self = user;
    const cb_scene_mesh *mesh = &self->scene->meshes.items[index];
    self->plan->shapes[2 * index] = digest_of_shape(&mesh->mesh);
    self->plan->shapes[2 * index + 1] =
        cb_hash128(mesh->mesh.looks.items, mesh->mesh.looks.count * sizeof *mesh->mesh.looks.items);
    for (size_t i = 0; i < self->plan->passes.count; i++) {
        const cb_pass *pass = &self->plan->passes.items[i];
        pass->mesh_surfaces[index] = digest_of_surfaces(pass, mesh);
    }
    return CB_OK;
}

static cb_digest digest_of_pass(const cb_scene *scene, const cb_pass *pass)
{
    const uint64_t versions[] = {KEY_VERSION,
                                 CB_BUNDLE_VERSION,
                                 (uint64_t)LZ4_versionNumber(),
                                 cb_hash_text(cb_version()),
                                 cb_hash_text(pass->builder->name),
                                 pass->builder->version};
    const cb_digest digests[] = {
        cb_hash128(versions, sizeof versions), cb_hash128(pass->settings.data, pass->settings.size),
        cb_hash128(&scene->settings.tile_size_m, sizeof scene->settings.tile_size_m)};
    return cb_hash128(digests, sizeof digests);
}

// No builder or setting is in it, so scenes and builders that share an asset bake it once.
static cb_digest key_of_asset(const cb_asset *asset)
{
    const uint64_t facts[] = {KEY_VERSION,
                              CB_BUNDLE_VERSION,
                              (uint64_t)LZ4_versionNumber(),
                              cb_hash_text(cb_version()),
                              asset->id.low,
                              asset->id.high,
                              asset->type,
                              asset->version};
    return cb_hash128(facts, sizeof facts);
}

cb_status cb_keys_make(const cb_scene *scene, const cb_crew *crew, cb_plan *plan, cb_error *error)
{
    plan->shapes = cb_allocate(NULL, scene->meshes.count, 2 * sizeof *plan->shapes);
    if (!plan->shapes) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < plan->passes.count; i++) {
        cb_pass *pass = &plan->passes.items[i];
        pass->digest = digest_of_pass(scene, pass);
        pass->shapes = plan->shapes;
        pass->mesh_surfaces = cb_allocate(NULL, scene->meshes.count, sizeof *pass->mesh_surfaces);
        if (!pass->mesh_surfaces) {
            return CB_FAIL_MEMORY(error);
        }
    }
    for (size_t i = 0; i < plan->assets.count; i++) {
        plan->assets.items[i].key = key_of_asset(plan->assets.items[i].asset);
    }
    keyer self = {.scene = scene, .plan = plan};
    CB_TRY(cb_crew_run(crew, NULL, scene->meshes.count, digest_mesh, &self, error));
    CB_TRY(digest_bins(&self, crew, error));
    return cb_crew_run(crew, NULL, plan->jobs.count, key_job, &self, error);
}

#include "base/memory.h"
#include "runtime/scenery/impostors/format.h"
#include "runtime/world.h"
#include "tests/support/bake.h"

// A tower on tile (0, 0), a second there in act 2 only, and a third five tiles along.
static cb_world *open_town(void)
{
    write_scene("scene.json",
                "{'version':1,'states':{'act':['1','2']},'objects':["
                "{'type':'box','size':[10,30,10],'position':[20,15,20]},"
                "{'type':'box','size':[10,50,10],'position':[60,25,20],'when':{'act':['2']}},"
                "{'type':'box','size':[10,30,10],'position':[660,15,20]}]}");
    bake_products("scene.json", "world", "impostors,art");
    cb_world *world;
    cb_error error;
    const cb_world_def def = {.struct_size = sizeof def, .path = "world"};
    assert_ok(cb_world_open(&def, &world, &error), error);
    return world;
}

static uint32_t load(cb_world *world, const char *name)
{
    uint32_t zone;
    cb_error error;
    assert_ok(cb_world_find_zone(world, name, &zone, &error), error);
    assert_ok(cb_world_load_zone(world, zone, &error), error);
    assert_ok(cb_world_update(world, &error), error);
    return zone;
}

static cb_impostor_block block_of(const cb_world *world, int32_t tile_x)
{
    cb_impostor_block block = {.struct_size = sizeof block};
    do {
        assert_true(cb_impostor_next_block(world, &block));
    } while (block.tile_x != tile_x);
    return block;
}

static bool is_hidden(const cb_world *world, int32_t tile_x)
{
    const cb_impostor_block block = block_of(world, tile_x);
    cb_impostor info = {.struct_size = sizeof info};
    assert_int_equal(cb_impostor_get_info(world, &block, 0, &info), CB_OK);
    return info.hidden;
}

static uint32_t first_mip(const cb_world *world, int32_t tile_x)
{
    const cb_impostor_block block = block_of(world, tile_x);
    cb_texture_mips mips = {.struct_size = sizeof mips};
    assert_int_equal(cb_impostor_get_atlas(world, &block, CB_IMPOSTOR_LAMPS, &mips), CB_NOT_FOUND);
    assert_int_equal(cb_impostor_get_atlas(world, &block, CB_IMPOSTOR_COLOR, &mips), CB_OK);
    for (uint32_t level = 0; level < mips.count; level++) {
        assert_int_equal(mips.mips[level].blocks != NULL, level >= mips.first);
    }
    return mips.first;
}

TEST(blocks_follow_the_zones_and_the_state)
{
    cb_world *world = open_town();
    assert_false(cb_impostor_next_block(
        world, &(cb_impostor_block){.struct_size = sizeof(cb_impostor_block)}));
    const uint32_t background = load(world, "background/0,0");
    const cb_impostor_block before = block_of(world, 0), far = block_of(world, 5);
    assert_int_equal(before.impostor_count, 1);
    assert_int_equal(first_mip(world, 0), 2);
    assert_int_equal(load(world, "atlas/0,0"), before.atlas_zone);
    assert_int_equal(first_mip(world, 0), 0);
    assert_int_equal(first_mip(world, 5), 2);

    assert_int_equal(cb_world_set_state(world, "act", "2", NULL), CB_OK);
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    const cb_impostor_block after = block_of(world, 0);
    assert_int_equal(after.impostor_count, 2);
    assert_near(after.max.y, 50, 0.5);
    assert_int_equal(first_mip(world, 0), 0);
    assert_int_not_equal(after.id[0], before.id[0]);
    assert_int_equal(block_of(world, 5).id[0], far.id[0]);

    cb_impostor info = {.struct_size = sizeof info};
    assert_int_equal(cb_impostor_get_info(world, &before, 0, &info), CB_NOT_LOADED);
    assert_int_equal(cb_impostor_get_info(world, &after, 2, &info), CB_ERR_ARGUMENT);
    cb_world_unload_zone(world, background, NULL);
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    assert_int_equal(cb_impostor_get_info(world, &after, 0, &info), CB_NOT_LOADED);
    cb_world_close(world);
}

TEST(an_impostor_hides_only_behind_all_of_its_art)
{
    cb_world *world = open_town();
    load(world, "background/0,0");
    assert_false(is_hidden(world, 0));
    load(world, "art/0,0");
    assert_true(is_hidden(world, 0));
    assert_false(is_hidden(world, 5));
    assert_int_equal(cb_world_set_state(world, "act", "2", NULL), CB_OK);
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    assert_false(is_hidden(world, 0));
    load(world, "overlay/0,0/act=2");
    assert_true(is_hidden(world, 0));
    cb_world_close(world);
}

typedef struct job_queue {
    cb_stream_job *jobs[16];
    void *data[16];
    size_t count;
} job_queue;

static void submit(void *user, cb_stream_job *job, void *data)
{
    job_queue *queue = user;
    assert_true(queue->count < CB_COUNT_OF(queue->jobs));
    queue->jobs[queue->count] = job;
    queue->data[queue->count++] = data;
}

static void stand_at(cb_streamer *streamer, job_queue *queue, double x)
{
    cb_streamer_set_viewer(streamer, 0, (cb_vec3){x, 0, 20}, (cb_vec3){0, 0, 0});
    for (int frame = 0; frame < 50; frame++) {
        assert_int_equal(cb_streamer_update(streamer, NULL), CB_OK);
        while (queue->count > 0) {
            queue->count--;
            queue->jobs[queue->count](queue->data[queue->count]);
        }
    }
}

TEST(a_streamer_brings_the_full_atlas_before_the_art)
{
    cb_world *world = open_town();
    job_queue queue = {0};
    const cb_streamer_def def = {.struct_size = sizeof def, .submit = submit, .user = &queue};
    cb_streamer *streamer;
    assert_int_equal(cb_streamer_create(world, &def, &streamer, NULL), CB_OK);
    stand_at(streamer, &queue, 20);
    assert_int_equal(first_mip(world, 5), 2);
    stand_at(streamer, &queue, 200);
    assert_int_equal(first_mip(world, 5), 0);
    assert_false(is_hidden(world, 5));
    stand_at(streamer, &queue, 600);
    assert_true(is_hidden(world, 5));
    stand_at(streamer, &queue, -500);
    assert_int_equal(first_mip(world, 5), 2);
    cb_streamer_destroy(streamer);
    cb_world_close(world);
}

// Whatever passes the check must be safe to draw.
static void draw_all(cb_bytes content)
{
    cb_impostor_page page;
    assert_true(cb_impostor_page_open(content, &page));
    for (uint32_t i = 0; i < page.count; i++) {
        cb_impostor_record record = cb_impostor_page_record(&page, i);
        record.info.atlas_width = page.sheet.width;
        record.info.atlas_height = page.sheet.height;
        cb_impostor_vertex vertices[256];
        uint16_t indices[1024];
        assert_true(record.info.vertex_count <= 256 && record.info.index_count <= 1024);
        cb_impostor_page_mesh(&page, &record, vertices, indices);
        for (uint32_t k = 0; k < record.info.index_count; k++) {
            assert_true(indices[k] < record.info.vertex_count);
            const cb_vec3 at = cb_vec3_of_floats(vertices[indices[k]].position);
            float uv[2];
            cb_impostor_uv(&record.info, at, cb_sub(at, (cb_vec3){k % 11, k % 31, k % 7}), uv);
            assert_true(uv[0] >= 0 && uv[0] <= 1 && uv[1] >= 0 && uv[1] <= 1);
        }
    }
}

static cb_status damage(void *user, const cb_chunk *chunk, cb_error *error)
{
    uint8_t *bytes = malloc(chunk->content.size);
    assert_that(bytes, "out of memory");
    memcpy(bytes, chunk->content.data, chunk->content.size);
    cb_chunk copy = *chunk;
    for (size_t i = 0; i < chunk->content.size; i++) {
        copy.content = (cb_bytes){bytes, i};
        assert_int_equal(cb_impostor_chunk_check(&copy, error), CB_ERR_CORRUPT);
        copy.content.size = chunk->content.size;
        for (int bit = 0; chunk->type == CB_CHUNK_IMPOSTORS && bit < 8; bit++) {
            bytes[i] ^= 1 << bit;
            if (cb_impostor_chunk_check(&copy, error) == CB_OK) {
                draw_all(copy.content);
            }
            bytes[i] ^= 1 << bit;
        }
    }
    assert_int_equal(cb_impostor_chunk_check(&copy, error), CB_OK);
    copy.version++;
    assert_int_equal(cb_impostor_chunk_check(&copy, error), CB_ERR_VERSION);
    free(bytes);
    ++*(int *)user;
    return CB_OK;
}

TEST(a_damaged_chunk_is_refused_or_harmless)
{
    cb_world *world = open_town();
    const cb_store *store = cb_world_store(world);
    int count = 0;
    cb_error error;
    assert_ok(cb_store_visit(store, "background", CB_CHUNK_IMPOSTORS, damage, &count, &error),
              error);
    assert_ok(cb_store_visit(store, "atlas", CB_CHUNK_IMPOSTOR_ATLAS, damage, &count, &error),
              error);
    assert_int_equal(count, 4);
    cb_world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(blocks_follow_the_zones_and_the_state),
        scratch_test(an_impostor_hides_only_behind_all_of_its_art),
        scratch_test(a_streamer_brings_the_full_atlas_before_the_art),
        scratch_test(a_damaged_chunk_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/random.h"
#include "builders/package/chunk_list.h"
#include "tests/support/check.h"

#define PLAIN CB_CHUNK_TYPE('P', 'L', 'A', 'N')
#define NOISE CB_CHUNK_TYPE('N', 'O', 'I', 'S')
#define EMPTY CB_CHUNK_TYPE('E', 'M', 'P', 'T')

static cb_writer content_of(cb_chunk_type type)
{
    cb_writer content = {0};
    uint64_t seed = 1;
    for (int i = 0; i < (type == PLAIN ? 500 : 0); i++) {
        cb_writer_u64(&content, (uint64_t)i % 3);
    }
    for (int i = 0; i < (type == NOISE ? 10 : 0); i++) {
        cb_writer_u64(&content, cb_random_next(&seed));
    }
    return content;
}

static cb_chunk_list sample_chunks(void)
{
    const cb_chunk_type types[] = {PLAIN, NOISE, EMPTY};
    cb_chunk_list list = {0};
    cb_error error;
    for (size_t i = 0; i < CB_COUNT_OF(types); i++) {
        cb_writer content = content_of(types[i]);
        assert_ok(cb_chunk_list_add(&list, types[i], 7, &content, CB_PACK_SMALL, &error), error);
        cb_writer_free(&content);
    }
    return list;
}

static cb_writer bundle_of(cb_chunk_list list)
{
    cb_writer file = {0};
    cb_bundle_write(CB_MAGIC_ZONE, list.items, list.count, &file);
    cb_chunk_list_free(&list);
    return file;
}

static cb_status try_open(const uint8_t *data, size_t size)
{
    cb_bundle bundle;
    return cb_bundle_open((cb_bytes){data, size}, CB_MAGIC_ZONE, &bundle, NULL);
}

static cb_status try_unpack(cb_chunk_list list, cb_chunk_type type)
{
    cb_writer file = bundle_of(list);
    cb_bundle bundle;
    cb_chunk chunk = {0};
    cb_error error;
    assert_ok(cb_bundle_open(cb_writer_bytes(&file), CB_MAGIC_ZONE, &bundle, &error), error);
    const cb_status status = cb_bundle_unpack(&bundle, type, NULL, &chunk, &error);
    if (status == CB_OK) {
        cb_writer wanted = content_of(type);
        assert_int_equal(chunk.version, 7);
        assert_int_equal(chunk.content.size, wanted.size);
        assert_memory_equal(chunk.content.data, wanted.data, wanted.size);
        cb_writer_free(&wanted);
    }
    cb_chunk_free(NULL, &chunk);
    cb_writer_free(&file);
    return status;
}

TEST(chunks_come_back_as_they_went_in)
{
    assert_int_equal(try_unpack(sample_chunks(), PLAIN), CB_OK);
    assert_int_equal(try_unpack(sample_chunks(), NOISE), CB_OK);
    assert_int_equal(try_unpack(sample_chunks(), EMPTY), CB_OK);
    assert_int_equal(try_unpack(sample_chunks(), CB_CHUNK_TABLE), CB_NOT_FOUND);
}

TEST(packing_never_grows_a_chunk)
{
    cb_chunk_list list = sample_chunks();
    assert_true(list.items[0].stored.size < list.items[0].size / 10);
    assert_int_equal(list.items[1].stored.size, list.items[1].size);
    cb_chunk_list_free(&list);
}

TEST(every_flipped_bit_and_every_other_length_is_damage)
{
    cb_writer file = bundle_of(sample_chunks());
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_int_equal(try_open(file.data, file.size), CB_ERR_CORRUPT);
        file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    const size_t whole = file.size;
    cb_writer_u8(&file, 0);
    for (size_t size = 0; size <= file.size; size++) {
        assert_int_equal(try_open(file.data, size), size == whole ? CB_OK : CB_ERR_CORRUPT);
    }
    cb_writer_free(&file);
}

static cb_status try_header(uint32_t version, uint32_t chunk_count)
{
    cb_writer file = {0};
    cb_writer_put(&file, CB_MAGIC_ZONE, 8);
    cb_writer_u32(&file, version);
    cb_writer_u32(&file, chunk_count);
    cb_writer_u64(&file, cb_hash64(file.data, file.size));
    cb_writer_u64(&file, cb_hash64(file.data, file.size));
    const cb_status status = try_open(file.data, file.size);
    cb_writer_free(&file);
    return status;
}

TEST(a_header_written_from_the_specification_is_understood)
{
    assert_int_equal(try_header(1, 0), CB_OK);
    assert_int_equal(try_header(2, 0), CB_ERR_VERSION);
    assert_int_equal(try_header(1, UINT32_MAX), CB_ERR_CORRUPT);
}

TEST(a_false_size_is_refused_though_its_checksum_holds)
{
    const uint32_t sizes[] = {0, 3999, 4001, 1 << 30, UINT32_MAX};
    for (size_t i = 0; i < 2 * CB_COUNT_OF(sizes); i++) {
        cb_chunk_list list = sample_chunks();
        list.items[i % 2].size = sizes[i / 2];
        assert_int_equal(try_unpack(list, i % 2 ? NOISE : PLAIN), CB_ERR_CORRUPT);
    }
}

TEST(what_a_reader_does_not_know_stands_in_nobodys_way)
{
    for (int wants_unknown = 0; wants_unknown < 2; wants_unknown++) {
        cb_chunk_list list = sample_chunks();
        list.items[0].codec = 9;
        assert_int_equal(try_unpack(list, wants_unknown ? PLAIN : NOISE),
                         wants_unknown ? CB_ERR_VERSION : CB_OK);
    }
    cb_chunk_list list = sample_chunks();
    list.items[0].variant = 1;
    assert_int_equal(try_unpack(list, PLAIN), CB_NOT_FOUND);
}

static cb_status try_table(cb_bytes content)
{
    cb_table table;
    const cb_chunk chunk = {
        .type = CB_CHUNK_TABLE, .version = CB_TABLE_VERSION, .content = content};
    const cb_status status = cb_table_read(&chunk, NULL, &table, NULL);
    cb_table_free(NULL, &table);
    return status;
}

static cb_status try_zones(cb_zone_entry first, cb_zone_entry second)
{
    cb_zone_entry zones[] = {first, second};
    cb_writer content = {0};
    cb_table_write(&(cb_table){.source = {.tile_size_m = 128}, .zones = zones, .zone_count = 2},
                   &content);
    for (size_t size = 0; size < content.size; size++) {
        assert_int_equal(try_table((cb_bytes){content.data, size}), CB_ERR_CORRUPT);
    }
    const cb_status status = try_table(cb_writer_bytes(&content));
    cb_writer_free(&content);
    return status;
}

TEST(a_table_is_checked_beyond_its_checksum)
{
    const cb_zone_entry first = {.name = "a", .kind = "k"};
    cb_zone_entry second = {.name = "b", .kind = "k", .tile_x = 1};
    assert_int_equal(try_zones(first, second), CB_OK);
    assert_int_equal(try_zones(second, first), CB_ERR_CORRUPT);
    assert_int_equal(try_zones(first, first), CB_ERR_CORRUPT);
    second.bounds.max.y = NAN;
    assert_int_equal(try_zones(first, second), CB_ERR_CORRUPT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_come_back_as_they_went_in),
        cmocka_unit_test(packing_never_grows_a_chunk),
        cmocka_unit_test(every_flipped_bit_and_every_other_length_is_damage),
        cmocka_unit_test(a_header_written_from_the_specification_is_understood),
        cmocka_unit_test(a_false_size_is_refused_though_its_checksum_holds),
        cmocka_unit_test(what_a_reader_does_not_know_stands_in_nobodys_way),
        cmocka_unit_test(a_table_is_checked_beyond_its_checksum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

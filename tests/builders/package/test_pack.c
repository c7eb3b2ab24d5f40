#include "base/hash.h"
#include "builders/package/pack.h"
#include "streaming/blocks.h"
#include "streaming/shuffle.h"
#include "tests/support/check.h"

static uint64_t noise(uint64_t at)
{
    return cb_hash64(&at, sizeof at);
}

// Records whose first byte is noise, and whose others change slowly.
static void add_records(cb_writer *content, size_t size, unsigned shift)
{
    for (size_t i = 0; i < size; i++) {
        const size_t byte = i & ((1U << shift) - 1);
        cb_writer_u8(content, (uint8_t)noise(byte == 0 ? ~i : byte + (i >> 14 << 8)));
    }
}

static size_t round_trip(const cb_writer *content, const size_t *cuts, size_t cut_count)
{
    cb_writer stored = {0};
    cb_pack_blocks(cb_writer_bytes(content), cuts, cut_count, &stored);
    uint8_t *back = malloc(content->size);
    assert_int_equal(cb_blocks_decode(cb_writer_bytes(&stored), NULL, back, content->size), CB_OK);
    assert_memory_equal(back, content->data, content->size);
    const size_t size = stored.size;
    free(back);
    cb_writer_free(&stored);
    return size;
}

TEST(every_shuffle_comes_back_at_every_length)
{
    uint8_t from[1100], shuffled[sizeof from], back[sizeof from];
    for (size_t i = 0; i < sizeof from; i++) {
        from[i] = (uint8_t)noise(i);
    }
    for (unsigned shift = 0; shift <= CB_MAX_SHUFFLE_SHIFT; shift++) {
        for (size_t size = 1; size <= sizeof from; size++) {
            cb_shuffle(from, size, shift, shuffled);
            cb_unshuffle(shuffled, size, shift, back);
            assert_memory_equal(back, from, size);
        }
        assert_int_equal(shuffled[1], from[1U << shift]);
    }
}

TEST(each_section_shrinks_to_little_more_than_its_noise)
{
    cb_writer content = {0};
    add_records(&content, CB_BLOCK_BYTES + 20001, 2);
    const size_t cut = content.size;
    add_records(&content, 64003, 4);
    const size_t noisy = cut / 4 + 64003 / 16;
    assert_in_range(round_trip(&content, &cut, 1), noisy, noisy * 11 / 10);
    cb_writer_free(&content);
}

TEST(damaged_blocks_never_leave_their_buffers)
{
    cb_writer content = {0}, stored = {0};
    add_records(&content, 1500, 2);
    cb_pack_blocks(cb_writer_bytes(&content), &(size_t){700}, 1, &stored);
    uint8_t *back = malloc(content.size);
    for (size_t i = 0; i < stored.size; i++) {
        assert_int_equal(cb_blocks_decode((cb_bytes){stored.data, i}, NULL, back, content.size),
                         CB_ERR_CORRUPT);
        stored.data[i] ^= 0x84;
        const cb_status status =
            cb_blocks_decode(cb_writer_bytes(&stored), NULL, back, content.size);
        assert_true(status == CB_ERR_CORRUPT || (status == CB_OK && i > 8));
        stored.data[i] ^= 0x84;
    }
    free(back);
    cb_writer_free(&content);
    cb_writer_free(&stored);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shuffle_comes_back_at_every_length),
        cmocka_unit_test(each_section_shrinks_to_little_more_than_its_noise),
        cmocka_unit_test(damaged_blocks_never_leave_their_buffers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

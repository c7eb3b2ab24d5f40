// The chunk outlives changes to the tables, and no damage to it gets past the reader.
#include "builders/ai/write.h"
#include "tests/builders/ai/loading.h"
#include "tests/support/game.h"

static cb_writer *load_sample(void)
{
    load_bots("", "{'difficulties': ['a', 'b'], 'factions': {'gang': {'hostile_to': 'gang'}},"
                  "'game': {'moves': {'whip': {'pull_m': 4}}}, 'rings': {'inner_count': 9},"
                  "'classes': {'thug': {'faction': 'gang', 'health': 55, 'combos': {'c': {"
                  "'moves': [{'type': 'whip', 'immune_to': ['light', 'shot']}]}}}}}");
    return &loaded.scene.bot_data;
}

// Renames a field in the chunk's texts, as if a release with other tables had written it.
static void rename_text(cb_writer *bytes, const char *name)
{
    size_t at = 0;
    while (memcmp(bytes->data + at, name, strlen(name) + 1) != 0) {
        assert_true(++at + strlen(name) < bytes->size);
    }
    bytes->data[at] = '_';
}

TEST(an_unknown_field_is_passed_over_and_a_missing_one_has_its_default)
{
    cb_writer *bytes = load_sample();
    rename_text(bytes, "health");
    rename_text(bytes, "rings");
    assert_ok(read_bytes(cb_writer_bytes(bytes), NULL), loaded.error);
    assert_true(class_on("b", "thug")->health == cb_ai_default_class().health);
    assert_int_equal(loaded.held.data->difficulties.items->rings.inner_count,
                     cb_ai_default_rings().inner_count);
    assert_string_equal(class_on("b", "thug")->combos.items->moves.items->type.name, "whip");
    unload();
}

TEST(what_is_read_is_written_as_the_same_bytes)
{
    const cb_writer *bytes = load_sample();
    cb_writer again = {0};
    cb_ai_write(loaded.held.data, &again);
    assert_int_equal(again.size, bytes->size);
    assert_memory_equal(again.data, bytes->data, again.size);
    cb_writer_free(&again);
    const cb_chunk newer = {.version = CB_AI_DATA_VERSION + 1, .content = cb_writer_bytes(bytes)};
    assert_int_equal(cb_ai_data_read(&newer, NULL, &(cb_ai_held){0}, NULL), CB_ERR_VERSION);
    unload();
}

// Follows every pointer and index, for the sanitizers to watch.
static void assert_usable(const cb_ai_data *data)
{
    for (uint32_t level = 0; level < data->difficulties.count; level++) {
        const cb_ai_difficulty *one = &data->difficulties.items[level];
        assert_int_equal(one->classes.count, cb_ai_class_count(data));
        assert_int_equal(one->timings.count, data->factions.count * data->act_count);
        for (uint32_t i = 0; i < one->classes.count; i++) {
            assert_true(one->classes.items[i].faction < data->factions.count);
            assert_true(one->classes.items[i].health > 0);
        }
    }
    cb_writer again = {0};
    cb_ai_write(data, &again);
    cb_writer_free(&again);
}

TEST(a_cut_or_changed_chunk_is_refused_or_still_usable)
{
    const cb_writer *bytes = load_sample();
    size_t refused = 0;
    for (size_t i = 0; i < bytes->size; i++) {
        assert_int_equal(read_bytes((cb_bytes){bytes->data, i}, NULL), CB_ERR_CORRUPT);
        const uint8_t flip = (uint8_t)(1U << i % 7 % 2 * 7);
        bytes->data[i] ^= flip;
        const cb_status status = read_bytes(cb_writer_bytes(bytes), NULL);
        bytes->data[i] ^= flip;
        if (status == CB_OK) {
            assert_usable(loaded.held.data);
        } else {
            assert_int_equal(status, CB_ERR_CORRUPT);
            refused++;
        }
    }
    assert_true(refused > bytes->size / 3);
    unload();
}

TEST(a_failed_allocation_leaves_nothing)
{
    const cb_writer *bytes = load_sample();
    cb_status status = CB_ERR_MEMORY;
    game counts;
    const cb_allocator allocator = {
        .allocate = game_allocate, .release = game_release, .user = &counts};
    for (int call = 0; status != CB_OK; call++) {
        counts = (game){.failing_call = call};
        status = read_bytes(cb_writer_bytes(bytes), &allocator);
        assert_true(status == CB_ERR_MEMORY || (status == CB_OK && call > 0));
        cb_ai_data_free(&loaded.held);
        assert_int_equal(counts.held, 0);
    }
    unload();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(an_unknown_field_is_passed_over_and_a_missing_one_has_its_default),
        scratch_test(what_is_read_is_written_as_the_same_bytes),
        scratch_test(a_cut_or_changed_chunk_is_refused_or_still_usable),
        scratch_test(a_failed_allocation_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

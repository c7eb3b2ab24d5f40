#include "base/memory.h"
#include "streaming/table.h"
#include "tests/support/check.h"

// When 1 is "act is 2 or 3", and when 2 is "act is 1 and the gate is shut, or act is 3".
typedef struct sample {
    const char *acts[3], *gates[2];
    cb_state_entry states[2];
    cb_state_test tests[4];
    uint32_t first_tests[4], whens[2];
    cb_zone_entry zone;
    cb_table table;
} sample;

static sample *fresh_sample(void)
{
    static sample s;
    s = (sample){.acts = {"1", "2", "3"},
                 .gates = {"open", "shut"},
                 .states = {{"act", s.acts, 3}, {"gate", s.gates, 2}},
                 .tests = {{6, 0, true}, {1, 0, false}, {2, 1, true}, {4, 0, true}},
                 .first_tests = {0, 0, 1, 4},
                 .whens = {2, 1},
                 .zone = {.name = "z", .kind = "k", .whens = s.whens, .variant_count = 2},
                 .table = {.source = {.tile_size_m = 128},
                           .zones = &s.zone,
                           .zone_count = 1,
                           .states = {2, 3, s.states, s.first_tests, s.tests}}};
    return &s;
}

// A bit for each of the six combinations in which the when holds, with the act counting fastest.
static unsigned truth_of(const cb_states *states, uint32_t when)
{
    unsigned truth = 0;
    for (unsigned i = 0; i < 6; i++) {
        const uint8_t values[] = {(uint8_t)(i % 3), (uint8_t)(i / 3)};
        truth |= (unsigned)cb_when_holds(states, when, values) << i;
    }
    return truth;
}

static cb_status read_table(cb_bytes content, cb_table *table)
{
    const cb_chunk chunk = {
        .type = CB_CHUNK_TABLE, .version = CB_TABLE_VERSION, .content = content};
    return cb_table_read(&chunk, NULL, table, NULL);
}

static cb_status try_sample(const sample *s)
{
    cb_writer content = {0};
    cb_table table;
    cb_table_write(&s->table, &content);
    const cb_status status = read_table(cb_writer_bytes(&content), &table);
    cb_table_free(NULL, &table);
    cb_writer_free(&content);
    return status;
}

TEST(states_come_back_as_they_were_written)
{
    cb_writer content = {0};
    cb_table table;
    cb_table_write(&fresh_sample()->table, &content);
    assert_int_equal(read_table(cb_writer_bytes(&content), &table), CB_OK);
    assert_string_equal(table.states.states[1].values[1], "shut");
    assert_int_equal(truth_of(&table.states, CB_ALWAYS), 077);
    assert_int_equal(truth_of(&table.states, table.zones[0].whens[1]), 066);
    assert_int_equal(truth_of(&table.states, table.zones[0].whens[0]), 054);
    cb_table_free(NULL, &table);
    cb_writer_free(&content);
}

#define assert_refused(change)                                                                     \
    do {                                                                                           \
        sample *s = fresh_sample();                                                                \
        (change);                                                                                  \
        assert_int_equal(try_sample(s), CB_ERR_CORRUPT);                                           \
    } while (0)

TEST(each_rule_of_the_format_is_checked)
{
    assert_int_equal(try_sample(fresh_sample()), CB_OK);
    assert_refused(s->states[1].value_count = 0);
    assert_refused(s->tests[0].state = 2);
    assert_refused(s->tests[0].values = 0);
    assert_refused(s->tests[2].values = 4);
    assert_refused(s->tests[3].ends_term = false);
    assert_refused(s->first_tests[2] = 0);
    assert_refused(s->first_tests[2] = 2);
    assert_refused(s->first_tests[2] = 5);
    assert_refused(s->whens[1] = 3);

    const char *many[CB_MAX_STATE_VALUES + 1];
    for (size_t i = 0; i < CB_COUNT_OF(many); i++) {
        many[i] = "v";
    }
    assert_refused(s->states[0] = ((cb_state_entry){"act", many, CB_MAX_STATE_VALUES + 1}));
}

// What is accepted must be whole, and its whens must exist.
static void expect_refused_or_usable(cb_bytes content)
{
    cb_table table;
    const cb_status status = read_table(content, &table);
    assert_true(status == CB_OK || status == CB_ERR_CORRUPT);
    if (status == CB_OK) {
        cb_writer again = {0};
        cb_table_write(&table, &again);
        assert_int_equal(again.size, content.size);
        for (uint32_t i = 0; i < table.zones[0].variant_count; i++) {
            const uint32_t when = table.zones[0].whens[i];
            assert_in_range(when, 0, table.states.when_count - 1);
            assert_true(when == CB_ALWAYS ||
                        table.states.tests[table.states.first_tests[when + 1] - 1].ends_term);
        }
        cb_writer_free(&again);
    }
    cb_table_free(NULL, &table);
}

TEST(a_cut_or_changed_table_is_refused_or_still_usable)
{
    cb_writer content = {0};
    cb_table_write(&fresh_sample()->table, &content);
    for (size_t at = 0; at < content.size; at++) {
        cb_table table;
        assert_int_equal(read_table((cb_bytes){content.data, at}, &table), CB_ERR_CORRUPT);
        cb_table_free(NULL, &table);
        for (int bit = 0; bit < 8; bit++) {
            content.data[at] ^= (uint8_t)(1 << bit);
            expect_refused_or_usable(cb_writer_bytes(&content));
            content.data[at] ^= (uint8_t)(1 << bit);
        }
    }
    cb_writer_free(&content);
}

TEST(an_unknown_name_lists_the_choices)
{
    const cb_states *states = &fresh_sample()->table.states;
    uint8_t values[2] = {0};
    cb_error error;
    assert_int_equal(cb_states_assign(states, "akt", "1", values, &error), CB_NOT_FOUND);
    assert_contains(error.message, "no state \"akt\"; it has \"act\", \"gate\"");
    assert_int_equal(cb_states_assign(states, "gate", "", values, &error), CB_NOT_FOUND);
    assert_contains(error.message, "\"open\", \"shut\"");
    assert_int_equal(cb_states_assign(states, "gate", "ajar", values, NULL), CB_NOT_FOUND);
    assert_ok(cb_states_assign(states, "act", "3", values, &error), error);
    assert_memory_equal(values, "\2\0", 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(states_come_back_as_they_were_written),
        cmocka_unit_test(each_rule_of_the_format_is_checked),
        cmocka_unit_test(a_cut_or_changed_table_is_refused_or_still_usable),
        cmocka_unit_test(an_unknown_name_lists_the_choices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

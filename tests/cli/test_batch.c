#include "cli/queries/batch.h"
#include "tests/cli/yard.h"

TEST(each_query_gets_a_line_in_order)
{
    build_yard();
    write_text("pairs.txt", "2 0 2 5 0 6\n\n# The island.\n5 0 0 40 0 -10\n5 9 0 5 0 0\n");
    const char *out = citybake(0, "path", "world", "--batch", "pairs.txt")->out;
    assert_int_equal(strncmp(out, "complete 5 ", 11), 0);
    assert_string_equal(strchr(out, '\n'), "\nunreachable\noff_mesh\n");

    write_text("one.txt", "2 0 2 5 0 6");
    const command_files piped = {.input = "one.txt"};
    const cJSON *json = citybake_with(piped, 0, "path", "world", "--batch", "-", "--json")->json;
    assert_near(json_number(json, "length"), 5, 0.001);
}

TEST(a_bad_line_stops_the_batch_before_any_answer)
{
    build_yard();
    write_text("pairs.txt", "2 0 2 5 0 6\n2 0 2 5 0\n");
    const command_result *result = citybake(2, "path", "world", "--batch", "pairs.txt");
    assert_contains(result->err, "pairs.txt:2: 5 numbers");
    assert_string_equal(result->out, "");
    assert_contains(citybake(0, "path", "world", "--batch", "-")->err, "no queries");
}

TEST(ordinary_spellings_read_alike)
{
    static const char *const spellings[] = {
        "-1.5 2 3 4 5 6",
        "\xEF\xBB\xBF-1.5,2,3,4,5,6\r\n",
        "(-1.5, 2, 3) (4, 5, 6) # To the pier.\n",
        "sep=;\n-1,5;2;3;4;5;6\n",
        "\"-15e-1\"\t\"+2\"\t3\t4\t5\t6\n",
        "Routes\n\nto_x,to_y,to_z,from_x,from_y,from_z\n4,5,6,-1.5,2,3\n",
        "id,x1,y1,z1,x2,y2,z2\n7,-1.5,2,3,4,5,6\n",
        ",x1,y1,z1,x2,y2,z2\n0,-1.5,2,3,4,5,6\n",
        "name,x1,y1,z1,x2,y2,z2\n# A comment.\n\"Pier #4, \"\"A\"\"\",-1.5,2,3,4,5,6\n",
        "note,x1,y1,z1,x2,y2,z2\n12\" pipe,-1.5,2,3,4,5,6\n",
        "Goal X;Goal Y;Goal Z;City;Start X;Start Y;Start Z\n4;5;6;Paris, 2;-1,5;2;3\n",
    };
    for (size_t i = 0; i < CB_COUNT_OF(spellings); i++) {
        write_text("pairs.csv", spellings[i]);
        cb_batch batch = {0};
        cb_error error = {""};
        assert_ok(cb_batch_read("pairs.csv", &batch, &error), error);
        assert_that(batch.count == 1 &&
                        cb_distance(batch.items[0].from, (cb_vec3){-1.5, 2, 3}) == 0 &&
                        cb_distance(batch.items[0].to, (cb_vec3){4, 5, 6}) == 0,
                    "misread: %s", spellings[i]);
        free(batch.items);
    }
}

TEST(doubtful_lines_are_refused_by_number)
{
    static const char *const cases[][2] = {
        {"1 2 3 4 5 6\n#N/A,2,3,4,5,6\n", ":2: \"#N/A\" is not a number"},
        {"#DIV/0!,2,3,4,5,6\n", ":1: \"#DIV/0!\" is not a number"},
        {"(1.5) 2 3 4 5 6\n", ":1: a number alone in brackets"},
        {"(1,5);2;3;4;5;6\n", ":1: a number alone in brackets"},
        {"1,234;2;3;4;5;6\n", ":1: a comma before three digits"},
        {"1 2 3 4 5 nan\n", ":1: \"nan\" is not a number"},
        {"1 2 3 4 5 1e300\n", ":1: a point must be within"},
        {"id,x1,y1,z1,x2,y2,z2\n7,1,2,3,4,5,6\nTotal,1,2,3,4,5,6\n", ":3: this looks like"},
        {"7 1 2 3 4 5 6\n", ":1: 7 numbers"},
        {"id,x1,y1,z1,x2,y2,z2\n7,1,2,,4,5,6\n", ":2: "},
        {"id,x1,y1,z1,x2,y2,z2\n7,1,2,3,4,5\n", ":2: "},
        {"id,x1,y1,z1,x2,y2,z2\n7,8,1,2,3,4,5,6\n", ":2: "},
    };
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        write_text("pairs.csv", cases[i][0]);
        cb_batch batch = {0};
        cb_error error = {""};
        const cb_status status = cb_batch_read("pairs.csv", &batch, &error);
        free(batch.items);
        assert_that(status == CB_ERR_INPUT, "accepted: %s", cases[i][0]);
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(each_query_gets_a_line_in_order),
        scratch_test(a_bad_line_stops_the_batch_before_any_answer),
        scratch_test(ordinary_spellings_read_alike),
        scratch_test(doubtful_lines_are_refused_by_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "cli/table.h"
#include "cli/usage/arguments.h"
#include "tests/cli/yard.h"

#include <stdio.h>

enum { MOST_WORDS = 24 };

typedef struct command_line {
    char text[256];
    const char *words[MOST_WORDS + 1];
    size_t count;
} command_line;

static void split(const char *text, const char *more, command_line *line)
{
    *line = (command_line){0};
    snprintf(line->text, sizeof line->text, "%s %s", text, more);
    for (char *word = strtok(line->text, " "); word && line->count < MOST_WORDS;
         word = strtok(NULL, " ")) {
        line->words[line->count++] = word;
    }
}

static const command_result *run_line(int exit_code, const char *text, const char *more)
{
    command_line line;
    split(text, more, &line);
    return expect_exit(exit_code, run_command(line.words, (command_files){0}));
}

TEST(help_shows_every_flag_and_an_example)
{
    const cb_command *command;
    for (size_t i = 0; (command = cb_command_at(i)); i++) {
        assert_contains(citybake(0, "--help")->out, command->name);
        const char *out = run_line(0, command->name, "--help")->out;
        assert_non_null(command->examples[0]);
        assert_contains(out, command->examples[0]);
        const cb_flag *flag;
        for (size_t k = 0; (flag = cb_command_flag(command, k)); k++) {
            char spelled[64];
            snprintf(spelled, sizeof spelled, "--%s", flag->name);
            assert_contains(out, spelled);
        }
    }
}

static void check_example(const cb_command *command, const char *example)
{
    command_line line;
    split(example, "", &line);
    size_t used = 0;
    assert_ptr_equal(cb_command_find(line.words + 1, line.count - 1, &used), command);
    cb_arguments arguments;
    cb_error error = {""};
    assert_ok(cb_arguments_parse(command, line.words + 1 + used, line.count - 1 - used, &arguments,
                                 &error),
              error);
    cb_arguments_free(&arguments);
}

TEST(every_example_is_understood)
{
    const cb_command *command;
    for (size_t i = 0; (command = cb_command_at(i)); i++) {
        for (size_t k = 0; k < CB_MAX_EXAMPLES && command->examples[k]; k++) {
            check_example(command, command->examples[k]);
        }
    }
}

TEST(the_version_is_the_librarys)
{
    char wanted[64];
    snprintf(wanted, sizeof wanted, "citybake %s\n", cb_version());
    assert_string_equal(citybake(0, "--version")->out, wanted);
    assert_string_equal(citybake(0, "version")->out, wanted);
    assert_string_equal(citybake(0, "-V")->out, wanted);
}

TEST(bad_usage_exits_with_two_and_a_remedy)
{
    static const char *const cases[][2] = {
        {"", "Usage:"},
        {"pth", "did you mean \"path\""},
        {"path world --form 1,2,3", "did you mean --from?"},
        {"path world --from 1,2,3", "--to X,Y,Z"},
        {"nearest world", "needs --at X,Y,Z"},
        {"nearest world --at 1,2", "takes a point"},
        {"nearest world --at 1,2,nan", "takes a point"},
        {"nearest world --at 1e300,0,0", "--at must be within"},
        {"nearest world --at 1,2,3 --at 1,2,3", "only once"},
        {"nearest world --at 1,2,3 --within -1", "at least 0"},
        {"info", "needs WORLD"},
        {"info nowhere", "nowhere: not a world"},
        {"info world --agent wlker", "did you mean \"walker\""},
        {"export world -o nav.fbx", ".obj or .glb"},
        {"render world -o map.jpg", ".png"},
        {"render world -o map.png --follow-ground", "add --from and --to"},
        {"render world -o absent/map.png --size 256", "absent/map.png: cannot write"},
    };
    build_yard();
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        const command_result *result = run_line(2, cases[i][0], "");
        assert_contains(result->err, cases[i][1]);
        assert_string_equal(result->out, "");
    }
}

TEST(an_answer_that_cannot_be_written_exits_with_three)
{
    build_yard();
    const command_files full = {.output = "/dev/full"};
    assert_contains(citybake_with(full, 3, "info", "world")->err, "error");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(help_shows_every_flag_and_an_example),
        scratch_test(every_example_is_understood),
        scratch_test(the_version_is_the_librarys),
        scratch_test(bad_usage_exits_with_two_and_a_remedy),
        scratch_test(an_answer_that_cannot_be_written_exits_with_three),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

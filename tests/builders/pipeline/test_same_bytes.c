// A default build, so every product is held to this.
#include "tests/support/bake.h"
#include "tests/support/command.h"
#include "tests/support/probe.h"

#define FLOOR "{'type': 'box', 'size': [12, 1, 12], 'position': [8, 0, 8]}"
#define RAMP "{'type': 'mesh', 'file': 'ramp.obj', 'position': [6, 0.5, 6]}"

TEST(a_scenes_name_folder_and_layout_leave_no_trace_in_what_a_game_loads)
{
    const char *ramp = "v 0 0 0\nv 0 0 2\nv 3 1 2\nv 3 1 0\nf 1 2 3 4\n";
    write_text("ramp.obj", ramp);
    write_text("moved/ramp.obj", ramp);
    write_scene("scene.json", "{'version': 1, 'objects': [" FLOOR ", " RAMP "]}");
    write_scene("moved/other.json", "{'version': 1,\n'objects': [\n" FLOOR ",\n\n" RAMP "]}");
    citybake(0, "build", "scene.json", "-o", "first", "--no-cache");
    citybake(0, "build", "moved/other.json", "-o", "second", "--no-cache");
    assert_int_equal(game_digest("first"), game_digest("second"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_scenes_name_folder_and_layout_leave_no_trace_in_what_a_game_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

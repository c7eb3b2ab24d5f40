#include "builders/origins/format.h"
#include "inspect/verify.h"
#include "streaming/store.h"
#include "tests/support/probe.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TILE_COUNT = 6 };

// A slab over six tiles, whose height tells one scene's world from another's.
static void write_slab(const char *path, int height, const char *more)
{
    char *text = cb_format("{'version': 1, 'materials': {'poison': {}}, 'objects': [{'type': 'box',"
                           " 'position': [192, 0, 128], 'size': [370, %d, 240]} %s]}",
                           height, more);
    write_scene(path, text);
    free(text);
}

static int height_of_whole_world(const char *path)
{
    cb_verdict verdict = {0};
    cb_store store;
    cb_error error;
    assert_ok(cb_verify(path, &verdict, &error), error);
    assert_that(verdict.problems.count == 0, "%s", verdict.problems.items[0]);
    assert_ok(cb_store_open_path(path, &store, &error), error);
    const int height = (int)(2 * store.table.source.bounds.max.y);
    cb_store_close(&store);
    return height;
}

// One thread, since OpenMP's do not survive a fork. The child exits with 1 if any build fails.
static pid_t start_builds(cb_build_def def, int count)
{
    const pid_t child = fork();
    assert_that(child >= 0, "cannot fork");
    def.threads = 1;
    for (int i = 1; child == 0; i++) {
        const bool failed = probe_try(def)->status != CB_OK;
        if (failed || i == count) {
            _exit(failed);
        }
    }
    return child;
}

static int wait_for(pid_t child)
{
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

static void die_at_report(void *user, const char *step, uint64_t done, uint64_t total, double share)
{
    (void)step, (void)done, (void)total, (void)share;
    if ((*(int *)user)-- == 0) {
        raise(SIGKILL);
    }
}

TEST(a_build_killed_at_any_point_leaves_the_old_world_and_is_resumed)
{
    write_slab("scene.json", 1, "");
    probe_build((cb_build_def){0});
    bool resumed_part = false;
    for (int point = 0, ending = -SIGKILL; ending == -SIGKILL; point++) {
        int countdown = point;
        write_slab("scene.json", point + 2, "");
        ending = wait_for(start_builds((cb_build_def){.cache = "cache",
                                                      .progress = die_at_report,
                                                      .progress_user = &countdown},
                                       1));
        assert_true(ending == 0 || ending == -SIGKILL);
        assert_int_equal(height_of_whole_world("world"), point + (ending == 0 ? 2 : 1));
        resumed_part |= probe_build((cb_build_def){.cache = "cache"})->units_run == TILE_COUNT / 2;
        probe_build((cb_build_def){.output = "cold"});
        assert_int_equal(folder_digest("world"), folder_digest("cold"));
    }
    assert_true(resumed_part);
}

// A limit on the size of files fails a write part of the way, as a full disk does.
static const build_result *build_with_room(rlim_t bytes, cb_build_def def)
{
    struct rlimit limit;
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, limit.rlim_max}), 0);
    const build_result *result = probe_try(def);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
    return result;
}

static rlim_t origins_size(void)
{
    cb_strings paths = {0};
    struct stat facts;
    find_files("world", CB_ORIGINS_EXTENSION, &paths);
    assert_int_equal(stat(paths.items[0], &facts), 0);
    cb_strings_free(&paths);
    return (rlim_t)facts.st_size;
}

TEST(a_full_disk_leaves_the_folder_as_it_was)
{
    write_slab("scene.json", 1, "");
    probe_build((cb_build_def){0});
    const uint64_t before = folder_digest("world");
    write_slab("scene.json", 2, "");
    const struct {
        rlim_t room;
        const char *failing;
    } disks[] = {{40, CB_ZONE_EXTENSION ": cannot write"},
                 {150, CB_ORIGINS_EXTENSION ": cannot write"},
                 {origins_size() + 8, CB_TABLE_FILE ": cannot write"}};
    for (size_t i = 0; i < CB_COUNT_OF(disks); i++) {
        const build_result *result = build_with_room(disks[i].room, (cb_build_def){0});
        assert_int_equal(result->status, CB_ERR_IO);
        assert_contains(result->error.message, disks[i].failing);
        assert_int_equal(folder_digest("world"), before);

        result = build_with_room(disks[i].room, (cb_build_def){.output = "new/deep/world/"});
        assert_int_equal(result->status, CB_ERR_IO);
        assert_false(path_exists("new"));
    }
}

TEST(a_cache_that_takes_no_writes_fails_a_shard_but_not_a_build)
{
    write_slab("scene.json", 1, "");
    for (int shelf = 0; shelf < 256; shelf++) {
        char path[16];
        snprintf(path, sizeof path, "cache/%02x", shelf);
        write_text(path, "in the way");
    }
    assert_contains(probe_build((cb_build_def){.cache = "cache"})->warnings.items[0], "not cached");
    assert_int_equal(height_of_whole_world("world"), 1);
    const cb_build_def shard = {.cache = "cache", .shard = 1, .shard_count = 1};
    assert_int_not_equal(probe_try(shard)->status, CB_OK);
}

TEST(builds_into_one_folder_leave_one_whole_world)
{
    const char *const scenes[] = {"a.json", "b.json", "c.json"};
    for (int round = 0; round < 6; round++) {
        pid_t children[CB_COUNT_OF(scenes)];
        for (int i = 0; i < 3; i++) {
            write_slab(scenes[i], 3 * round + i + 1, "");
        }
        for (int i = 0; i < 3; i++) {
            children[i] = start_builds((cb_build_def){.input = scenes[i], .cache = "cache"}, 4);
        }
        for (int i = 0; i < 3; i++) {
            assert_int_equal(wait_for(children[i]), 0);
        }
        assert_in_range(height_of_whole_world("world"), 3 * round + 1, 3 * round + 3);
        assert_int_equal(count_files("world", ""),
                         TILE_COUNT + 2); // With the table and the origins.
    }
}

TEST(a_failing_unit_names_its_tile_and_asset_at_any_thread_count)
{
    write_slab("scene.json", 1,
               ",{'type': 'box', 'name': 'drum', 'material': 'poison', 'position': [256, 1, 200],"
               " 'size': [2, 2, 2]}");
    const build_result first = *probe_try((cb_build_def){.threads = 1});
    assert_int_equal(first.status, CB_ERR_INPUT);
    // The drum lies on two tiles, so two units race to fail.
    const char *message = first.error.message;
    assert_that(strstr(message, "probe for tile (1, 1), x 128 to 256 and z 128 to 256") ||
                    strstr(message, "probe for tile (2, 1), x 256 to 384 and z 128 to 256"),
                "%s", message);
    assert_contains(message, "poisoned");
    assert_contains(message, "drum");
    for (int threads = 2; threads < 8; threads++) {
        assert_string_equal(probe_try((cb_build_def){.threads = threads})->error.message, message);
    }
    assert_false(path_exists("world"));
}

static ino_t identity_of(const char *path)
{
    struct stat facts;
    assert_int_equal(stat(path, &facts), 0);
    return facts.st_ino;
}

TEST(a_rebuild_repairs_what_is_damaged_and_rewrites_nothing_else)
{
    write_slab("scene.json", 1, "");
    probe_build((cb_build_def){.cache = "cache"});
    const uint64_t whole = folder_digest("world");
    cb_strings zones = {0};
    find_files("world", CB_ZONE_EXTENSION, &zones);
    const ino_t zone = identity_of(zones.items[2]), table = identity_of("world/" CB_TABLE_FILE);
    flip_byte(zones.items[0], 70);
    assert_int_equal(remove(zones.items[1]), 0);

    const cb_build_report *report = probe_build((cb_build_def){.cache = "cache"});
    assert_true(report->units_run == 0 && report->zones_written == 2);
    assert_true(identity_of(zones.items[2]) == zone &&
                identity_of("world/" CB_TABLE_FILE) == table);
    flip_byte("world/" CB_TABLE_FILE, 200);
    assert_int_equal(probe_build((cb_build_def){.cache = "cache"})->zones_written, 0);
    assert_int_equal(folder_digest("world"), whole);
    cb_strings_free(&zones);
}

#define DIGITS "00112233445566778899aabbccddeeff"

TEST(only_our_own_leftovers_are_removed)
{
    const char *const ours[] = {"world/" DIGITS ".cbzone", "world/" DIGITS ".cbzone.0a.cbtmp",
                                "world/world.cbworld.0a.cbtmp"};
    const char *const theirs[] = {"world/notes.txt", "world/mine.cbzone", "world/map.png.0a.cbtmp",
                                  "world/" DIGITS ".cbzone.bak", "world/old/" DIGITS ".cbzone"};
    for (size_t i = 0; i < CB_COUNT_OF(theirs); i++) {
        write_text(theirs[i], "x");
        write_text(ours[i % CB_COUNT_OF(ours)], "x");
    }
    write_slab("scene.json", 1, "");
    probe_build((cb_build_def){0});
    for (size_t i = 0; i < CB_COUNT_OF(theirs); i++) {
        assert_true(path_exists(theirs[i]));
        assert_false(path_exists(ours[i % CB_COUNT_OF(ours)]));
    }
}

TEST(a_file_in_place_of_a_folder_is_refused_before_any_work)
{
    write_slab("scene.json", 1, "");
    const uint64_t before = folder_digest(".");
    const cb_build_def defs[] = {
        {.output = "scene.json"}, {.output = "scene.json/world"}, {.cache = "scene.json"}};
    for (size_t i = 0; i < CB_COUNT_OF(defs); i++) {
        const build_result *result = probe_try(defs[i]);
        assert_true(result->status == CB_ERR_INPUT && result->report.units_run == 0);
        assert_contains(result->error.message, "scene.json: it is a file");
    }
    assert_int_equal(folder_digest("."), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_build_killed_at_any_point_leaves_the_old_world_and_is_resumed),
        scratch_test(a_full_disk_leaves_the_folder_as_it_was),
        scratch_test(a_cache_that_takes_no_writes_fails_a_shard_but_not_a_build),
        scratch_test(builds_into_one_folder_leave_one_whole_world),
        scratch_test(a_failing_unit_names_its_tile_and_asset_at_any_thread_count),
        scratch_test(a_rebuild_repairs_what_is_damaged_and_rewrites_nothing_else),
        scratch_test(only_our_own_leftovers_are_removed),
        scratch_test(a_file_in_place_of_a_folder_is_refused_before_any_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

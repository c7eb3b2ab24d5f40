#include "base/file.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#include <string.h>

// A street of 80 by 10 m, with a wall across it in act 3, and a roof that nobody can reach.
static void bake_street(const char *world)
{
    write_scene("scene.json",
                "{'version':1,'states':{'act':['1','2','3']},'objects':["
                "{'type':'box','position':[40,-0.5,5],'size':[80,1,10]},"
                "{'type':'box','position':[20,6,5],'size':[8,1,8]},"
                "{'type':'box','position':[60,2,5],'size':[1,4,12],'when':{'act':['3']}},"
                "{'type':'route','name':'</script><!--','from':[5,0,5],'to':[75,0,5]}]}");
    citybake(0, "build", "scene.json", "-o", world, "--only", "nav,map");
}

static cb_writer read_page(const char *path)
{
    cb_writer page = {0};
    assert_int_equal(cb_file_read(path, SIZE_MAX, &page, NULL), CB_OK);
    return page;
}

// Reads as a browser does, up to the first tag.
static cJSON *read_facts(const char *path)
{
    static const char start[] = "id=\"facts\">";
    cb_writer page = read_page(path);
    const char *json = strstr((const char *)page.data, start) + strlen(start);
    cJSON *facts = cJSON_ParseWithLength(json, strcspn(json, "<"));
    assert_non_null(facts);
    cb_writer_free(&page);
    return facts;
}

static double sum(const cJSON *list)
{
    double total = 0;
    for (const cJSON *item = list->child; item; item = item->next) {
        total += item->valuedouble;
    }
    return total;
}

TEST(the_page_holds_names_as_text_and_a_view_for_each_ground)
{
    bake_street("world\xFF");
    const cJSON *said = citybake(1, "report", "world\xFF", "-o", "a.html", "--json")->json;
    assert_int_equal(json_number(said, "errors"), 1);
    cJSON *facts = read_facts("a.html");
    assert_string_equal(json_text(facts, "world"), "world\xEF\xBF\xBD");
    assert_contains(json_text(facts, "check.findings.0.message"), "</script><!--");

    assert_int_equal(json_number(facts, "map.viewOfSetting.1"), 0);
    assert_int_equal(json_number(facts, "map.viewOfSetting.2"), 1);
    assert_near(sum(json_at(facts, "map.islands.0")), 0, 0);
    assert_near(sum(json_at(facts, "map.islands.1")), 18.5 * 9, 20);

    // Only the pictures that show the wall, or what it cuts off, are stored twice.
    assert_int_equal(json_number(facts, "map.plates.0.shown.1"), 0);
    assert_int_equal(json_number(facts, "map.plates.3.shown.1"), 1);
    cJSON_Delete(facts);
}

TEST(the_same_world_gives_the_same_bytes_on_any_number_of_threads)
{
    bake_street("world");
    cb_writer pages[2];
    for (int i = 0; i < 2; i++) {
        setenv("OMP_NUM_THREADS", i ? "3" : "1", 1);
        citybake(0, "report", "world", "-o", "a.html", "--state", "act=2");
        pages[i] = read_page("a.html");
    }
    unsetenv("OMP_NUM_THREADS");
    assert_int_equal(pages[0].size, pages[1].size);
    assert_int_equal(memcmp(pages[0].data, pages[1].data, pages[0].size), 0);

    // A refusal leaves the last page alone.
    assert_contains(citybake(2, "report", "world", "-o", "a.html", "--since", "gone")->err, "gone");
    assert_contains(citybake(2, "report", "world", "-o", "a.html", "--agent", "cat")->err, "cat");
    cb_writer kept = read_page("a.html");
    assert_int_equal(kept.size, pages[0].size);
    cb_writer_free(&kept);
    cb_writer_free(&pages[0]);
    cb_writer_free(&pages[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_page_holds_names_as_text_and_a_view_for_each_ground),
        scratch_test(the_same_world_gives_the_same_bytes_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

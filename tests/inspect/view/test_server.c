#include "tests/support/bake.h"
#include "tests/support/command.h"

#ifdef CB_HAS_VIEWER

#include "base/maths.h"
#include "base/text.h"
#include "inspect/view/parts.h"
#include "inspect/view/server.h"

#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static cb_viewer *viewer;
static cb_server server;
static double build;

// The latest.
static struct {
    cb_writer whole;
    cb_bytes body;
    cJSON *json;
} reply;

static void forget_reply(void)
{
    cb_writer_free(&reply.whole);
    cJSON_Delete(reply.json);
    memset(&reply, 0, sizeof reply);
}

static int connect_to_server(void)
{
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons(server.port),
                                        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(connect(fd, (const struct sockaddr *)&address, sizeof address), 0);
    return fd;
}

// Returns the answer's code.
static long exchange(const char *method, const char *address, const char *headers)
{
    forget_reply();
    const int fd = connect_to_server();
    char *text =
        cb_format("%s %s HTTP/1.1\r\n%sConnection: close\r\n\r\n", method, address, headers);
    assert_true(send(fd, text, strlen(text), MSG_NOSIGNAL) > 0);
    free(text);
    char block[16384];
    for (ssize_t got; (got = read(fd, block, sizeof block)) > 0;) {
        cb_writer_put(&reply.whole, block, (size_t)got);
    }
    close(fd);
    cb_writer_format(&reply.whole, "%s", "");
    const char *whole = (const char *)reply.whole.data, *body = strstr(whole, "\r\n\r\n");
    assert_non_null(body);
    reply.body =
        (cb_bytes){(const uint8_t *)body + 4, reply.whole.size - (size_t)(body + 4 - whole)};
    reply.json = cJSON_Parse(body + 4);
    return strtol(whole + strlen("HTTP/1.1 "), NULL, 10);
}

static long get(const char *address)
{
    return exchange("GET", address, "Host: 127.0.0.1\r\n");
}

static long ask(const char *question)
{
    char address[256];
    snprintf(address, sizeof address, "%s&build=%.0f", question, build);
    return get(address);
}

static void read_world(void)
{
    assert_int_equal(get("/world"), 200);
    build = json_number(reply.json, "build");
}

static int start(void **state)
{
    scratch_enter(state);
    bake_products(CB_TEST_SOURCE_DIR "/tests/web/yard.json", "-world", NULL);
    write_text("trace.jsonl", "{\"type\":\"header\"}\n");
    cb_error error = {""};
    const cb_viewer_def def = {"-world", "trace.jsonl", CB_TEST_COMMAND};
    assert_ok(cb_viewer_open(&def, &viewer, &error), error);
    assert_ok(cb_server_start(viewer, 0, &server, &error), error);
    read_world();
    return 0;
}

static int stop(void **state)
{
    cb_server_stop(&server);
    cb_viewer_close(viewer);
    forget_reply();
    return scratch_leave(state);
}

typedef struct measure {
    cb_box box;
    double m2; // Of the triangles.
} measure;

static void measure_part(cb_reader *reader, measure *total)
{
    uint32_t head[5];
    for (int i = 0; i < 5; i++) {
        head[i] = cb_reader_u32(reader);
    }
    const uint8_t *positions = cb_reader_take(reader, head[1], 12);
    cb_reader_take(reader, head[1], head[3] ? 12 : 4);
    assert_false(reader->failed);
    cb_vec3 at[3];
    for (uint32_t i = 0; i < head[2]; i++) {
        const uint32_t vertex = cb_reader_u32(reader);
        assert_true(vertex < head[1]);
        float floats[3];
        memcpy(floats, positions + sizeof floats * vertex, sizeof floats);
        at[i % 3] = cb_vec3_of_floats(floats);
        total->box = cb_box_include(total->box, at[i % 3]);
        if (i % 3 == 2 && head[0] < CB_PART_LINES) {
            total->m2 += cb_length(cb_cross(cb_sub(at[1], at[0]), cb_sub(at[2], at[0]))) / 2;
        }
    }
    cb_reader_take(reader, (size_t)head[3] * head[4], 4);
}

static measure measure_tile(const char *layer, const char *tile, const char *states)
{
    char question[128];
    snprintf(question, sizeof question, "/tile?layer=%s&tile=%s&states=%s&agent=0", layer, tile,
             states);
    assert_int_equal(ask(question), 200);
    measure total = {cb_box_empty(), 0};
    cb_reader reader = cb_reader_of(reply.body);
    while (!cb_reader_done(&reader)) {
        measure_part(&reader, &total);
    }
    return total;
}

TEST(the_page_comes_with_its_policy)
{
    assert_int_equal(get("/"), 200);
    assert_contains((char *)reply.whole.data, "Content-Security-Policy: default-src 'none';");
    assert_contains((const char *)reply.body.data, "<canvas");
    assert_int_equal(get("/three.min.js"), 200);
    assert_contains((char *)reply.whole.data, "Content-Type: text/javascript");
    assert_int_equal(exchange("HEAD", "/", "Host: localhost\r\n"), 200);
    assert_int_equal(reply.body.size, 0);
    assert_int_equal(get("/trace"), 200);
    assert_string_equal(reply.body.data, "{\"type\":\"header\"}\n");
}

TEST(the_world_is_described_by_its_own_names)
{
    read_world();
    assert_string_equal(json_text(reply.json, "states.0.values.1"), "<img src=x> & 'two'");
    assert_string_equal(json_text(reply.json, "states.1.name"), "mission/heist");
    assert_string_equal(json_text(reply.json, "agents.1.name"), "<b>drone</b>");
}

TEST(tiles_hold_the_geometry_of_their_state)
{
    const double floor_m2 = 2 * 900 + 4 * 30, tower_m2 = 2 * 64 + 4 * 96, wall_m2 = 2 * 123;
    assert_near(measure_tile("art", "0,0", "0,0").m2, floor_m2 + tower_m2, 1);
    assert_near(measure_tile("art", "0,0", "1,0").m2, floor_m2 + tower_m2 + wall_m2, 1);
    assert_near(measure_tile("light", "0,0", "0,0").m2, floor_m2 + tower_m2, 1);
    assert_near(measure_tile("untiled", "0,0", "0,1").m2, 6 * 16, 1);
    assert_near(measure_tile("untiled", "0,0", "0,0").m2, 0, 0);
    assert_near(measure_tile("art", "8,0", "0,0").box.min.x, 1, 0.01);
    assert_near(measure_tile("navmesh", "8,0", "0,0").m2, 29 * 29, 40);
    static const char *const layers[] = {"impostors", "skyline", "navmesh", "octree", "markup"};
    for (size_t i = 0; i < CB_COUNT_OF(layers); i++) {
        assert_true(measure_tile(layers[i], "0,0", "0,0").box.max.y > 11);
        assert_near(measure_tile(layers[i], "-1000000000,77", "0,0").m2, 0, 0);
    }
}

TEST(a_path_follows_the_state_and_the_agent)
{
    assert_int_equal(ask("/path?from=6,0,24&to=26,0,24&agent=0&states=0,1"), 200);
    assert_near(json_number(reply.json, "length"), 20, 0.1);
    assert_int_equal(ask("/path?from=6,0,24&to=26,0,24&agent=0&states=1,0"), 200);
    assert_string_equal(json_text(reply.json, "status"), "unreachable");
    assert_contains(json_text(reply.json, "why.text"), "act");
    assert_int_equal(ask("/path?from=6,2,24&to=26,2,24&agent=1&states=1,0"), 200);
    assert_true(json_number(reply.json, "length") > 20.1);
}

TEST(no_address_leads_to_a_file)
{
    static const char *const addresses[] = {"/trace.jsonl",      "/-world/world.cbworld",
                                            "/world.cbworld",    "/../trace.jsonl",
                                            "/..%2ftrace.jsonl", "//main.js",
                                            "xmain.js",          "/.eslintrc.json"};
    for (size_t i = 0; i < CB_COUNT_OF(addresses); i++) {
        assert_int_equal(get(addresses[i]), 404);
    }
}

TEST(other_hosts_origins_and_methods_are_refused)
{
    static const struct {
        const char *method, *headers;
        long code;
    } cases[] = {
        {"GET", "Host: LocalHost:9\r\nOrigin: http://LocalHost:9\r\n", 200},
        {"GET", "Host: localhost\r\nSec-Fetch-Site: same-origin\r\n", 200},
        {"GET", "", 403},
        {"GET", "Host: site.test\r\n", 403},
        {"GET", "Host: localhost.site.test\r\n", 403},
        {"GET", "Host: 127.0.0.1:80@site.test\r\n", 403},
        {"GET", "Host: 127.0.0.11\r\n", 403},
        {"GET", "Host: localhost:9\r\nOrigin: http://localhost:8\r\n", 403},
        {"GET", "Host: localhost\r\nOrigin: null\r\n", 403},
        {"GET", "Host: localhost\r\nSec-Fetch-Site: same-site\r\n", 403},
        {"GET", "Host: localhost\r\nSec-Fetch-Site: cross-site\r\n", 403},
        {"POST", "Host: localhost\r\n", 405},
        {"OPTIONS", "Host: localhost\r\n", 405},
        {"GET", "Host: localhost\r\nContent-Length: 999999999999\r\n", 400},
        {"GET", "Host: localhost\r\nTransfer-Encoding: chunked\r\n", 400},
    };
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        assert_int_equal(exchange(cases[i].method, "/world", cases[i].headers), cases[i].code);
        assert_int_equal(reply.json != NULL, cases[i].code == 200);
    }
    assert_int_equal(exchange("GET", "/", "Host: localhost\r\nSec-Fetch-Site: cross-site\r\n"),
                     200);
}

TEST(wrong_parameters_are_named)
{
    static const char *const cases[][2] = {
        {"/tile?layer=../art&tile=0,0&states=0,0&agent=0", "layer"},
        {"/tile?tile=0,0&states=0,0&agent=0", "layer"},
        {"/tile?layer=art&tile=0.5,0&states=0,0&agent=0", "tile"},
        {"/tile?layer=art&tile=1e10,0&states=0,0&agent=0", "tile"},
        {"/tile?layer=art&tile&states=0,0&agent=0", "tile"},
        {"/tile?layer=art&tile=0,0&states=0&agent=0", "states"},
        {"/tile?layer=art&tile=0,0&states=0,0,0&agent=0", "states"},
        {"/tile?layer=art&tile=0,0&states=2,0&agent=0", "states"},
        {"/tile?layer=octree&tile=0,0&states=0,0&agent=2", "agent"},
        {"/path?from=0,0,nan&to=1,0,1&states=0,0&agent=0", "from"},
        {"/path?from=0,0,0&to=--help&states=0,0&agent=0", "to"},
        {"/path?from=0,0,0&to=1,0,1&states=0,0&agent=-1", "agent"},
    };
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        assert_int_equal(ask(cases[i][0]), 400);
        assert_contains((const char *)reply.body.data, cases[i][1]);
    }
}

TEST(a_long_or_idle_request_holds_up_no_other)
{
    const int idle = connect_to_server();
    char *address = cb_format("/%040000d", 0);
    assert_int_equal(get(address), 414);
    free(address);
    assert_int_equal(get("/"), 200);
    close(idle);
}

TEST(the_command_refuses_before_it_serves)
{
    char port[8];
    snprintf(port, sizeof port, "%u", server.port);
    assert_contains(citybake(3, "view", "./-world", "--port", port)->err, "already in use");
    assert_contains(citybake(2, "view", "nowhere")->err, "nowhere");
    assert_contains(citybake(2, "view", "./-world", "--state", "act=9")->err, "no value");
    assert_contains(citybake(2, "view", "./-world", "--trace", "./-world/world.cbworld")->err,
                    "is not a trace");
}

// It replaces the world, so it comes last.
TEST(a_new_build_is_served_after_a_reload)
{
    write_scene("bare.json", "{'version': 1, 'objects': [{'type': 'box', 'size': [9, 1, 9]}]}");
    bake_file("bare.json", "-world");
    assert_int_equal(ask("/tile?layer=art&tile=0,0&states=0,0&agent=0"), 409);
    read_world();
    assert_true(measure_tile("navmesh", "0,0", "").m2 > 10);
    static const char *const lacking[] = {"art", "light", "skyline", "octree", "markup"};
    for (size_t i = 0; i < CB_COUNT_OF(lacking); i++) {
        assert_near(measure_tile(lacking[i], "0,0", "").m2, 0, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_comes_with_its_policy),
        cmocka_unit_test(the_world_is_described_by_its_own_names),
        cmocka_unit_test(tiles_hold_the_geometry_of_their_state),
        cmocka_unit_test(a_path_follows_the_state_and_the_agent),
        cmocka_unit_test(no_address_leads_to_a_file),
        cmocka_unit_test(other_hosts_origins_and_methods_are_refused),
        cmocka_unit_test(wrong_parameters_are_named),
        cmocka_unit_test(a_long_or_idle_request_holds_up_no_other),
        cmocka_unit_test(the_command_refuses_before_it_serves),
        cmocka_unit_test(a_new_build_is_served_after_a_reload),
    };
    return cmocka_run_group_tests(tests, start, stop);
}

#else

TEST(a_build_without_the_viewer_says_what_it_lacks)
{
    assert_contains(citybake(2, "view", "world")->err, "libmicrohttpd-dev");
}

int main(void)
{
    const struct CMUnitTest tests[] = {scratch_test(a_build_without_the_viewer_says_what_it_lacks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif

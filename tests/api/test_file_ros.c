/* ROS maps: the YAML with its picture. */
#include "tests/api/exchange.h"
#include "tests/api/sheet.h"
#include "tests/suite.h"

#include <string.h>

#define IMAGE "image: maps/lab.pgm\n"
#define PLACE "resolution: 0.5\norigin: [-1.0, 2.0, 0.0]\n"
#define THRESHOLDS "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
#define USUAL IMAGE PLACE "negate: 0\n" THRESHOLDS
#define GREYS "P2 6 1 255  254 206 205 100 89 0"

static void attach(const char *yaml, text_span picture) {
    static char bytes[2][4096];
    static api_file files[2];
    ck_assert(strlen(yaml) < 2048 && picture.size < 2048);
    memset(bytes, 0, sizeof bytes);
    files[0] = (api_file){"lab.pgm", memcpy(bytes[0], picture.start, picture.size), picture.size};
    files[1] = (api_file){"lab.yaml", memcpy(bytes[1], yaml, strlen(yaml)), strlen(yaml)};
    exchange_setup()->files = files;
    exchange_setup()->file_count = 2;
}

static const exchange *ask(const char *target, const char *yaml, const char *picture) {
    attach(yaml, text_of(picture));
    return post(target, NULL);
}

/* Of a map of one row, after its first cell: '.' is free, '#' occupied and '?' unknown. */
static void expect_symbols(const char *yaml, text_span picture, const char *wanted) {
    attach(yaml, picture);
    const exchange *reply = post("/v1/field?units=cells&starts=[[0,0]]&"
                                 "legend={\"occupied\":2,\"unknown\":3}",
                                 NULL);
    expect_members(reply, "{}");
    char row[16] = "", *symbol = row;
    const cJSON *cell = cJSON_GetObjectItem(reply->json, "distances")->child->child;
    for (; cell->next; cell = cell->next) *symbol++ = " .#?"[cell->next->valueint - cell->valueint];
    ck_assert_str_eq(row, wanted);
}

START_TEST(thresholds_and_modes_are_map_servers) {
    expect_symbols(USUAL, text_of(GREYS), ".??##");
    expect_symbols(USUAL "mode: Scale\n", text_of(GREYS), ".??##");
    expect_symbols(IMAGE PLACE "negate: true\n" THRESHOLDS, text_of(GREYS), "##??.");
    expect_symbols(IMAGE PLACE "negate: 0\noccupied_thresh: 1\nfree_thresh: 0.25\n", text_of(GREYS),
                   "..??#");
    expect_symbols(USUAL "mode: raw\n", text_of(GREYS), "??#?.");
}
END_TEST

START_TEST(transparent_ground_is_unknown) {
    sheet paper = sheet_create(4, 1);
    paper.pixels[1].alpha = 254;
    paper.pixels[2] = (rgba){0, 0, 0, 0};
    expect_symbols(USUAL, sheet_as_png(paper), "??.");
    expect_symbols(IMAGE PLACE "negate: 0\n" THRESHOLDS "mode: scale", sheet_as_png(paper), "??.");
}
END_TEST

START_TEST(points_are_metres_from_the_bottom_left) {
    const char *room = "P2 3 2 255  254 254 254  254 254 205";
    expect_members(ask("/v1/route?start=-0.9,2.1&goal=0.4,2.9", USUAL, room),
                   "{'distance': 1.20710678, 'path': [[-0.75,2.25], [-0.25,2.75], [0.25,2.75]]}");
    expect_members(ask("/v1/route?start=-0.25,2.25&goal=0.25,2.75", USUAL, room),
                   "{'distance': 1}");
    expect_members(ask("/v1/route?start=-0.9,2.1&goal=0.4,2.1", USUAL, room),
                   "{'reason': 'goal_blocked'}");
    expect_members(ask("/v1/regions?walls=occupied", USUAL, room), "{'sizes': [6]}");
    expect_refusal(ask("/v1/regions?walls=ocupied", USUAL, room), API_INVALID_VALUE,
                   "free, occupied or unknown");
}
END_TEST

START_TEST(yaml_is_read_as_people_write_it) {
    expect_symbols("\xef\xbb\xbf# Floor 2\r\n---\r\n\"image\": 'C:\\maps\\lab.pgm' # scan\r\n"
                   "resolution: 5e-2\r\norigin:\r\n- 0\r\n- +1.\r\n- -0.0\r\n\r\nnegate: False\r\n"
                   "zones: &a [{image: [1, 2]}, {negate: 1}]\r\nmore: [*a, *a]\r\n" THRESHOLDS,
                   text_of(GREYS), ".??##");
}
END_TEST

START_TEST(faults_are_named) {
    static const char *const cases[][2] = {
        {IMAGE PLACE THRESHOLDS, "negate\\\" is missing"},
        {USUAL "negate: 1\n", "twice"},
        {USUAL "mode: fancy\n", "trinary, scale or raw"},
        {USUAL "x: [[[[[[[[[[[[[[[[[[[[", "nests"},
        {USUAL "x: \"", "not valid YAML"},
        {"a: &a 0\n" IMAGE PLACE "negate: *a\n" THRESHOLDS, "alias"},
        {IMAGE "resolution: 0,05\norigin: [0, 0, 0]\nnegate: 0\n" THRESHOLDS, "resolution"},
        {IMAGE "resolution: 1e-300\norigin: [0, 0, 0]\nnegate: 0\n" THRESHOLDS, "from 1e-09"},
        {IMAGE "resolution: 1\norigin: [0, 0]\nnegate: 0\n" THRESHOLDS, "[x, y, yaw]"},
        {IMAGE PLACE "negate: 0\noccupied_thresh: 1\nfree_thresh: 0\n", "no free cell"},
        {IMAGE PLACE "negate: 0\noccupied_thresh: 65\nfree_thresh: 19.6\n", "above neither"},
        {IMAGE PLACE "negate: 0\noccupied_thresh: 0.196\nfree_thresh: 0.65\n", "above neither"},
        {"image: " TESTS_FOLDER "/../examples/lab/map.pgm\n" PLACE "negate: 0\n" THRESHOLDS,
         "map.pgm\\\", which did not come"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_refusal(ask("/v1/regions", cases[i][0], GREYS), API_INVALID_GRID, cases[i][1]);
    expect_refusal(ask("/v1/regions", USUAL, "BM"), API_INVALID_GRID, "not a PGM");
    expect_refusal(ask("/v1/regions",
                       IMAGE "resolution: 1\norigin: [0, 0, 1.57]\nnegate: 0\n" THRESHOLDS, GREYS),
                   API_INVALID_VALUE, "yaw of 1.57");
    expect_refusal(ask("/v1/regions?negate=true", USUAL, GREYS), API_INVALID_VALUE, "a ROS map");
}
END_TEST

START_TEST(memory_may_run_out) {
    attach(USUAL, text_of(GREYS));
    expect_clean_refusals("/v1/route?format=png&units=cells&start=0,0&goal=1,0", text_of(""));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, thresholds_and_modes_are_map_servers);
    tcase_add_test(tests, transparent_ground_is_unknown);
    tcase_add_test(tests, points_are_metres_from_the_bottom_left);
    tcase_add_test(tests, yaml_is_read_as_people_write_it);
    tcase_add_test(tests, faults_are_named);
    tcase_add_test(tests, memory_may_run_out);
}

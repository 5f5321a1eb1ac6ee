/* Names, frames, floors, snapping and round movers, on their way in and out. */
#include "tests/api/cases.h"
#include "tests/api/scratch_maps.h"

#include <string.h>

#define ROUTE "/v1/route"
#define KEYS "'grid': ['k..k', '.#.q'], 'legend': {'k': 'open', 'q': 'open'}"
#define METRES "'frame': {'origin': [-1, 2], 'cell': 0.5, 'y': 'up'}"
#define TOWER                                                                                      \
    "'floors': [['..', '#.'], ['.#', '..']], 'portals': [{'from': [1,1,0], 'to': [1,1,1], "        \
    "'cost': 3, 'two_way': true}]"
#define HALL "'grid': ['.....', '.....', '.....', '.....', '.....']"

/* clang-format off */
static const answer_case answer_cases[] = {
    {ROUTE, "{" KEYS ", 'places': {'b': [1,0], 'a': [2,1]}, 'start': 'b', 'goal': 'a'}", "{'path': [[1,0],[2,0],[2,1]], 'snapped': '-'}"},
    {ROUTE, "{" KEYS ", 'start': 'q', 'goals': ['k']}", "{'distance': 1, 'goal_index': 1}"},
    {ROUTE, "{" KEYS ", 'start': [0,1], 'goals': 'k'}", "{'distance': 1, 'goal_index': 0}"},
    {ROUTE, "{" KEYS ", 'places': {'k': [1,0]}, 'start': [0,0], 'goals': ['k']}", "{'distance': 1}"},
    {ROUTE, "{" KEYS ", 'start': [0,1], 'goal': 'q', 'block': ['k']}", "{'reason': 'no_route'}"},
    {ROUTE, "{" KEYS ", 'places': {'a': [0,1]}, 'portals': [{'from': 'a', 'to': 'q'}], 'start': 'a', 'goal': 'q'}", "{'distance': 0}"},
    {ROUTE, "{'grid': ['⬜⬛🚪', '⬜⬜⬜'], 'legend': {'🚪': 'open'}, 'places': {'a': '🚪'}, 'start': 'a', 'goal': [0,0]}", "{'distance': 4}"},
    {"/v1/routes?path=none", "{" KEYS ", 'pairs': [['q', [0,0]]]}", "{'routes': [{'status': 'solved', 'distance': 4}]}"},

    {ROUTE, "{" KEYS ", " METRES ", 'start': [-1.1,2.05], 'goal': [0,2]}", "{'distance': 1, 'path': [[-1,2],[-0.5,2],[0,2]]}"},
    {ROUTE, "{" KEYS ", " METRES ", 'start': [-0.25,1.75], 'goal': 'q'}", "{'path': [[0,1.5],[0.5,1.5]]}"},
    {ROUTE, "{" KEYS ", 'frame': {'cell': 0.05}, 'start': [0.075,0], 'goal': [0.15,0]}", "{'path': [[0.1,0],[0.15,0]]}"},
    {ROUTE, "{" KEYS ", 'frame': {'origin': [500000,5400000], 'cell': 0.05}, 'start': [500000.075,5400000.025], 'goal': 'q'}",
     "{'path': [[500000.1,5400000.05],[500000.15,5400000.05]]}"},
    {ROUTE "?path=smooth", "{" HALL ", 'frame': {'cell': 2}, 'start': [0,0], 'goal': [6,8]}", "{'distance': 14, 'length': 10}"},
    {ROUTE, "{'grid': ['.#.'], 'frame': {'cell': 32}, 'portals': [{'from': [0,0], 'to': [64,0], 'cost': 16000}], 'start': [0,0], 'goal': [70,0]}", "{'distance': 16000}"},
    {"/v1/matrix", "{" KEYS ", " METRES ", 'sources': ['q', [-1,2]]}", "{'distances': [[0,2],[2,0]]}"},
    {"/v1/field", "{'grid': ['....'], 'frame': {'cell': 0.1}, 'goals': [[0,0]], 'max_distance': 0.2}", "{'distances': [[0,0.1,0.2,null]], 'flow': ['544-']}"},
    {"/v1/chokepoints", "{'grid': ['...'], " METRES ", 'starts': [[-1,2]], 'goals': [[0,2]]}", "{'cells': [[-0.5,2]]}"},

    {ROUTE, "{" TOWER ", 'start': [1,0,0], 'goal': {'x': 0, 'y': 1, 'floor': 1}}", "{'distance': 5, 'path': [[1,0,0],[1,1,0],[1,1,1],[0,1,1]]}"},
    {"/v1/field", "{" TOWER ", 'goals': [[0,0,1]]}",
     "{'distances': [[[7,6],[null,5]],[[0,null],[1,2]]], 'flow': [['62','-J'],['5-','84']], 'portals': [{'from': [1,1,0], 'to': [1,1,1]}]}"},
    {"/v1/regions", "{'floors': [['.#'], ['..']]}", "{'labels': [[[0,null]],[[1,1]]]}"},
    {"/v1/regions", "{'floors': [['.#']]}", "{'labels': [[[0,null]]]}"},

    {ROUTE, "{'grid': ['#..#'], 'goal': [3,0], 'start': [0,0], 'snap': 1}", "{'distance': 1, 'snapped': [{'from': [0,0], 'to': [1,0]}, {'from': [3,0], 'to': [2,0]}]}"},
    {ROUTE, "{'grid': ['.##'], 'start': [0,0], 'goal': [2,0], 'snap': 1.9}", "{'reason': 'goal_blocked', 'snapped': []}"},
    {ROUTE, "{'grid': ['.###'], 'frame': {'cell': 0.1}, 'start': [0,0], 'goal': [0.3,0], 'snap': 0.3}", "{'snapped': [{'from': [0.3,0], 'to': [0,0]}]}"},
    {ROUTE, "{'grid': ['...'], 'block': [[0,0],[2,0]], 'start': [0,0], 'goal': [2,0], 'snap': 1}", "{'snapped': [{'from': [2,0], 'to': [1,0]}]}"},
    {"/v1/routes?path=none", "{'grid': ['...'], 'block': [[0,0]], 'pairs': [[[0,0],[0,0]], [[2,0],[0,0]]], 'snap': 1}",
     "{'routes': [{'status': 'solved', 'distance': 0}, {'status': 'solved', 'distance': 1}], 'snapped': [{'from': [0,0], 'to': [1,0]}]}"},
    {"/v1/matrix", "{'grid': ['#...#'], 'sources': [[0,0],[4,0]], 'snap': 1}", "{'distances': [[0,2],[2,0]]}"},
    {"/v1/field", "{'grid': ['#..'], 'starts': ['#'], 'snap': 1}", "{'distances': [[null,0,1]]}"},

    {"/v1/regions", "{" HALL ", 'radius': 1.5}", "{'sizes': [9]}"},
    {"/v1/regions", "{" HALL ", 'frame': {'cell': 0.7}, 'radius': 1.05}", "{'sizes': [9]}"},
    {ROUTE, "{'grid': ['..'], 'frame': {'cell': 2}, 'keep_away': {'distance': 2, 'cost': 3}, 'start': [0,0], 'goal': [2,0]}", "{'distance': 4}"},
};

static const refusal_case refusal_cases[] = {
    {ROUTE, "{" KEYS ", 'places': {'a': [0,0], 'b': [0,0], 'c': [0,0], 'Dock 1': [0,0]}, 'start': 'dock1', 'goal': 'q'}", API_INVALID_VALUE, "'/start'", "mean \\'Dock 1\\'"},
    {ROUTE, "{" KEYS ", 'start': 'q', 'goals': ['k', 'z']}", API_INVALID_VALUE, "'/goals/1'", "no place"},
    {ROUTE, "{" KEYS ", 'start': 'k', 'goal': 'q'}", API_INVALID_VALUE, "'/start'", "2 cells, first [0, 0] and [3, 0]"},
    {"/v1/matrix", "{" KEYS ", 'sources': ['k']}", API_INVALID_VALUE, "'/sources/0'", "2 cells"},
    {"/v1/regions", "{" KEYS ", 'places': {'a': [0,0], 'a': [1,0]}}", API_INVALID_VALUE, "'/places/a'", "twice"},
    {"/v1/regions", "{" KEYS ", 'places': {'a/b': [4,0]}}", API_OUT_OF_BOUNDS, "'/places/a~1b'", "from 0 to 3"},
    {ROUTE, "{" KEYS ", 'start': [0.5,0], 'goal': 'q'}", API_INVALID_VALUE, "'/start'", "frame"},
    {ROUTE, "{" KEYS ", 'start': [1e999,0], 'goal': 'q'}", API_OUT_OF_BOUNDS, "'/start'", "outside"},
    {ROUTE, "{" KEYS ", 'start': [-2147483648,0], 'goal': 'q'}", API_OUT_OF_BOUNDS, "'/start'", "outside"},
    {ROUTE, "{" KEYS ", " METRES ", 'start': [0,0], 'goal': 'q'}", API_OUT_OF_BOUNDS, "'/start'", "x runs from -1.25 to 0.75 and y from 1.25 to 2.25"},
    {"/v1/regions", "{" KEYS ", 'frame': {'cell': 0}}", API_INVALID_VALUE, "'/frame/cell'", "a number from"},
    {"/v1/regions", "{" KEYS ", 'frame': {'origin': [0,0,0]}}", API_INVALID_VALUE, "'/frame/origin'", "two numbers"},
    {"/v1/regions", "{" KEYS ", 'frame': {'origin': [1e300,0]}}", API_INVALID_VALUE, "'/frame/origin'", "within"},
    {"/v1/regions", "{" KEYS ", 'units': 'metres'}", API_INVALID_VALUE, "'/units'", "frame or cells"},
    {ROUTE, "{" KEYS ", 'start': [0,0,0], 'goal': 'q'}", API_INVALID_VALUE, "'/start'", "has no \\'floors"},
    {ROUTE, "{" TOWER ", 'start': [0,0], 'goal': [0,0,1]}", API_INVALID_VALUE, "'/start'", "[x, y, floor]"},
    {ROUTE, "{" TOWER ", 'start': [0,2,0], 'goal': [0,0,1]}", API_OUT_OF_BOUNDS, "'/start'", "y from 0 to 1"},
    {ROUTE, "{" TOWER ", 'start': [0,0,0], 'goal': [0,0,2]}", API_OUT_OF_BOUNDS, "'/goal'", "floors 0 to 1"},
    {"/v1/regions", "{" HALL ", 'radius': 1, 'size': 2}", API_INVALID_VALUE, "'/radius'", "size"},
    {"/v1/regions", "{" HALL ", 'radius': 1e999}", API_INVALID_VALUE, "'/radius'", "finite"},
    {"/v1/regions", "{" HALL ", 'keep_away': {'distance': 0, 'cost': 2}}", API_INVALID_VALUE, "'/keep_away/distance'", "above 0"},
    {"/v1/regions", "{" HALL ", 'keep_away': {'distance': 1}}", API_MISSING_FIELD, "'/keep_away/cost'", "required"},
    {ROUTE, "{" HALL ", 'wrap': 'x', 'snap': 1, 'start': [0,0], 'goal': [1,0]}", API_INVALID_VALUE, "'/snap'", "wrap"},
    {"/v1/portal-maze", "{'grid': ['..'], 'goal': [0.5,0]}", API_INVALID_VALUE, "'/goal'", "whole number"},
};
/* clang-format on */

DEFINE_CASE_TESTS

START_TEST(floats_are_in_the_frame) {
    const exchange *reply = post("/v1/field?format=float32",
                                 "{'grid': ['..'], 'frame': {'cell': 0.25}, 'starts': [[0, 0]]}");
    float distances[2];
    ck_assert_uint_eq(reply->size, sizeof distances);
    memcpy(distances, reply->body, sizeof distances);
    ck_assert_float_eq(distances[1], 0.25f);
}
END_TEST

START_TEST(a_stored_map_keeps_its_frame_and_places) {
    exchange_text("PUT", "/v1/maps/a",
                  "{'grid': ['....'], " METRES ", 'places': {'a': [-1, 2], 'c': [0, 2]}}");
    scratch_maps_reopen(1 << 30);
    expect_members(post(ROUTE, "{'map': 'a', 'start': 'a', 'goal': [-0.5, 2]}"),
                   "{'path': [[-1,2],[-0.5,2]]}");
    expect_members(
        post(ROUTE,
             "{'map': 'a', 'units': 'cells', 'places': {'b': [3, 0]}, 'start': 'c', 'goal': 'b'}"),
        "{'distance': 1, 'path': [[2,0],[3,0]]}");
    expect_members(post(ROUTE, "{'map': 'a', 'frame': {'cell': 10}, 'places': {'a': [30, 0]}, "
                               "'start': 'a', 'goal': 'c'}"),
                   "{'path': [[30,0],[20,0]]}");
    expect_members(post(ROUTE, "{'map': 'a', 'frame': {'cell': 10}, 'units': 'cells', "
                               "'places': {'b': [30, 0]}, 'start': [1, 0], 'goal': 'b'}"),
                   "{'distance': 2, 'path': [[1,0],[2,0],[3,0]]}");
    exchange_text("PATCH", "/v1/maps/a", "{'cells': [{'at': [-0.4, 2.1], 'set': 'wall'}]}");
    expect_refusal(exchange_text("PATCH", "/v1/maps/a",
                                 "{'cells': [{'at': [0.5, 2], 'set': 'wall'}], "
                                 "'keep_connected': {'starts': ['c'], 'goals': [[0.5, 2]]}}"),
                   API_WOULD_DISCONNECT, "the start [0, 2]");
    expect_members(post("/v1/regions", "{'map': 'a'}"), "{'sizes': [1, 2]}");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, scratch_maps_open, scratch_maps_close);
    add_case_tests(tests);
    tcase_add_test(tests, floats_are_in_the_frame);
    tcase_add_test(tests, a_stored_map_keeps_its_frame_and_places);
}

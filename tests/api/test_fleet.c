/* POST /v1/fleet: its fields, its replies and its drawings. Each plan here is spelled out. */
#include "tests/api/cases.h"
#include "tests/api/scratch_maps.h"

#include <string.h>

#define FLEET "/v1/fleet"
#define TRAIN "'grid': ['....'], 'pairs': [[[0,0],[2,0]], [[1,0],[3,0]]]"
#define ONE "'grid': ['...'], 'pairs': [[[0,0],[2,0]]]"
#define LIFT                                                                                       \
    "'floors': [['..'], ['..']], 'portals': [{'from': [1,0,0], 'to': [1,0,1], 'cost': 9}],"        \
    " 'pairs': [[[0,0,0],[1,0,1]], [[1,0,0],[0,0,1]]]"

/* clang-format off */
static const answer_case answer_cases[] = {
    {FLEET, "{" TRAIN "}",
     "{'status': 'solved', 'reason': '-', 'pair': '-', 'moves': '-', 'paths': [[[0,0],[1,0],[2,0]], [[1,0],[2,0],[3,0]]],"
     " 'total': 4, 'makespan': 2, 'lower_bound': 4}"},
    {FLEET "?path=moves", "{" TRAIN ", 'diagonal': 'never', 'size': 1}", "{'paths': '-', 'moves': ['66', '66']}"},
    {FLEET, "{" TRAIN ", 'path': 'none', 'effort': 0}", "{'paths': '-', 'moves': '-', 'total': 4}"},
    {FLEET, "{'grid': ['#.##', '....', '#.##'], 'pairs': [[[0,1],[2,1]], [[1,0],[1,2]], [[3,1],[3,1]]], 'path': 'none'}",
     "{'total': 5, 'makespan': 3, 'lower_bound': 4}"},
    {FLEET, "{'grid': ['..'], 'pairs': [[[0,0],[0,0]]], 'path': 'moves'}", "{'moves': [''], 'total': 0, 'makespan': 0}"},
    {FLEET, "{'grid': ['..'], 'pairs': []}", "{'status': 'solved', 'paths': [], 'total': 0}"},

    {FLEET, "{'grid': ['...'], 'pairs': [[[0,0],[2,0]], [[2,0],[0,0]]]}",
     "{'status': 'unreachable', 'reason': 'no_plan', 'pair': '-', 'paths': [], 'total': null, 'makespan': null, 'lower_bound': 4}"},
    {FLEET, "{'grid': ['..#.'], 'pairs': [[[0,0],[1,0]], [[1,0],[3,0]]]}", "{'reason': 'no_route', 'pair': 1, 'lower_bound': null}"},
    {FLEET, "{'grid': ['.#'], 'pairs': [[[1,0],[0,0]]]}", "{'reason': 'start_blocked', 'pair': 0}"},
    {FLEET, "{" TRAIN ", 'block': [[0,0],[1,0]]}", "{'total': 4}"},
    {FLEET, "{" TRAIN ", 'block': [[3,0]]}", "{'reason': 'goal_blocked', 'pair': 1}"},

    {FLEET, "{'grid': ['.<', '..'], 'pairs': [[[0,0],[1,0]]], 'path': 'moves'}", "{'moves': ['268']}"},
    {FLEET, "{'grid': ['w.', '..'], 'legend': {'w': {'walls': ['east']}}, 'pairs': [[[0,0],[1,0]]], 'path': 'moves'}", "{'moves': ['268']}"},
    {FLEET, "{'grid': ['....'], 'wrap': 'x', 'pairs': [[[0,0],[3,0]], [[1,0],[0,0]]], 'path': 'moves'}", "{'moves': ['4', '4']}"},
    {FLEET, "{'grid': ['..', '..'], 'layout': 'odd-r', 'pairs': [[[1,0],[0,1]]], 'path': 'moves'}", "{'moves': ['1']}"},
    {FLEET, "{'grid': ['.A.'], 'legend': 'keys', 'pairs': [[[0,0],[2,0]]]}", "{'reason': 'no_route'}"},
    {FLEET, "{'grid': ['.A.'], 'legend': 'keys', 'keys': ['a'], 'pairs': [[[0,0],[2,0]]]}", "{'total': 2}"},
    {FLEET "?pairs=[[[0,0],[2,0]]]&path=moves&effort=0", "...\n", "{'moves': ['66']}"},
    {FLEET, "{" LIFT "}", "{'paths': [[[0,0,0],[1,0,0],[1,0,1]], [[1,0,0],[1,0,1],[0,0,1]]], 'total': 4}"},
    {FLEET, "{'grid': ['S.x'], 'legend': {'x': 'wall'}, 'places': {'shelf': [2,0]}, 'pairs': [['S', 'shelf']], 'snap': 1}",
     "{'paths': [[[0,0],[1,0]]], 'snapped': [{'from': [2,0], 'to': [1,0]}]}"},
    {FLEET, "{'grid': ['...'], 'pairs': [[[0,0],[1,0]], [[1,0],[2,0]]], 'block': [[0,0],[1,0]], 'snap': 1}", "{'total': 2, 'snapped': []}"},
    {FLEET, "{'grid': ['...'], 'frame': {'origin': [10,20], 'cell': 0.5}, 'pairs': [[[10,20],[11.1,20]]]}",
     "{'paths': [[[10,20],[10.5,20],[11,20]]], 'total': 2, 'lower_bound': 2}"},

    {FLEET "?format=ascii", "{'grid': ['....', '....'], 'pairs': [[[0,0],[3,0]], [[3,1],[1,1]]]}", "SooG\n.GoS\n"},
    {FLEET "?format=ascii", "{'grid': ['..#.'], 'pairs': [[[0,0],[3,0]]]}", "S.#G\n"},
    {FLEET "?format=ascii", "{'grid': ['.....'], 'portals': [{'from': [0,0], 'to': [4,0]}], 'pairs': [[[0,0],[4,0]]]}", "S...G\n"},
};

static const refusal_case refusal_cases[] = {
    {FLEET, "{'grid': ['.']}", API_MISSING_FIELD, "'/pairs'", "required"},
    {FLEET, "{'grid': ['...'], 'pairs': [[[0,0],[1,0]], [[0,0],[2,0]]]}", API_INVALID_VALUE, "'/pairs/1'", "same start as pairs[0]"},
    {FLEET, "{'grid': ['..#'], 'pairs': [[[0,0],[1,0]], [[1,0],[2,0]]], 'snap': 1}", API_INVALID_VALUE, "'/pairs/1'", "goal [2, 0] in the same cell as that of pairs[0], [1, 0]: both end up at [1, 0]"},
    {FLEET, "{'grid': ['#.#', '#.#'], 'frame': {'cell': 2}, 'pairs': [[[0,0],[2,0]], [[4,0],[2,2]]], 'snap': 2}", API_INVALID_VALUE, "'/pairs/1'", "start [4, 0] in the same cell as that of pairs[0], [0, 0]"},
    {FLEET, "{'grid': ['..#'], 'pairs': [[[0,0],[2,0]], [[1,0],[2,0]]], 'snap': 1}", API_INVALID_VALUE, "'/pairs/1'", "same goal as pairs[0]"},
    {FLEET, "{'grid': ['...'], 'pairs': [[[0,0],[3,0]]]}", API_OUT_OF_BOUNDS, "'/pairs/0'", "[3, 0]"},
    {FLEET, "{" ONE ", 'effort': 31}", API_INVALID_VALUE, "'/effort'", "from 0 to 30"},
    {FLEET, "{" ONE ", 'path': 'corners'}", API_INVALID_VALUE, "'/path'", "moves"},
    {FLEET, "{" ONE ", 'diagonal': 'always'}", API_INVALID_VALUE, "'/diagonal'", "fleet"},
    {FLEET, "{" ONE ", 'size': 2}", API_INVALID_VALUE, "'/size'", "fleet"},
    {FLEET, "{" ONE ", 'radius': 0.2}", API_INVALID_VALUE, "'/radius'", "fleet"},
    {FLEET, "{" ONE ", 'keep_away': {'distance': 1, 'cost': 2}}", API_INVALID_VALUE, "'/keep_away'", "fleet"},
    {FLEET, "{" ONE ", 'portals': [{'from': [0,0], 'to': [2,0], 'forced': true}]}", API_INVALID_VALUE, "'/portals'", "forced"},
    {FLEET, "{" ONE ", 'turn_cost': 1}", API_INVALID_VALUE, "'/turn_cost'", "fleet"},
    {FLEET, "{'grid': ['.a'], 'legend': 'keys', 'pairs': []}", API_INVALID_VALUE, "'/legend'", "fleet"},
    {FLEET "?path=moves", "{" LIFT "}", API_INVALID_VALUE, "'/path'", "portals"},
};
/* clang-format on */

DEFINE_CASE_TESTS

START_TEST(the_limit_counts_movers) {
    exchange_setup()->service.limits.movers = 1;
    expect_members(post(FLEET, "{" ONE "}"), "{'total': 2}");
    expect_refusal(post(FLEET, "{" TRAIN "}"), API_TOO_LARGE, "--max-movers");
}

START_TEST(the_diagonal_rule_of_a_stored_map_is_set_aside) {
    scratch_maps_open();
    const char *map = "{'grid': ['..', '#.'], 'diagonal': 'always', 'places': {'dock': [1,1]}}";
    ck_assert_int_eq(exchange_text("PUT", "/v1/maps/a", map)->status, 201);
    scratch_maps_await_index("/v1/maps/a");
    expect_members(post(FLEET, "{'map': 'a', 'pairs': [[[0,0], 'dock']], 'path': 'moves'}"),
                   "{'moves': ['62'], 'map_version': 1}");
    scratch_maps_close();
}

static void expect_keys(const char *request, const char *keys) {
    const exchange *reply = post(FLEET "?format=svg", request);
    ck_assert_msg(strstr(reply->body, keys), "%s", reply->body);
}

START_TEST(the_svg_moves_each_mover_in_time) {
    expect_keys("{'grid': ['...', '##.'], 'pairs': [[[0,0],[2,1]]]}",
                "keyTimes=\"0;0.5;0.75;1\" values=\"0.5 0.5;2.5 0.5;2.5 1.5;2.5 1.5\"");
    expect_keys(
        "{'grid': ['.#.'], 'portals': [{'from': [0,0], 'to': [2,0]}],"
        " 'pairs': [[[0,0],[2,0]]]}",
        "keyTimes=\"0;0.25;0.25;0.5;1\" values=\"0.5 0.5;0.5 0.5;2.5 0.5;2.5 0.5;2.5 0.5\"");
    expect_keys("{'grid': ['.'], 'pairs': [[[0,0],[0,0]]]}",
                "keyTimes=\"0;1\" values=\"0.5 0.5;0.5 0.5\"");
}

void add_tests(TCase *tests) {
    add_case_tests(tests);
    tcase_add_test(tests, the_limit_counts_movers);
    tcase_add_test(tests, the_diagonal_rule_of_a_stored_map_is_set_aside);
    tcase_add_test(tests, the_svg_moves_each_mover_in_time);
}

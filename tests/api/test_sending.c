/* A file as the body: fields in the query, the ends, text, tables and mazes of lines. */
#include "tests/api/cases.h"
#include "tests/api/scratch_maps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAZE "#######\n#S#...#\n#.#.#.#\n#...#E#\n#######\n"
#define SPACED "XXXXXXX\nXSX   X\nX X X X\nX   XEX\nXXXXXXX\n"
#define MARGIN "       \n # ### \n #   # \n ### # \n #   # \n # ### \n       \n"
#define LINES "+--+--+--+\n   |     |\n+  +  +  +\n|     |\n+--+--+--+\n"
#define MOUSE "o---o---o---o\n| G | G     |\no   o---o   o\n| A       S |\no---o---o---o\n"
#define ROUTE "/v1/route"
#define ACROSS "/v1/route?start=0,0&goal=2,0"
#define ALL_ROOMS(set) "?cells=[{\"at\":[0,0],\"to\":[2,1],\"set\":" set "}]"
#define TEN "{'distance': 10}"

/* clang-format off */
static const answer_case answer_cases[] = {
    {ROUTE, MAZE, "{'distance': 10, 'read_as': {'format': 'text', 'start': [1,1], 'goals': [[5,3]]}}"},
    {ROUTE "?start=E&goal=1,3", MAZE, "{'distance': 8, 'read_as': {'format': 'text'}}"},
    {ROUTE "?goals=1,3;3,3&path=none&block=1,2", MAZE, "{'status': 'unreachable'}"},
    {ROUTE "?start=0,0", "{'grid': ['..G', 'E#.']}", "{'distance': 1, 'goal_index': 1, 'read_as': '-'}"},
    {"/v1/tour?stops=E,S", MAZE, "{'distance': 20}"},
    {"/v1/routes?pairs=S,E&path=none", MAZE, "{'routes': [{'status': 'solved', 'distance': 10}]}"},
    {"/v1/fleet?pairs=1,1;1,3", MAZE, "{'total': 2}"},
    {"/v1/matrix?sources=[[1,1]]&targets=E", MAZE, "{'distances': [[10]]}"},
    {"/v1/regions?walls=# , S", MAZE, "{'sizes': [10]}"},
    {"/v1/regions?walls= ,S", SPACED, "{'sizes': [25]}"},
    {"/v1/matrix?sources=S, E; 1,3&targets=S", MAZE, "{'distances': [[0], [10], [2]]}"},
    {"/v1/routes?pairs=S,E;1,3;S&path=none", MAZE, "{'routes': [{'status': 'solved', 'distance': 10}, {'status': 'solved', 'distance': 2}]}"},
    {"/v1/regions", "{'grid': ['...'], 'walls': ['lava'], 'cells': [{'at': [1,0], 'set': {'symbol': 'lava'}}]}", "{'sizes': [1,1]}"},
    {ROUTE "?floors=[[\"S.E\"]]", "", "{'distance': 2}"},
    {"/v1/regions?walls=#,S", MAZE, "{'sizes': [10]}"},
    {ROUTE "?radius=.4&turn_cost=.25", MAZE, "{'distance': 11}"},
    {ROUTE "?frame={\"cell\":0.5}&start=-.1,.1&goals=.5, 0;1,0", "...\n", "{'distance': 0.5}"},

    {ROUTE, "My first maze\n=============\n\n" MAZE "\nS is the start\n", TEN},
    {ROUTE, "# Level one\nSee:\n```text\n" MAZE "```\nGood luck\n", TEN},
    {ROUTE, "5 7\n" MAZE, TEN},
    {ROUTE "?walls=#", "3\n#S#\n# #\n#E#\n", "{'path': [[1,0],[1,1],[1,2]]}"},
    {ROUTE "?legend={\" \":1}", "# # #\nS   E\n# # #\n", "{'distance': 4}"},
    {ROUTE, "S\n# # #\n    E\n", "{'distance': 6}"},
    {ROUTE "?legend={\"default\":\"wall\",\" \":1}", "┌─┬─┐\n  │ │\n│ ╵ │\n│    \n└───┘\n", "{'distance': 6}"},
    {ROUTE "?walls=|", "|S|\n|E|\n", "{'distance': 1}"},
    {ROUTE, "Лабиринт\n" MAZE, TEN},
    {ROUTE, "\t#S#\n\t#.#\n\t#E#\n", "{'path': [[1,0],[1,1],[1,2]]}"},
    {ROUTE "?walls=X", "A long title\n" SPACED, "{'path': [[1,1],[1,2],[1,3],[2,3],[3,3],[3,2],[3,1],[4,1],[5,1],[5,2],[5,3]]}"},
    {ROUTE "?walls=#&start=a&goal=b", "#ab#\n#..#\n####\n", "{'path': [[1,0],[2,0]]}"},
    {ROUTE "?legend={\"~\":2}", "~~~\nS#E\n~~~\n", "{'distance': 7}"},
    {ROUTE "?legend={\",\":2}", "S,.\n.,E\n", "{'distance': 4}"},

    {ROUTE, "#.###\n#...#\n###.#\n", "{'path': [[1,0],[1,1],[2,1],[3,1],[3,2]]}"},
    {ROUTE "?start=3,2", "#.###\n#...#\n###.#\n", "{'read_as': {'format': 'text', 'goals': [[1,0]]}}"},
    {ROUTE, "#.###\n#.#.#\n#.#.#\n###.#\n", "{'status': 'unreachable'}"},
    {ROUTE, "#...#####\n#.......#\n#.......#\n#####...#\n", "{'read_as': {'format': 'text', 'start': [2,0], 'goals': [[6,3]]}}"},
    {ROUTE, "      \n #####\n     #\n ### #\n     #\n #####\n", "{'distance': 8}"},
    {ROUTE, "      \n #####\n S   #\n ### #\n E   #\n #####\n", "{'distance': 8}"},
    {ROUTE, "......\n.#####\n.S...#\n.###.#\n.E...#\n.#####\n", "{'distance': 4}"},
    {ROUTE, "{'grid': ['......', '.#####', '.....#', '.###.#', '.....#', '.#####']}", "{'distance': 8}"},

    {ROUTE, "S,1,0,0\n0,1,0,1\n0,0,0,E\n", "{'distance': 5, 'read_as': {'format': 'table', 'start': [0,0], 'goals': [[3,2]]}}"},
    {ROUTE, "sep=;\r\n'S';'1';0\r\n0; 0 ;E\r\n;;\r\n", "{'distance': 3}"},
    {ROUTE, "S\t#\t\t\n\t#\t\t#\n\t\t\tE\n", "{'distance': 5}"},
    {ROUTE, "S\t#\n\t#\t\t#\n\t\t\tE\n", "{'distance': 5}"},
    {ROUTE, "Floor plan,,\n,,\nS,1,E\n0,0,0\n", "{'path': [[0,0],[0,1],[1,1],[2,1],[2,0]]}"},
    {ROUTE, "S,0,\n1,1,\nE,0,\n", "{'status': 'unreachable'}"},
    {ACROSS, "The cellar\n0 1 0\n0  1  0\n0 0 0\n", "{'distance': 6}"},
    {ACROSS, "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 0.0e+00\n", "{'distance': 4}"},
    {ACROSS, "FALSE,TRUE,FALSE\nFALSE,FALSE,FALSE\n", "{'distance': 4}"},
    {ACROSS "&walls=12", "10,12,10\n10,10,10\n", "{'distance': 4}"},
    {ACROSS "&walls=1", "P2,1.,0\n0,+1,0\n0,0,0\n", "{'distance': 6}"},
    {ACROSS "&legend=costs", "1,.5,2.\n", "{'distance': 2.5}"},
    {ACROSS "&legend=costs", "1;2,5;1\n1;;9\n", "{'distance': 3.5}"},
    {ROUTE "?legend=costs", "S23\n19G\n", "{'distance': 6}"},
    {ROUTE "?legend=costs", "S,2.5,E\n9,9,9\n", "{'distance': 3.5}"},
    {ACROSS "&legend=costs&header=row", "0,1,2\n4,5,6\n7,7,7\n", "{'distance': 11}"},
    {ACROSS "&legend=costs&header=none", "1,2,3\n9,9,9\n", "{'distance': 5}"},
    {ACROSS "&header=both", ",a,b,c\nx,0,1,0\ny,0,0,0\n", "{'distance': 4}"},
    {ACROSS "&walls=rock", "grass,rock,sand\ngrass,sand,sand\n", "{'distance': 4}"},
    {ACROSS, "[[0,1,0], [0,0,0]]", "{'distance': 4}"},

    {ROUTE, LINES, "{'distance': 5, 'read_as': {'format': 'line-maze', 'start': [0,0], 'goals': [[2,1]]}}"},
    {ROUTE, "A maze\n  + +-+\n  | | |\n\n  + + +\n  |   |\n  +-+ +\nby me\n", "{'path': [[0,0],[0,1],[1,1]]}"},
    {ROUTE, "+---+ E +\n|       |\n|       |\n+ S +---+\n", "{'path': [[0,0],[1,0]]}"},
    {ROUTE, MOUSE, "{'distance': 2, 'goal_index': 1}"},
    {ROUTE "?start=0,0&goal=1,0&legend={\"A\":5}", MOUSE, "{'distance': 9}"},
    {ROUTE "?start=0,0&goal=1,0&walls=A", MOUSE, "{'status': 'unreachable'}"},
    {ROUTE ALL_ROOMS("{\"cost\":2}"), LINES, "{'distance': 10}"},
    {ROUTE ALL_ROOMS("{\"symbol\":\"~\"}") "&legend={\"~\":3}", LINES, "{'distance': 15}"},
    {ROUTE ALL_ROOMS("{\"walls\":[]}") "&start=0,0&goal=2,1", LINES, "{'distance': 3}"},

    {ROUTE "?format=ascii&legend={\"w\":{\"walls\":[\"east\"]}}", "S.E\n", "SoG\n"},

    {ROUTE "?format=request&path=corners", "S#\n.E\n", "{'grid': ['S#', '.E'], 'path': 'corners', 'start': [0,0], 'goals': [[1,1]], 'legend': '-'}"},
    {ROUTE "?format=request", "{\"grid\": \"..\\r\\n\\n..\", \"cells\": [{\"at\": [1,0], \"set\": \"wall\"}], \"start\": [0,0], \"goal\": [1,1]}", "{'grid': ['.#', '..'], 'cells': '-'}"},
    {"/v1/corn-maze?format=request", "{\"grid\": [\"@ . =\"]}", "{'grid': ['@.=']}"},
    {"/v1/binary-maze?format=request", "{\"grid\": [[0,1]], \"queries\": [[0,0]]}", "{'grid': ['01']}"},
    {"/v1/portal-maze?format=request", "1 3\n.*.\n1\n1 1 1 3\n1 3\n", "{'grid': ['.*.'], 'portals': [{'from': [0,0], 'to': [2,0]}], 'goal': [2,0]}"},
    {"/v1/binary-maze?format=request", "2 1\n0 1\n1 0\n2 1\n", "{'grid': ['01', '10'], 'queries': [[0,1]]}"},
};

static const refusal_case refusal_cases[] = {
    {ROUTE "?break_walls=1", MARGIN, API_MISSING_FIELD, "/start", "could lead round it"},
    {ROUTE, "###\n#.#\n###\n", API_MISSING_FIELD, "/start", "outer wall, and found 0"},
    {ROUTE, "#.#.#\n#...#\n###.#\n", API_MISSING_FIELD, "/start", "outer wall, and found 3"},
    {ROUTE, "S.S\n..E\n", API_MISSING_FIELD, "/start", "marked S and found 2"},
    {ROUTE, "S..\n...\n", API_MISSING_FIELD, "/goal", "E or G and found 0"},
    {ROUTE "?start=0,0", "......\n......\n......\n......\n......\n.#####\n.....#\n.###.#\n.....#\n.#####\n", API_MISSING_FIELD, "/goal", "outside"},
    {ROUTE, "type octile\nheight 1\nwidth 3\nmap\nSEG\n", API_MISSING_FIELD, "/start", "no marks"},
    {"/v1/tour", MAZE, API_MISSING_FIELD, "/stops", "required"},
    {ROUTE "?strat=1,1", MAZE, API_UNKNOWN_FIELD, "strat", "start"},
    {ROUTE "?radius=.", MAZE, API_INVALID_VALUE, "?radius=", "a number"},
    {ROUTE "?walls=", MAZE, API_INVALID_VALUE, "?walls=", "%23"},
    {ROUTE "?walls=X,", MAZE, API_INVALID_VALUE, "?walls=", "%23"},
    {"/v1/tour?stops=", MAZE, API_INVALID_VALUE, "?stops=", "%23"},
    {"/v1/routes?pairs=S,E,S", MAZE, API_INVALID_VALUE, "?pairs=", "a pair"},
    {ROUTE "?walls=#T", MAZE, API_INVALID_VALUE, "/walls", "one by one"},
    {ROUTE, "{'grid': ['S#E'], 'walls': ['#,T']}", API_INVALID_VALUE, "/walls", "one by one"},
    {ACROSS "&walls=1", "P2 3 1 255 255 0 255", API_INVALID_VALUE, "/walls", ". or #"},
    {ROUTE "?map=a", MAZE, API_INVALID_VALUE, "/map", "not both"},
    {ROUTE "?header=row", MAZE, API_INVALID_VALUE, "header", "rows of text"},
    {ROUTE "?negate", "{'grid': ['SE']}", API_INVALID_VALUE, "negate", "JSON grid"},
    {ROUTE, "##ab###\n" MAZE, API_INVALID_GRID, "'line':1", "no meaning"},
    {ROUTE "?walls=X", "My maze\n" SPACED, API_INVALID_GRID, "'line':1", "caption or a row"},
    {ROUTE, "```\n" MAZE, API_INVALID_GRID, "'line':1", "never closed"},
    {ROUTE, "```\nSE\n```\n```\nES\n```\n", API_INVALID_GRID, "'line':4", "second"},
    {ACROSS, "0,1,2\n0,0,0\n", API_INVALID_GRID, "first row", "header=row"},
    {ACROSS "&walls=1", ",0.1,0.2,0.3\n20,0,1,0\n10,0,0,0\n", API_INVALID_GRID, "row and column", "header=both"},
    {ROUTE, "# # # # #\n# S # E #\n#       #\n# # # # #\n", API_INVALID_GRID, "second column", "separators"},
    {ROUTE "?walls=X", " S X E\n O O O\n", API_INVALID_GRID, "second column", "separators"},
    {ROUTE, "My maze\n┌─┬─┐\n│S│E│\n└─┴─┘\n", API_INVALID_GRID, "'line':2", "Box characters"},
    {ROUTE "?walls=│,─", "┌─┬─┐\n│S│E│\n└─┴─┘\n", API_INVALID_GRID, "'line':1", "Box characters"},
    {ROUTE, " ___\n|S| |\n|__E|\n", API_INVALID_GRID, "'line':1", "room and its wall"},
    {ROUTE "?walls=#", "'S#E'\n'.#.'\n", API_INVALID_GRID, "'line':1", "quotes"},
    {ROUTE "?walls=#", "'S#E',\n'.#.',\n", API_INVALID_GRID, "'line':1", "quotes"},
    {ACROSS "&walls=1", "[0,1,0]\n[0,1,0]\n", API_INVALID_GRID, "'line':1", "brackets"},
    {ROUTE "?walls=#", "|S|#|E|\n|.|#|.|\n", API_INVALID_GRID, "'line':1", "CSV"},
    {ACROSS, "1,0\n2,0\n3,0\n", API_INVALID_GRID, "first column", "header=column"},
    {ACROSS, ",A,B,E\n0,0,0,0\n1,0,0,0\n2,0,0,E\n", API_INVALID_GRID, "row and column", "header=both"},
    {ACROSS, "0,1,0\n0,0\n", API_INVALID_GRID, "'line':2", "2 cells"},
    {ACROSS, "0,1,0\n0,'0,0\n", API_INVALID_GRID, "'line':2", "quote"},
    {ACROSS, "0,1,0\n0,7,0\n", API_INVALID_GRID, "Row 2, column 2", "walls="},
    {ACROSS "&legend=costs", "1,'1,000',1\n1,1,1\n", API_INVALID_GRID, "'line':1", "thousands"},
    {ACROSS, "[[0,1,0],\n[0,0,0]", API_MALFORMED_JSON, "'line':2", "expected"},
    {ROUTE, "+--+---+\n|      |\n+--+---+\n", API_INVALID_GRID, "'line':1", "evenly"},
    {ROUTE, "+--+--+\n| |   |\n+--+--+\n", API_INVALID_GRID, "'line':2", "posts"},
    {ROUTE, "+--+--+\n|     |\n+  +--+\n|     |\n", API_INVALID_GRID, "'line':4", "closes"},
    {ROUTE, "{'__header__': {}, 'jsonVersion': '1.5', 'defs': {'layers': []}}", API_INVALID_GRID, "LDtk", "CSV"},
};

static const char *const files[][2] = {
    {"", "+--+--+--+\n   |   4 |\n+  +  +  +\n| M   |\n+--+--+--+\n"},
    {"", "+--+--+--+\n   |   a |\n+  +  +  +\n| 2   |\n+--+--+--+\n"},
    {"?path=corners", "A title\n" MAZE}, {"", MARGIN}, {"", LINES}, {"?legend={\"A\":3}", MOUSE},
    {"?legend=costs&start=0,0&goal=2,1&diagonal=always", "1;2,5;1\n1;;9\n"},
    {"?header=both&walls=rock", ",a,b\nx,S,rock\ny,sand,E\n"},
    {"?start=0,0&goal=1,1", "type octile\nheight 2\nwidth 2\nmap\n.E\nS.\n"},
};
/* clang-format on */

DEFINE_CASE_TESTS

static const exchange *post_to(const char *start, const char *query, const char *body) {
    char target[200];
    snprintf(target, sizeof target, "%s%s", start, query);
    return post(target, body);
}

static char *answer_of(const exchange *reply) {
    ck_assert_msg(reply->status == 200, "%s", reply->body);
    const char *end = strstr(reply->body, "\"jumps\"");
    return strndup(reply->body, (size_t)(end - reply->body));
}

START_TEST(a_file_and_its_request_agree) {
    char *wanted = answer_of(post_to(ROUTE, files[_i][0], files[_i][1]));
    char query[160];
    snprintf(query, sizeof query, "%s%cformat=request", files[_i][0], *files[_i][0] ? '&' : '?');
    char *request = strdup(post_to(ROUTE, query, files[_i][1])->body);
    char *got = answer_of(post(ROUTE, request));
    ck_assert_str_eq(got, wanted);
    free(got);
    free(request);
    free(wanted);
}
END_TEST

START_TEST(stored_files_keep_their_ends) {
    ck_assert_int_eq(exchange_text("PUT", "/v1/maps/lines", LINES)->status, 201);
    expect_members(post(ROUTE "?map=lines", NULL), "{'distance': 5}");
    ck_assert_int_eq(exchange_text("PUT", "/v1/maps/mouse", MOUSE)->status, 201);
    expect_members(post(ROUTE, "{'map': 'mouse', 'start': 'A', 'goal': [1,0], 'walls': []}"),
                   "{'distance': 4}");
    exchange_text("PUT", "/v1/maps/margin", "      \n #####\n     #\n ### #\n     #\n #####\n");
    expect_members(post(ROUTE, "{'map': 'margin'}"), "{'distance': 8}");
    exchange_text("PUT", "/v1/maps/game", "type octile\nheight 1\nwidth 3\nmap\nS.G\n");
    expect_refusal(post(ROUTE, "{'map': 'game'}"), API_MISSING_FIELD, "no marks");
}
END_TEST

START_TEST(a_stored_maze_keeps_its_lines_through_edits) {
    exchange_text("PUT", "/v1/maps/lines", LINES);
    scratch_maps_reopen(1 << 28);
    exchange_text(
        "PATCH", "/v1/maps/lines",
        "{'cells': [{'at': [0,0], 'to': [2,1], 'set': {'cost': 2}},"
        " {'at': [0,0], 'set': {'symbol': 'S'}}, {'at': [2,0], 'set': {'symbol': 'G'}}]}");
    scratch_maps_reopen(1 << 28);
    expect_members(post(ROUTE "?map=lines", NULL), "{'distance': 7}");
}
END_TEST

enum { SIDE = 121, CENTRE = SIDE / 2 };

/* Two rings. The outer has two gaps close together, and a wall between them leads to the inner. */
static char ring_cell(int x, int y, int outer) {
    int across = x - CENTRE, down = y - CENTRE, square = across * across + down * down;
    bool on_outer = square <= outer * outer && square > (outer - 3) * (outer - 3);
    bool in_gap = down < 0 && abs(across) >= 8 && abs(across) <= 14;
    bool on_spoke = abs(across) <= 1 && down < 0 && square <= outer * outer;
    bool on_caption = y >= SIDE - 4 && x % 6 < 3 && x < 30;
    return (on_outer && !in_gap) || on_spoke || square <= 20 * 20 || on_caption ? '#' : '.';
}

START_TEST(a_round_maze_is_not_walked_round) {
    static char text[SIDE * (SIDE + 1) + 1];
    char *at = text;
    for (int y = 0; y < SIDE; y++, *at++ = '\n')
        for (int x = 0; x < SIDE; x++) *at++ = ring_cell(x, y, _i);
    const exchange *reply = post(ROUTE, text);
    expect_members(reply, "{'status': 'solved'}");
    ck_assert_double_gt(cJSON_GetObjectItem(reply->json, "distance")->valuedouble, 2 * _i + 40);
}
END_TEST

START_TEST(a_stored_map_has_marks_by_its_format_and_not_its_legend) {
    exchange_text("PUT", "/v1/maps/text?walls=@,O,T,W", "S.@O\nT..E\n");
    exchange_text("PUT", "/v1/maps/swamp?walls=@", "type octile\nheight 1\nwidth 3\nmap\nS.G\n");
    expect_members(exchange_text("PATCH", "/v1/maps/swamp", "{'walls': ['T']}"), "{'version': 2}");
    scratch_maps_reopen(1 << 28);
    expect_members(post(ROUTE "?map=text", NULL), "{'distance': 4}");
    expect_refusal(post(ROUTE "?map=swamp", NULL), API_MISSING_FIELD, "no marks");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, scratch_maps_open, scratch_maps_close);
    add_case_tests(tests);
    tcase_add_loop_test(tests, a_file_and_its_request_agree, 0, COUNT_OF(files));
    tcase_add_test(tests, stored_files_keep_their_ends);
    tcase_add_test(tests, a_stored_maze_keeps_its_lines_through_edits);
    tcase_add_test(tests, a_stored_map_has_marks_by_its_format_and_not_its_legend);
    tcase_add_loop_test(tests, a_round_maze_is_not_walked_round, 36, 56);
}

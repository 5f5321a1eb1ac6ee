/* The forms of a grid, and legends. A field from the corner shows what each cell was taken for. */
#include "tests/api/cases.h"

#include <stdlib.h>

#define FIELD "/v1/field"
#define WITH(fields) "{'starts': [[0,0]], " fields "}"

/* clang-format off */
static const answer_case answer_cases[] = {
    {FIELD, WITH("'grid': ['.0>1', '#v.<']"), "{'distances': [[0,1,2,null],[null,2,3,null]]}"},
    {FIELD, WITH("'grid': '..\\r\\n#.\\r\\n\\r\\n'"), "{'distances': [[0,1],[null,2]]}"},
    {FIELD, WITH("'grid': '..\n#.'"), "{'distances': [[0,1],[null,2]]}"},
    {FIELD, WITH("'grid': ['.\\u003e.\\u003c']"), "{'distances': [[0,1,2,null]]}"},
    {FIELD, WITH("'grid': ['  ', '# ']"), "{'distances': [[0,1],[null,2]]}"},
    {FIELD, WITH("'grid': ['. .'], 'legend': {' ': 3}"), "{'distances': [[0,3,4]]}"},
    {FIELD, WITH("'grid': ['.#1~'], 'legend': {'#': 'open', '1': 2, '~': {'cost': 0.5}, '.': null}"), "{'distances': [[0,1,3,3.5]]}"},
    {FIELD, WITH("'grid': ['.ew'], 'legend': {'e': {'heading': 'east', 'cost': 2}, 'w': {'heading': 'west'}}"), "{'distances': [[0,2,null]]}"},
    {FIELD, WITH("'grid': ['a#<.'], 'legend': {'default': 2, '.': 'wall'}"), "{'distances': [[0,2,4,null]]}"},
    {FIELD, WITH("'grid': ['  \xE2\x96\x88', '\xC3\xA9  '], 'legend': {' ': 'open', 'default': 'wall'}"), "{'distances': [[0,1,null],[null,2,3]]}"},
    {FIELD, WITH("'grid': '\\\\n\\'\\n\\/\\\\\\\\', 'legend': {'default': 1, '\\\\': 2}"), "{'distances': [[0,1,2],[1,3,4]]}"},
    {FIELD, WITH("'grid': ['.29.0', '#####'], 'legend': 'costs'"), "{'distances': [[0,2,11,12,null],[null,null,null,null,null]]}"},

    /* Where spaces are cells, an editor may have trimmed them. */
    {FIELD, WITH("'grid': '\\n #\\n\\n\\n# \\n\\n'"), "{'distances': [[0,null],[1,2],[2,3],[null,4]]}"},
    {FIELD, WITH("'grid': ' #\\r\\n\\r\\n# '"), "{'distances': [[0,null],[1,2],[null,3]]}"},
    {FIELD, WITH("'grid': ' #\\u000a\\n# '"), "{'distances': [[0,null],[1,2],[null,3]]}"},
    {FIELD, WITH("'grid': '.#\\n\\n .', 'legend': {' ': 3}"), "{'distances': [[0,null],[3,6],[6,7]]}"},
    {FIELD, WITH("'grid': ['', '#\\t', '1 1']"), "{'distances': [[0,1,2],[null,2,3],[null,3,null]]}"},
    /* Elsewhere, final blanks and blank lines are nothing. */
    {FIELD, WITH("'grid': '.. \\n \\t\\n\\n#.\\r \\n\\u00a0'"), "{'distances': [[0,1],[null,2]]}"},
    {FIELD, WITH("'grid': ['00', '10 ', '']"), "{'distances': [[0,1],[null,2]]}"},
    {FIELD, WITH("'grid': '23 \\n\\n45', 'legend': 'costs'"), "{'distances': [[0,3],[4,8]]}"},
    {FIELD, WITH("'grid': '..\\n\\n#.', 'legend': {' ': 3}"), "{'distances': [[0,1],[null,2]]}"},

    /* A selector, an accent, two flags, and a family joined into one picture. */
    {FIELD, WITH("'grid': ['.\\u2b1b\\ufe0f.', '...'], 'legend': {'.': 1, 'default': 'wall'}"), "{'distances': [[0,null,4],[1,2,3]]}"},
    {FIELD, WITH("'grid': ['.\\u2b1c\\u2b1c\\ufe0e\\u2b1b\\ufe0f~#\\ufe0f'], 'legend': {'\\u2b1c\\ufe0f': 2, '\\u2b1b': 3, '~\\ufe0f': 4}"), "{'distances': [[0,2,4,7,11,null]]}"},
    {FIELD, WITH("'grid': ['.e\\u0301\\u00e9e'], 'legend': {'\\u00e9': 2, 'e': 5}"), "{'distances': [[0,2,4,9]]}"},
    {FIELD, WITH("'grid': ['.🇫🇷🇩🇪👨\\u200d👩\\u200d👧👨'], 'legend': {'🇩🇪': 2, '👨': 5, 'default': 1}"), "{'distances': [[0,1,3,4,9]]}"},
    {FIELD, WITH("'grid': ['⬜️⬜️⬜️⬜️⬜️⬜️\\u0301⬜️⬜️⬛️⬜️⬜️⬜️'], 'legend': {'⬜\\u0301': 5}"), "{'distances': [[0,1,2,3,4,9,10,11,null,null,null,null]]}"},
    {FIELD, WITH("'grid': ['.\\u3000'], 'legend': {'\\u3000': 2}"), "{'distances': [[0,2]]}"},

    {FIELD, WITH("'grid': [[3,2147483651,1610612753,-2147483645,268435459,2147483656]], 'legend': {'3': 1, '17': 2, 'default': 'wall'}"), "{'distances': [[0,1,3,4,5,null]]}"},
    {FIELD, WITH("'grid': [[0,2147483651,-2147483648,4294967299]], 'legend': {'0': 1, '3': 1, '2147483651': 2, 'default': 7}"), "{'distances': [[0,2,9,16]]}"},
    {FIELD, WITH("'grid': [[1,2147483651,-2147483645]], 'legend': 'costs'"), "{'distances': [[0,3,null]]}"},
    {FIELD, WITH("'grid': [[0, 0.0, -0, 0e3, 1]]"), "{'distances': [[0,1,2,3,null]]}"},
    {FIELD, WITH("'grid': [[1,12,207,-1]], 'legend': 'costs'"), "{'distances': [[0,12,219,null]]}"},
    {FIELD, WITH("'grid': [[1,10000,2.08e2,-99999999999999999999]], 'legend': 'costs'"), "{'distances': [[0,10000,10208,null]]}"},
    {FIELD, WITH("'grid': [[0,-1,17,1]], 'legend': {'-1': 2, '17': 3}"), "{'distances': [[0,2,5,null]]}"},
    {FIELD, WITH("'grid': [[0,3221225473,5000000,1]], 'legend': {'3221225473': 2, 'default': 7}"), "{'distances': [[0,2,9,16]]}"},

    {FIELD, WITH("'grid': ['SEG⬜.', '█■⬛️#.']"), "{'distances': [[0,1,2,3,4],[null,null,null,null,5]]}"},
    {FIELD, WITH("'grid': ['⬜⬜⬜⬜⬜\\u20de⬜⬜⬜⬜\\u20de'], 'legend': {'⬜\\u20de': 3}"), "{'distances': [[0,1,2,3,6,7,8,9,12]]}"},
    {FIELD, WITH("'grid': [[false,true,null],[0,'.','']]"), "{'distances': [[0,null,null],[1,2,3]]}"},
    {FIELD, WITH("'grid': [[true,true,false]], 'legend': {'true': 2, 'false': 'wall'}"), "{'distances': [[0,2,null]]}"},
    {FIELD, WITH("'grid': [[1,0.5,2.50,25e-2,'1.5',true,-0.5]], 'legend': 'costs'"), "{'distances': [[0,0.5,3,3.25,4.75,5.75,null]]}"},
    {FIELD, WITH("'grid': [[0,0.5,5e-1,1e30]], 'legend': {'0.50': 2, '1e+30': 3}"), "{'distances': [[0,2,4,7]]}"},
    {FIELD, WITH("'grid': [['a b','\\u00e9','e\\u0301','7',7,null]], 'legend': {'a b': 1, 'é': 2, '7': 3, 'default': 1}"), "{'distances': [[0,2,4,7,10,null]]}"},
    {FIELD, WITH("'grid': ['#~<T'], 'walls': ['T', 'T'], 'legend': {'~': 3}"), "{'distances': [[0,3,4,null]]}"},
    {FIELD, WITH("'grid': [[1,2,300,5]], 'walls': [5], 'legend': 'costs'"), "{'distances': [[0,2,302,null]]}"},
    {FIELD, WITH("'grid': ['a.', '..'], 'legend': {'a': {'walls': ['east']}}"), "{'distances': [[0,3],[1,2]]}"},
    {FIELD, WITH("'grid': ['.#.'], 'wrap': 'x'"), "{'distances': [[0,null,1]]}"},
    {FIELD, WITH("'grid': ['.#', '#.'], 'layout': 'even-r'"), "{'distances': [[0,null],[null,1]]}"},

    {FIELD, WITH("'grid': ['....', '....'], 'legend': {'mud': 5}, 'cells': [{'at': [3,1], 'to': [1,0], 'set': {'symbol': 'mud'}}, {'at': [2,0], 'set': 'wall'}]"), "{'distances': [[0,5,null,21],[1,6,11,16]]}"},
    {FIELD, WITH("'grid': [[0,1,300]], 'walls': [1], 'cells': [{'at': [1,0], 'set': {'symbol': -3}}]"), "{'distances': [[0,1,2]]}"},
    {FIELD, WITH("'grid': ['.█#'], 'cells': [{'at': '█', 'to': [2,0], 'set': {'symbol': ' '}}]"), "{'distances': [[0,1,2]]}"},
    {FIELD, "{'starts': ['S'], 'floors': [['S.'], ['#.']], 'portals': [{'from': [1,0,0], 'to': [1,0,1], 'cost': 3}]}", "{'distances': [[[0,1]],[[null,4]]]}"},
    {FIELD, "{'starts': ['S'], 'floors': [['⬜S'], [[1,0]], [['S',null]]]}", "{'distances': [[[1,0]],[[null,null]],[[0,null]]]}"},
};

static const refusal_case refusal_cases[] = {
    {FIELD, WITH("'grid': []"), API_INVALID_GRID, "'/grid'", "no rows"},
    {FIELD, WITH("'grid': '\\n'"), API_INVALID_GRID, "'/grid'", "no rows"},
    {FIELD, WITH("'grid': ['']"), API_INVALID_GRID, "'/grid/0'", "no cells"},
    {FIELD, WITH("'grid': [[]]"), API_INVALID_GRID, "'/grid/0'", "no cells"},
    {FIELD, WITH("'grid': 7"), API_INVALID_GRID, "'/grid'", "a list of rows"},
    {FIELD, WITH("'grid': ['..', '.']"), API_INVALID_GRID, "'/grid/1'", "equal length"},
    {FIELD, WITH("'grid': '..\\n.'"), API_INVALID_GRID, "'/grid'", "y = 1"},
    {FIELD, WITH("'grid': [[0,0],[0]]"), API_INVALID_GRID, "'/grid/1'", "equal length"},
    {FIELD, WITH("'grid': [[0],'.']"), API_INVALID_GRID, "'/grid/1'", "a list of cells"},
    {FIELD, WITH("'grid': [[0,0,0,0,0,0.5]]"), API_INVALID_GRID, "'/grid/0/5'", "0.5"},
    {FIELD, WITH("'grid': ['..', '.~']"), API_INVALID_GRID, "'at':[1,1]", "legend"},
    {FIELD, WITH("'grid': ['.\\t.'], 'legend': {'default': 1}"), API_INVALID_GRID, "'at':[1,0]", "U+0009"},
    {FIELD, WITH("'grid': ['0 0', '1 0']"), API_INVALID_GRID, "'/grid/0'", "separators"},
    {FIELD, WITH("'grid': ['###', '. #']"), API_INVALID_GRID, "'at':[1,1]", "separators"},
    {FIELD, WITH("'grid': ['1 2'], 'legend': {'2': 1}"), API_INVALID_GRID, "'at':[1,0]", "separators"},
    {FIELD, WITH("'grid': ['..', '', '..']"), API_INVALID_GRID, "'/grid/1'", "no cells"},
    {FIELD, WITH("'grid': '# \\n\\n#~'"), API_INVALID_GRID, "'at':[1,2]", "'~'"},
    {FIELD, WITH("'grid': ['.\x80'], 'legend': {'default': 1}"), API_INVALID_GRID, "'at':[1,0]", "not UTF-8"},
    {FIELD, WITH("'grid': '.', 'legend': {'\\u2b1b': 1, '\\u2b1b\\ufe0f': 2}"), API_INVALID_VALUE, "'/legend/", "twice"},
    {FIELD, WITH("'grid': ['0, 0']"), API_INVALID_GRID, "'at':[1,0]", "','"},
    {FIELD, WITH("'grid': ['2 3'], 'legend': 'costs'"), API_INVALID_GRID, "'at':[1,0]", "Remove the spaces."},
    {FIELD, WITH("'grid': ['0 0'], 'legend': {'default': 1}"), API_INVALID_GRID, "'/grid/0'", "separators"},
    {FIELD, WITH("'grid': ['2>'], 'legend': 'costs'"), API_INVALID_GRID, "'>'", "costs"},
    {FIELD, WITH("'grid': [[0,-2]]"), API_INVALID_GRID, "'/grid/0/1'", "number -2"},
    {FIELD, WITH("'grid': [[0],[999]]"), API_INVALID_GRID, "'/grid/1/0'", "legend"},
    {FIELD, WITH("'grid': [[1,10001]], 'legend': 'costs'"), API_INVALID_GRID, "'/grid/0/1'", "10000"},
    {FIELD, WITH("'grid': [[1,0.001]], 'legend': 'costs'"), API_INVALID_GRID, "'/grid/0/1'", "0.01 to 10000"},
    {FIELD, WITH("'grid': [['.','grass']]"), API_INVALID_GRID, "'/grid/0/1'", "grass"},
    {FIELD, WITH("'grid': [[0,[0]]]"), API_INVALID_GRID, "'/grid/0/1'", "a number, true, false, null"},
    {FIELD, WITH("'grid': [[0,'\\u0000']]"), API_INVALID_GRID, "'/grid/0/1'", "U+0000"},
    {FIELD, WITH("'grid': ['⬜ ⬛ ⬜']"), API_INVALID_GRID, "'at':[1,0]", "separators"},
    {FIELD, WITH("'floors': []"), API_INVALID_GRID, "'/floors'", "at least one"},
    {FIELD, WITH("'floors': ['..', '..']"), API_INVALID_GRID, "'/floors/0'", "a list of rows"},
    {FIELD, WITH("'floors': [['..'], ['.']]"), API_INVALID_GRID, "'/floors/1'", "of one size"},
    {FIELD, WITH("'floors': [['..'], ['.~']]"), API_INVALID_GRID, "'/floors/1/0'", "'at':[1,0,1]"},
    {FIELD, WITH("'floors': [['.']], 'grid': '.'"), API_INVALID_VALUE, "'/floors'", "not both"},
    {FIELD, WITH("'floors': [['.'], ['.']], 'cells': [{'at': [0,0,0], 'to': [0,0,1], 'set': 'wall'}]"), API_INVALID_VALUE, "'/cells/0/to'", "different floors"},
    {FIELD, WITH("'grid': '.', 'cells': [{'at': [0,0], 'to': [1,0], 'set': 'wall'}]"), API_OUT_OF_BOUNDS, "'/cells/0/to'", "outside"},
    {FIELD, WITH("'grid': '.', 'cells': [{'at': [0,0], 'set': {'symbol': '~'}}]"), API_INVALID_VALUE, "'/cells/0/set/symbol'", "no meaning"},
    {FIELD, WITH("'grid': '.', 'cells': [{'at': [0,0], 'set': {'symbol': '.', 'cost': 2}}]"), API_INVALID_VALUE, "'/cells/0/set/cost'", "not both"},
    {FIELD, WITH("'grid': '.', 'wrap': 'z'"), API_INVALID_VALUE, "'/wrap'", "both"},
    {FIELD, WITH("'grid': '.', 'walls': '#'"), API_INVALID_VALUE, "'/walls'", "a list of symbols"},
    {FIELD, WITH("'grid': '.', 'walls': ['T'], 'legend': {'T': 2}"), API_INVALID_VALUE, "'/legend/T'", "one of them"},
    {FIELD, WITH("'grid': '.', 'legend': {'a': {'walls': ['east', 'up']}}"), API_INVALID_VALUE, "'/legend/a/walls/1'", "north"},
    {FIELD, WITH("'grid': '.', 'legend': {'a': {'symbol': '.'}}"), API_UNKNOWN_FIELD, "'/legend/a/symbol'", "key or door"},

    {FIELD, WITH("'grid': '.', 'legend': 'cost'"), API_INVALID_VALUE, "'/legend'", "costs"},
    {FIELD, WITH("'grid': '.', 'legend': {'~': 0}"), API_INVALID_VALUE, "'/legend/~0'", "0.01 to 10000"},
    {FIELD, WITH("'grid': '.', 'legend': {'/': 1e999}"), API_INVALID_VALUE, "'/legend/~1'", "0.01 to 10000"},
    {FIELD, WITH("'grid': '.', 'legend': {'a': 'water'}"), API_INVALID_VALUE, "'/legend/a'", "wall"},
    {FIELD, WITH("'grid': '.', 'legend': {'a': {'Cost': 2}}"), API_UNKNOWN_FIELD, "'/legend/a/Cost'", "heading"},
    {FIELD, WITH("'grid': '.', 'legend': {'a': {'heading': 'up'}}"), API_INVALID_VALUE, "'/legend/a/heading'", "north"},
    {FIELD, WITH("'grid': '.', 'legend': {'a': {'cost': 2, 'cost': 3}}"), API_INVALID_VALUE, "'/legend/a/cost'", "twice"},
    {FIELD, WITH("'grid': '.', 'legend': {'a': 1, 'a': 1}"), API_INVALID_VALUE, "'/legend/a'", "twice"},
    {FIELD, WITH("'grid': '.', 'legend': {'17': 1, '017': 1}"), API_INVALID_VALUE, "'/legend/", "twice"},
    {FIELD, WITH("'grid': '.', 'legend': {'a\\u0000b': 1}"), API_INVALID_VALUE, "'/legend'", "U+0000"},
};
/* clang-format on */

DEFINE_CASE_TESTS

static void expect_running_sums(const exchange *reply, const int *costs, int count) {
    ck_assert_msg(reply->status == 200, "%s", reply->body);
    const cJSON *distance = cJSON_GetObjectItem(reply->json, "distances")->child->child;
    for (int x = 0, sum = 0; x < count; x++, distance = distance->next) {
        if (x) sum += costs[x];
        ck_assert_int_eq(distance->valueint, sum);
    }
    ck_assert_ptr_null(distance);
}

/* The word-at-a-time path starts and stops at every offset, with each way of spacing. */
START_TEST(rows_of_numbers_are_read_however_they_are_spaced) {
    static const char *const separators[] = {",", ", ", " ,\n  ", ".0,"};
    unsigned seed = 1;
    for (int round = 0; round < 2000; round++) {
        int costs[40], count = 1 + rand_r(&seed) % 40, style = rand_r(&seed) % 4;
        buffer body = {0};
        buffer_print(&body, "{\"starts\":[[0,0]],\"legend\":\"costs\",\"grid\":[[");
        for (int x = 0; x < count; x++) {
            costs[x] = 1 + rand_r(&seed) % (rand_r(&seed) % 12 ? 9 : 300);
            if (rand_r(&seed) % 12 == 0) style = rand_r(&seed) % 4;
            buffer_print(&body, "%s%d", x ? separators[style] : "", costs[x]);
        }
        buffer_print(&body, "]]}");
        expect_running_sums(exchange_bytes("POST", FIELD, body.data, body.size), costs, count);
        buffer_free(&body);
    }
}

START_TEST(a_legend_may_name_thousands_of_numbers) {
    enum { COUNT = 3000 };
    static int costs[COUNT];
    buffer body = {0};
    buffer_print(&body, "{\"starts\":[[0,0]],\"grid\":[[");
    for (int x = 0; x < COUNT; x++) buffer_print(&body, "%s%d", x ? "," : "", x * 1000 - 5000);
    buffer_print(&body, "]],\"legend\":{\"default\":\"wall\"");
    for (int x = COUNT - 1; x >= 0; x--) {
        costs[x] = 1 + x % 700;
        buffer_print(&body, ",\"%d\":%d", x * 1000 - 5000, costs[x]);
    }
    buffer_print(&body, "}}");
    expect_running_sums(exchange_bytes("POST", FIELD, body.data, body.size), costs, COUNT);
    buffer_free(&body);
}

START_TEST(an_endless_legend_is_refused) {
    buffer body = {0};
    buffer_append_text(&body, "{\"legend\":{");
    for (int i = 0; i < (_i ? 2000000 : 70000); i++) buffer_append_text(&body, "\"a\":1,");
    buffer_append_text(&body, "\"b\":1}}");
    expect_refusal(exchange_bytes("POST", FIELD, body.data, body.size), API_TOO_LARGE, "keys");
    buffer_free(&body);
}

START_TEST(a_text_may_hold_thousands_of_characters) {
    enum { COUNT = 2000 };
    static int costs[COUNT];
    buffer body = {0};
    buffer_print(&body, "{\"starts\":[[0,0]],\"grid\":[\"");
    for (int x = 0; x < COUNT; x++) buffer_print(&body, "\\u%04x", 0x4e00 + x);
    buffer_print(&body, "\"],\"legend\":{\".\":1");
    for (int x = 0; x < COUNT; x++)
        buffer_print(&body, ",\"\\u%04x\":%d", 0x4e00 + x, costs[x] = 1 + x % 700);
    buffer_print(&body, "}}");
    expect_running_sums(exchange_bytes("POST", FIELD, body.data, body.size), costs, COUNT);
    buffer_free(&body);
}

START_TEST(cells_too_many_to_name_keep_their_meanings) {
    buffer body = {0};
    buffer_print(&body, "{\"labels\":false,\"legend\":%s,\"grid\":[",
                 _i ? "\"costs\"" : "{\"69999\":\"wall\",\"default\":1}");
    for (int cell = 0; cell < 70000; cell++)
        buffer_print(&body, _i ? "%s1.%05d" : "%s%d", cell % 700 ? "," : cell ? "],[" : "[", cell);
    buffer_print(&body, "]]}");
    const exchange *reply = exchange_bytes("POST", "/v1/regions", body.data, body.size);
    if (_i)
        expect_refusal(reply, API_INVALID_VALUE, "Round the costs");
    else
        expect_members(reply, "{'sizes': [69999]}");
    buffer_free(&body);
}

START_TEST(padding_stays_within_the_limits) {
    buffer body = {0};
    buffer_print(&body, "{\"starts\":[[0,0]],\"grid\":\"%16000s", "#");
    for (int i = 0; i < (_i ? 100000 : 16000); i++) buffer_append_text(&body, "\\n");
    buffer_print(&body, "#\"}");
    expect_refusal(exchange_bytes("POST", FIELD, body.data, body.size), API_TOO_LARGE,
                   _i ? "--max-side" : "--max-cells");
    buffer_free(&body);
}

START_TEST(a_cell_holds_no_zero_byte) {
    static const char body[] = "{\"grid\":[[\".\",\".\0.\"]]}";
    expect_refusal(exchange_bytes("POST", "/v1/regions", body, sizeof body - 1), API_INVALID_GRID,
                   "/grid/0/1");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_cell_holds_no_zero_byte);
    tcase_add_test(tests, a_text_may_hold_thousands_of_characters);
    tcase_add_loop_test(tests, cells_too_many_to_name_keep_their_meanings, 0, 2);
    tcase_add_loop_test(tests, padding_stays_within_the_limits, 0, 2);
    tcase_add_loop_test(tests, an_endless_legend_is_refused, 0, 2);
    add_case_tests(tests);
    tcase_add_test(tests, rows_of_numbers_are_read_however_they_are_spaced);
    tcase_add_test(tests, a_legend_may_name_thousands_of_numbers);
}

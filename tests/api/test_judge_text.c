/* The judges' text, as people save and paste it. */
#include "tests/api/cases.h"

#define CORN "/v1/corn-maze?format=text"
#define PORTAL "/v1/portal-maze?format=text"
#define DUEL "/v1/duel-maze?format=text"
#define BINARY "/v1/binary-maze?format=text"

/* clang-format off */
static const answer_case answer_cases[] = {
    {CORN, "2 3\n@..\n##=\n", "3\n"},
    {CORN, "2 3\n@..\n##=", "3\n"},
    {CORN, "\xEF\xBB\xBF" "2 3\r\n@..\r\n##=\r\n", "3\n"},
    {CORN, "\n\n2 3\n \n@..\n\t\n##=\n\n\xC2\xA0\n", "3\n"},
    {CORN, "Sample input\n#1:\n 2\t3 \n@ . .\n#\xC2\xA0#\xE3\x80\x80= \n", "3\n"},
    {CORN, "2 3\r \n@.. \r \n\r\t\n##=\r \n", "3\n"},
    {"/v1/corn-maze", "2 3\n@..\n##=\n", "{'path': [[0,0],[1,0],[2,0],[2,1]]}"},
    {"/v1/corn-maze?path=corners", "2 3\n@..\n##=\n", "{'path': [[0,0],[2,0],[2,1]]}"},
    {PORTAL, "2 3\n.*.\n.*.\n1\n2 1 1 3\n2 3\n", "2\n"},
    {PORTAL, "2 3\r\n.*.\r\n.*.\r\n1\r\n\r\n 2  1\t1 3 \r\n2 3", "2\n"},
    {PORTAL, "1 3\n.*.\n0\n1 3\n", "No solution\n"},
    {"/v1/duel-maze?format=text", "1 4\nSE23\n", "2\n"},
    {"/v1/duel-maze?explain=true", "1 3\nSE2\n", "{'rivals': [{'at': [2,0], 'count': 2, 'distance': 1}]}"},
    {BINARY, "2 3\n01\n11\n1 2\n2 2\r\n02 1", "3\n1\n3\n"},
    {BINARY, "2 1\n0 1\n1 0\n1 1\n", "4\n"},
    {BINARY, "1 0\n0\n", ""},
    {CORN, "2 3\n@. .\n#\xEF\xB8\x8F#=\n", "3\n"},
    {PORTAL, "*****\n1 2\n..\n0\n1 2\n", "1\n"},
    {CORN, "@..\n##=\n", "3\n"},
    {CORN, "@..\r##=\r", "3\n"},
    {PORTAL, "2 3\r.*.\r.*.\r1\r2 1 1 3\r2 3\n", "2\n"},
    {CORN, "\xEF\xBB\xBF\r\n@ . . \r\n \r\n# # =", "3\n"},
    {DUEL, "100\nS0E\n002\n", "2\n"},
    {DUEL, "S 0 E\n0 0 2\n", "2\n"},
};

static const refusal_case refusal_cases[] = {
    {CORN, "", API_EMPTY_BODY, "", "no body"},
    {CORN, "\xEF\xBB\xBF \r\n", API_EMPTY_BODY, "", "no body"},
    {CORN, "2 3@..##=", API_MALFORMED_TEXT, "'line':1", "--data-binary"},
    {CORN, "\xFF\xFE" "2", API_MALFORMED_TEXT, "'line':1", "UTF-16"},
    {PORTAL, "1 3\n...\n1\n1 1\r 1 2\n1 3\n", API_MALFORMED_TEXT, "'line':4", "portal 1"},
    {CORN, "2 2\r@=\r#x\r", API_INVALID_GRID, "'line':3", "row 2, column 2"},
    {CORN, "// mine\n{'grid': ['@=']}\n", API_MALFORMED_TEXT, "'line':2", "JSON seems"},
    {CORN, "#@  #\n#  =#\n", API_INVALID_GRID, "'line':1", "may be floor"},
    {CORN, "@.=\n \n\n.@.\n", API_INVALID_GRID, "'line':4", "column 2"},
    {PORTAL, "..*\n...\n", API_MALFORMED_TEXT, "'line':1", "size line"},
    {PORTAL, "..*\n...\n0\n2 3\n", API_MALFORMED_TEXT, "'line':1", "size line"},
    {PORTAL, "..*\n...\n2 3\n", API_MALFORMED_TEXT, "'line':1", "size line"},
    {BINARY, "01\n10\n1 1\n", API_MALFORMED_TEXT, "'line':1", "size line"},
    {CORN, "title\n2\n@=\n", API_MALFORMED_TEXT, "'line':2", "rows cols"},
    {CORN, "1 2 3\n@=\n", API_MALFORMED_TEXT, "'line':1", "rows cols"},
    {CORN, "0 2\n", API_INVALID_GRID, "'line':1", "one row"},
    {CORN, "99999999999999999999999 2\n", API_TOO_LARGE, "'line':1", "--max-side"},
    {CORN, "3 3\n@..\n##=\n", API_MALFORMED_TEXT, "'line':3", "says 3 rows"},
    {CORN, "1 3\n@.=\n\n###\n", API_MALFORMED_TEXT, "'line':4", "the end of the text"},
    {CORN, "2 3\n@..\n#=\n", API_MALFORMED_TEXT, "'line':3", "2 wide"},
    {CORN, "2 3\n@..\n# =\n", API_MALFORMED_TEXT, "'line':3", "2 wide"},
    {CORN, "1 2\n@\xA0=\n", API_MALFORMED_TEXT, "'line':2", "0xA0"},
    {CORN, "2 3\n\n@..\n#x=\n", API_INVALID_GRID, "'line':4", "row 2, column 2"},
    {CORN, "1 3\n@\xE2\x80\xA6=\n", API_INVALID_GRID, "'line':2", "\xE2\x80\xA6"},
    {CORN, "2 3\n@ . .\n# = @\n", API_INVALID_GRID, "'line':3", "row 2, column 3"},
    {CORN, "1 2\n@.\n", API_INVALID_GRID, "", "'='"},
    {PORTAL, "2 3\n...\n0\n1 3\n", API_MALFORMED_TEXT, "'line':3", "row 2 of 2"},
    {PORTAL, "1 3\n...\n...\n0\n1 3\n", API_MALFORMED_TEXT, "'line':3", "the number of portals"},
    {PORTAL, "1 3\n...\n2\n1 1 1 2\n1 3\n", API_MALFORMED_TEXT, "'line':5", "portal 2 of 2"},
    {PORTAL, "1 3\n...\n0\n", API_MALFORMED_TEXT, "'line':3", "goal"},
    {PORTAL, "1 3\n...\n0\n0 3\n", API_OUT_OF_BOUNDS, "'line':4", "row 0, column 3"},
    {PORTAL, "1 3\n...\n1\n1 1 1 -2\n1 3\n", API_OUT_OF_BOUNDS, "'line':4", "column -2"},
    {PORTAL, "1 3\n...\n2\n1 2 1 1\n\n1 2 1 3\n1 3\n", API_INVALID_VALUE, "'line':6", "entrance"},
    {PORTAL, "1 3\n...\n100001\n", API_TOO_LARGE, "'line':3", "--max-portals"},
    {BINARY, "1 2\n0\n1 1\n", API_MALFORMED_TEXT, "'line':3", "query 2 of 2"},
    {BINARY, "1 1\n0\n1 1\n1 1\n", API_MALFORMED_TEXT, "'line':4", "the end of the text"},
    {BINARY, "1 1\n0\n1,1\n", API_MALFORMED_TEXT, "'line':3", "row col"},
    {BINARY, "1 1\n0\n1 18446744073709551617\n", API_OUT_OF_BOUNDS, "'line':3", "outside"},
};
/* clang-format on */

DEFINE_CASE_TESTS

void add_tests(TCase *tests) {
    add_case_tests(tests);
}

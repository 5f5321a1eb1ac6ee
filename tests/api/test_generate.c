/* POST /v1/generate: its replies are requests that the other endpoints solve. */
#include "tests/api/exchange.h"
#include "tests/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const kinds[] = {"corn-maze", "portal-maze", "duel-maze", "binary-maze",
                                    "route"};

/* Generates in the given form, and sends the result on. */
static const exchange *solve(const char *kind, const char *form, const char *fields,
                             const char *answer_form) {
    char target[64], recipe[128];
    snprintf(target, sizeof target, "/v1/generate?format=%s", form);
    snprintf(recipe, sizeof recipe, "{'kind': '%s', %s}", kind, fields);
    const exchange *request = post(target, recipe);
    ck_assert_int_eq(request->status, 200);
    snprintf(target, sizeof target, "/v1/%s?format=%s", kind, answer_form);
    return exchange_bytes("POST", target, request->body, request->size);
}

START_TEST(a_generated_request_is_solved) {
    expect_members(solve(kinds[_i], "json", "'width': 33, 'height': 18, 'style': 'rooms'", "json"),
                   "{'status': 'solved'}");
    expect_members(solve(kinds[_i], "json", "'width': 1, 'height': 2", "json"), "{'distance': 1}");
}
END_TEST

START_TEST(the_judges_input_is_the_same_maze) {
    const char *fields =
        _i == 3 ? "'width': 40, 'seed': 5" : "'width': 40, 'height': 25, 'seed': 5";
    char *answer = strdup(solve(kinds[_i], "json", fields, "text")->body);
    expect_body(solve(kinds[_i], "text", fields, "text"), answer);
    free(answer);
}
END_TEST

static void expect_same(const char *recipe, const char *spelled_out) {
    char *wanted = strdup(post("/v1/generate", spelled_out)->body);
    expect_body(post("/v1/generate", recipe), wanted);
    free(wanted);
}

START_TEST(every_field_has_a_default) {
    const char *all = "{'kind': 'route', 'style': 'maze', 'width': 21, 'height': 21, 'seed': 0}";
    expect_same("{}", all);
    expect_same("{'seed': null}", all);
    expect_same("{'height': 9}", "{'width': 9, 'height': 9}");
    expect_same("{'width': 9}", "{'width': 9, 'height': 9}");
}
END_TEST

START_TEST(bad_recipes_are_refused) {
    expect_refusal(post("/v1/generate", ""), API_EMPTY_BODY, "no body");
    expect_refusal(post("/v1/generate", "{'kind': 'corn'}"), API_INVALID_VALUE, "corn-maze");
    expect_refusal(post("/v1/generate", "{'width': 0}"), API_INVALID_VALUE, "/width");
    expect_refusal(post("/v1/generate", "{'width': 1}"), API_INVALID_VALUE, "at least two");
    expect_refusal(post("/v1/generate", "{'seed': 0.5}"), API_INVALID_VALUE, "/seed");
    expect_refusal(post("/v1/generate", "{'size': 5}"), API_UNKNOWN_FIELD, "size");
    expect_refusal(post("/v1/generate", "{'width': 20000}"), API_TOO_LARGE, "--max-cells");
    expect_refusal(post("/v1/generate?format=text", "{}"), API_INVALID_VALUE, "/kind");
    expect_refusal(
        post("/v1/generate?format=text", "{'kind': 'binary-maze', 'width': 4, 'height': 5}"),
        API_INVALID_VALUE, "square");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_generated_request_is_solved, 0, 5);
    tcase_add_loop_test(tests, the_judges_input_is_the_same_maze, 0, 4);
    tcase_add_test(tests, every_field_has_a_default);
    tcase_add_test(tests, bad_recipes_are_refused);
}

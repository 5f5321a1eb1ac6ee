/* Addresses, methods, query parameters, load classes and metric labels. */
#include "api/route_table.h"
#include "tests/api/cases.h"

START_TEST(an_unknown_address_is_not_found) {
    static const char *const paths[] = {"/v1/corn",     "/v1/corn-maze/", "/v1/maps/",
                                        "/v1/maps/a/b", "/\xFF\"",        "/metrics"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        expect_refusal(exchange_text("GET", paths[i], NULL), API_NOT_FOUND, "");
}

START_TEST(a_wrong_method_is_told_the_right_ones) {
    const exchange *reply = exchange_text("GET", "/v1/route", NULL);
    expect_refusal(reply, API_METHOD_NOT_ALLOWED, "POST");
    ck_assert_str_eq(reply->allow, "POST, OPTIONS");
    ck_assert_str_eq(post("/v1/maps/a", "")->allow, "GET, HEAD, PUT, PATCH, DELETE, OPTIONS");
}

START_TEST(health_answers_get_and_head_with_any_query) {
    expect_members(exchange_text("GET", "/healthz", NULL), "{'status': 'ok'}");
    ck_assert_int_eq(exchange_text("HEAD", "/readyz?from=probe", NULL)->status, 200);
}

START_TEST(the_query_is_checked) {
    const char *body = "{'grid': '@='}";
    expect_refusal(post("/v1/corn-maze?formt=text", body), API_UNKNOWN_FIELD, "format or path");
    expect_refusal(post("/v1/corn-maze?format=float32", body), API_INVALID_VALUE,
                   "json, text, ascii, svg, png or request");
    expect_refusal(post("/v1/corn-maze?path=none&path=none", body), API_INVALID_VALUE, "twice");
    expect_members(post("/v1/corn-maze?&format=json&&", body), "{'distance': 1}");
}

START_TEST(admission_needs_no_body) {
    api_reply reply;
    api_request request = {.method = "POST", .path = "/v1/route"};
    ck_assert_int_eq(api_admit(&exchange_setup()->service, &request, &reply), API_OK);
    request = (api_request){.method = "PUT", .path = "/v1/maps/a"};
    ck_assert_int_eq(api_admit(&exchange_setup()->service, &request, &reply), API_FORBIDDEN);
    ck_assert_int_eq(reply.status, 403);
    buffer_free(&reply.body);
}

static api_load weigh(const char *path, size_t body_size, const char *format) {
    static char body[3000000 + API_BODY_PADDING] = "{";
    api_request request = {.method = "POST",
                           .path = path,
                           .query = &(api_parameter){"format", format},
                           .query_count = 1,
                           .body = body,
                           .body_size = body_size};
    return api_weigh(&exchange_setup()->service, &request);
}

START_TEST(only_small_problems_and_refusals_are_tiny) {
    ck_assert_int_eq(weigh("/v1/corn-maze", 100, "text"), API_LOAD_TINY);
    ck_assert_int_eq(weigh("/v1/corn-maze", 100, "png"), API_LOAD_UNKNOWN);
    ck_assert_int_eq(weigh("/v1/corn-maze", 100000, "json"), API_LOAD_BRIEF);
    ck_assert_int_eq(weigh("/v1/corn-maze", 100000, "png"), API_LOAD_LARGE);
    ck_assert_int_eq(weigh("/v1/corn-maze", 3000000, "json"), API_LOAD_LARGE);
    ck_assert_int_eq(weigh("/v1/matrix", 100, "json"), API_LOAD_BRIEF);
    ck_assert_int_eq(weigh("/v1/matrix", 10000, "json"), API_LOAD_UNKNOWN);
    ck_assert_int_eq(weigh("/v1/field", 100, "json"), API_LOAD_UNKNOWN);
    ck_assert_int_eq(weigh("/nowhere", 1000000, "json"), API_LOAD_TINY);
}

START_TEST(each_path_pattern_is_one_label) {
    for (size_t row = 0; row < api_route_count; row++)
        ck_assert_str_eq(api_endpoint_name(api_endpoint_find(api_routes[row].path)),
                         api_routes[row].path);
    ck_assert_str_eq(api_endpoint_name(api_endpoint_find("/v1/maps/a/content")),
                     "/v1/maps/{name}/content");
    ck_assert_str_eq(api_endpoint_name(api_endpoint_find("/assets/a/b.js")), "/assets/{name}");
    ck_assert_uint_eq(api_endpoint_find("/nowhere"), api_endpoint_count());
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_unknown_address_is_not_found);
    tcase_add_test(tests, a_wrong_method_is_told_the_right_ones);
    tcase_add_test(tests, health_answers_get_and_head_with_any_query);
    tcase_add_test(tests, the_query_is_checked);
    tcase_add_test(tests, admission_needs_no_body);
    tcase_add_test(tests, only_small_problems_and_refusals_are_tiny);
    tcase_add_test(tests, each_path_pattern_is_one_label);
}

/* Stored maps when memory is short, and when readers, writers and the indexer meet. */
#include "solver/poison.h"
#include "tests/api/scratch_maps.h"
#include "tests/suite.h"

#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MEBIBYTE ((size_t)1 << 20)

/* Open ground but for a pillar at every fourth cell of every fourth row, which is much to index. */
static const exchange *put_pillars(const char *target, int side) {
    buffer rows = {0};
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++)
            buffer_append(&rows, x % 4 == 2 && y % 4 == 2 ? "#" : ".", 1);
        buffer_append(&rows, "\n", 1);
    }
    const exchange *reply = exchange_bytes("PUT", target, rows.data, rows.size);
    buffer_free(&rows);
    return reply;
}

START_TEST(more_maps_than_fit_are_dropped_and_loaded_again) {
    char text[96];
    scratch_maps_reopen(8 * MEBIBYTE);
    for (int i = 0; i < 40; i++) {
        snprintf(text, sizeof text, "/v1/maps/m%d", i);
        expect_members(put_pillars(text, 500), "{'version': 1}");
    }
    for (int i = 0; i < 40; i++) {
        snprintf(text, sizeof text, "{'map': 'm%d', 'start': [0, 0], 'goal': [%d, 0]}", i, i);
        const exchange *reply = post("/v1/route", text);
        snprintf(text, sizeof text, "{'distance': %d}", i);
        expect_members(reply, text);
    }
}

static bool all_are_indexed(void) {
    poll(NULL, 0, 5);
    const exchange *reply = exchange_text("GET", "/v1/maps", NULL);
    expect_members(reply, "{}");
    return !strstr(reply->body, "\"indexed\":false");
}

START_TEST(indexing_comes_to_rest_when_the_maps_do_not_fit_together) {
    char target[32];
    for (int i = 0; i < 12; i++) {
        snprintf(target, sizeof target, "/v1/maps/m%d", i);
        put_pillars(target, 500);
    }
    scratch_maps_reopen(2 * MEBIBYTE);
    while (!all_are_indexed()) continue;
    for (int i = 0; i < 40; i++) ck_assert(all_are_indexed());
}

START_TEST(a_map_counts_as_indexed_when_its_index_does_not_fit) {
    put_pillars("/v1/maps/hall", 1000);
    scratch_maps_reopen(4 * MEBIBYTE);
    scratch_maps_await_index("/v1/maps/hall");
    ck_assert_uint_le(memory_budget_used(exchange_setup()->budget), 2 * MEBIBYTE);
}

START_TEST(a_map_that_can_never_fit_is_too_large) {
    scratch_maps_reopen(MEBIBYTE);
    expect_refusal(put_pillars("/v1/maps/hall", 1200), API_TOO_LARGE, "--max-memory");
    expect_refusal(exchange_text("GET", "/v1/maps/hall", NULL), API_MAP_NOT_FOUND, "hall");
}

/* Every limit either serves the call or never will, since nothing else is going on. */
START_TEST(a_call_that_cannot_fit_beside_its_map_is_too_large) {
    static const char *const calls[][3] = {
        {"POST", "/v1/field", "{'map': 'hall', 'starts': [[0, 0]]}"},
        {"GET", "/v1/maps/hall/content?format=svg", NULL},
        {"PATCH", "/v1/maps/hall",
         "{'cells': [{'at': [1, 0], 'set': 'wall'}],"
         " 'keep_connected': {'starts': [[0, 0]], 'goals': [[299, 299]]}}"},
        {"PUT", "/v1/maps/hall", NULL},
    };
    const char *const *call = calls[_i];
    put_pillars("/v1/maps/hall", 300);
    for (size_t limit = MEBIBYTE / 16;; limit += limit / 32) {
        scratch_maps_reopen(limit);
        const exchange *reply;
        int tries = 2000; /* the indexer holds memory until it has noticed that it must yield */
        do {
            reply = strcmp(call[0], "PUT") == 0 ? put_pillars(call[1], 300)
                                                : exchange_text(call[0], call[1], call[2]);
        } while (reply->code == API_OVERLOADED && --tries && !usleep(1000));
        if (reply->code == API_OK) break;
        expect_refusal(reply, API_TOO_LARGE, "--max-memory");
    }
}

START_TEST(a_small_map_takes_little_of_the_budget) {
    put_pillars("/v1/maps/hall", 8);
    scratch_maps_await_index("/v1/maps/hall");
    const size_t most = POISON_GAP ? 20 << 10 : 10 << 10; /* the sanitizer's gaps count too */
    ck_assert_uint_lt(memory_budget_used(exchange_setup()->budget), most);
}

static atomic_bool build_is_stalled;

static bool stall_build(void *unused) {
    (void)unused;
    for (build_is_stalled = true; build_is_stalled;) poll(NULL, 0, 1);
    return false;
}

/* The large map's build stands still where it runs short of memory. */
START_TEST(a_slow_index_holds_up_no_smaller_or_more_urgent_one) {
    put_pillars("/v1/maps/hall", 1000);
    scratch_maps_reopen(64 * MEBIBYTE);
    memory_account ballast = {.budget = exchange_setup()->budget};
    void *block = memory_allocate(&ballast, 59 * MEBIBYTE);
    memory_budget_on_pressure(ballast.budget, stall_build, NULL);
    exchange_text("GET", _i ? "/v1/maps" : "/v1/maps/hall", NULL);
    while (!build_is_stalled) poll(NULL, 0, 1);
    memory_release(&ballast, block, 59 * MEBIBYTE);

    put_pillars("/v1/maps/other", _i ? 260 : 8); /* 260 is in the large map's class of size */
    scratch_maps_await_index("/v1/maps/other");
    build_is_stalled = false;
}

START_TEST(each_allocation_can_fail_and_a_refused_change_is_not_made) {
    static const struct {
        const char *method, *target, *body;
        int versions_added;
    } calls[] = {
        {"PUT", "/v1/maps/hall", "{'grid': ['.~..'], 'legend': {'~': 2}}", 1},
        {"PATCH", "/v1/maps/hall",
         "{'cells': [{'at': [1, 0], 'set': {'cost': 3}}],"
         " 'keep_connected': {'starts': [[0, 0], [2, 2]], 'goals': [[3, 0]]}}",
         1},
        {"POST", "/v1/route", "{'map': 'hall', 'start': [0, 0], 'goal': [3, 0]}", 0},
        {"GET", "/v1/maps/hall/content", NULL, 0},
        {"GET", "/v1/maps", NULL, 0},
    };
    put_pillars("/v1/maps/hall", 8);
    exchange_text("PATCH", "/v1/maps/hall", "{'cells': [{'at': [5, 5], 'set': 'wall'}]}");
    size_t refusals = 0;
    for (api_code code = API_OVERLOADED; code != API_OK; refusals += code != API_OK) {
        scratch_maps_reopen(64 * MEBIBYTE);
        memory_budget_fail_after(exchange_setup()->budget, refusals);
        code = exchange_text(calls[_i].method, calls[_i].target, calls[_i].body)->code;
        ck_assert(code == API_OK || code == API_OVERLOADED);
    }
    ck_assert_uint_gt(refusals, 0);
    scratch_maps_reopen(64 * MEBIBYTE);
    expect_members(exchange_text("GET", "/v1/maps/hall", NULL),
                   calls[_i].versions_added ? "{'version': 3}" : "{'version': 2}");
}

/* exchange.h keeps one reply for all threads. Returns the body of a 200, or NULL. */
static char *call_from_thread(const char *method, const char *path, const char *body) {
    exchange_host *host = exchange_setup();
    char padded[128 + API_BODY_PADDING] = "";
    memory_account memory = {.budget = host->budget};
    api_request request = {method,
                           path,
                           .authorization = host->authorization,
                           .body = padded,
                           .body_size = (size_t)snprintf(padded, 128, "%s", body),
                           .memory = &memory};
    api_reply reply;
    api_answer(&host->service, &request, &reply);
    buffer_append(&reply.body, "", 1);
    char *text = reply.status == 200 ? strdup(reply.body.data) : NULL;
    buffer_free(&reply.body);
    return text;
}

static long number_after(const char *reply, const char *key) {
    const char *found = reply ? strstr(reply, key) : NULL;
    return found ? strtol(found + strlen(key), NULL, 10) : -1;
}

static atomic_int writers_at_work, wrong_answers;

/* Walls and opens one cell by turns, so that a version tells what a route must cost. */
static void *toggle_door(void *unused) {
    for (int turn = 0; turn < 60; turn++) {
        char *reply =
            call_from_thread("PATCH", "/v1/maps/hall",
                             turn % 2 ? "{\"cells\": [{\"at\": [1, 0], \"set\": \"open\"}]}"
                                      : "{\"cells\": [{\"at\": [1, 0], \"set\": \"wall\"}]}");
        wrong_answers += number_after(reply, "\"version\":") != turn + 2;
        for (; turn % 5 == 0 && reply && !strstr(reply, "\"indexed\":true");
             poll(NULL, 0, 2), reply = call_from_thread("GET", "/v1/maps/hall", ""))
            free(reply);
        free(reply);
    }
    writers_at_work--;
    return unused;
}

static void *replace_and_delete(void *unused) {
    for (int turn = 0; turn < 40; turn++) {
        free(call_from_thread("PUT", "/v1/maps/shed", "{\"grid\": [\"...\", \".#.\"]}"));
        free(call_from_thread("DELETE", "/v1/maps/shed", ""));
    }
    writers_at_work--;
    return unused;
}

static void *keep_asking(void *unused) {
    for (long seen = 1; writers_at_work > 0;) {
        free(call_from_thread("POST", "/v1/regions", "{\"map\": \"shed\"}"));
        char *reply = call_from_thread("POST", "/v1/route",
                                       "{\"map\": \"hall\", \"start\": [0, 0], \"goal\": [40, 0]}");
        long version = number_after(reply, "\"map_version\":");
        wrong_answers += version < seen;
        wrong_answers += number_after(reply, "\"distance\":") != (version % 2 ? 40 : 42);
        seen = version;
        free(reply);
        poll(NULL, 0, 1); /* leaves the low-priority indexer some time */
    }
    return unused;
}

START_TEST(readers_writers_and_the_indexer_run_together) {
    void *(*const jobs[])(void *) = {toggle_door, replace_and_delete, keep_asking, keep_asking};
    pthread_t threads[4];
    put_pillars("/v1/maps/hall", 48);
    writers_at_work = 2;
    for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, jobs[i], NULL);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    ck_assert_int_eq(wrong_answers, 0);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, scratch_maps_open, scratch_maps_close);
    tcase_add_test(tests, more_maps_than_fit_are_dropped_and_loaded_again);
    tcase_add_test(tests, indexing_comes_to_rest_when_the_maps_do_not_fit_together);
    tcase_add_test(tests, a_map_counts_as_indexed_when_its_index_does_not_fit);
    tcase_add_test(tests, a_map_that_can_never_fit_is_too_large);
    tcase_add_loop_test(tests, a_call_that_cannot_fit_beside_its_map_is_too_large, 0, 4);
    tcase_add_test(tests, a_small_map_takes_little_of_the_budget);
    tcase_add_loop_test(tests, a_slow_index_holds_up_no_smaller_or_more_urgent_one, 0, 2);
    tcase_add_loop_test(tests, each_allocation_can_fail_and_a_refused_change_is_not_made, 0, 5);
    tcase_add_test(tests, readers_writers_and_the_indexer_run_together);
}

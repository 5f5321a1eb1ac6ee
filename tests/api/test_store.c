/* The store's promises, which hold for SQLite and for PostgreSQL alike. */
#include "api/store/record.h"
#include "tests/api/scratch_store.h"
#include "tests/suite.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const rows[] = {"\0\1\2", "\1\1\0"};
static const maze_terrain legend[] = {{.kind = MAZE_WALL},
                                      {MAZE_OPEN, MAZE_ANY_WAY, .cost = 1},
                                      {MAZE_OPEN, MAZE_SOUTH, .cost = 0.1}};
static const maze_portal portal = {{1, 0}, {0, 1}, 2.5, .two_way = true};
static const map_description yard = {
    .spec = {{rows, 3, 2}, NULL, legend, 3, {&portal, 1}, .diagonal = MAZE_DIAGONAL_ONE_WALL}};
static const map_edit mud = {{2, 1}, {2, 1}, .terrain = {MAZE_OPEN, MAZE_WEST, .cost = 7.25}};
static const map_edits one_edit = {&mud, 1};

static memory_account memory;
static arena pool;
static map_store *store;
static api_error error;

#define MUST(step) ck_assert_msg((step) == API_OK, "%s", error.detail)

static void ignore_change(void *context, const char *name, uint64_t version) {
    (void)context, (void)name, (void)version;
}

static api_code open_at(const char *location, map_store **opened) {
    return store_open(location, &(store_observer){.changed = ignore_change}, opened, &error);
}

static void open_store(void) {
    MUST(open_at(scratch_store_location(), &store));
}

static void set_up(void) {
    scratch_store_create();
    memory = (memory_account){.budget = memory_budget_create(1 << 28)};
    pool = memory_arena(&memory);
    store = NULL;
}

static void tear_down(void) {
    store_close(store);
    arena_free(&pool);
    ck_assert_uint_eq(memory.held, 0);
    memory_budget_destroy(memory.budget);
    scratch_store_remove();
}

/* With no map, deletes. */
static uint64_t change(const char *name, const map_description *map, const map_edits *edits) {
    map_head head;
    MUST(store_begin(store, name, &head, &error));
    MUST(map ? store_write(store, &head, map, edits, &memory, &error)
             : store_delete(store, &head, &error));
    MUST(store_commit(store, &error));
    return head.version;
}

static map_history read_since(const char *name, uint64_t version) {
    map_history history;
    MUST(store_read(store, name, version, &pool, &history, &error));
    return history;
}

static void assert_terrain(maze_terrain found, maze_terrain wanted) {
    ck_assert(found.kind == wanted.kind && found.heading == wanted.heading);
    ck_assert(found.cost == wanted.cost);
}

static void assert_yard_with_mud(map_history history) {
    const map_description *map = &history.whole;
    ck_assert(history.head.exists && history.has_whole);
    ck_assert(map->spec.grid.width == 3 && map->spec.grid.height == 2 &&
              map->spec.diagonal == yard.spec.diagonal);
    for (int y = 0; y < 2; y++) ck_assert_mem_eq(map->spec.grid.rows[y], rows[y], 3);
    ck_assert_uint_eq(map->spec.legend_size, 3);
    for (int i = 0; i < 3; i++) assert_terrain(map->spec.legend[i], legend[i]);
    ck_assert_uint_eq(map->spec.portals.count, 1);
    maze_portal found = map->spec.portals.items[0];
    ck_assert(found.from.x == 1 && found.from.y == 0 && found.to.x == 0 && found.to.y == 1);
    ck_assert(found.cost == 2.5 && found.two_way && !found.forced);
    ck_assert_uint_eq(history.edits.count, 1);
    ck_assert(history.edits.items[0].at.x == 2 && history.edits.items[0].at.y == 1);
    assert_terrain(history.edits.items[0].terrain, mud.terrain);
}

static void assert_refused(api_code code, const char *words) {
    ck_assert_int_eq(code, API_STORE_UNAVAILABLE);
    ck_assert_msg(strstr(error.detail, words), "%s", error.detail);
}

START_TEST(a_map_and_its_edits_outlast_the_process) {
    open_store();
    change("yard", &yard, NULL);
    change("yard", &yard, &one_edit);
    store_close(store);
    open_store();
    assert_yard_with_mud(read_since("yard", 0));
}

START_TEST(a_reader_gets_only_what_it_lacks) {
    open_store();
    change("yard", &yard, NULL);
    for (int i = 0; i < 3; i++) change("yard", &yard, &one_edit);
    for (uint64_t known = 1; known <= 4; known++) {
        map_history history = read_since("yard", known);
        ck_assert(!history.has_whole && history.head.version == 4);
        ck_assert_uint_eq(history.edits.count, 4 - known);
    }
    change("yard", &yard, NULL);
    ck_assert(read_since("yard", 2).has_whole);
}

START_TEST(versions_go_on_after_a_delete) {
    open_store();
    ck_assert(!read_since("yard", 0).head.exists);
    ck_assert_uint_eq(change("yard", &yard, NULL), 1);
    ck_assert_uint_eq(change("yard", NULL, NULL), 2);
    ck_assert(!read_since("yard", 1).head.exists);
    ck_assert_int_eq(scratch_store_sql("SELECT count(*) FROM mazed_records"), 0);
    ck_assert_uint_eq(change("yard", &yard, NULL), 3);
}

START_TEST(a_change_shows_only_once_committed) {
    map_head head, seen;
    open_store();
    change("yard", &yard, NULL);
    MUST(store_begin(store, "yard", &head, &error));
    MUST(store_delete(store, &head, &error));
    MUST(store_read_head(store, "yard", &seen, &error));
    ck_assert(seen.exists);
    store_rollback(store);
    ck_assert_uint_eq(read_since("yard", 0).head.version, 1);
}

START_TEST(the_list_is_in_byte_order_and_leaves_out_deleted_maps) {
    static const char *const names[] = {"007", "7", "B", "a", "a-b", "ab"};
    open_store();
    for (int i = 6; i-- > 0;) change(names[i], &yard, NULL);
    change("gone", &yard, NULL);
    change("gone", NULL, NULL);
    buffer heads = {.account = &memory};
    MUST(store_list(store, &heads, &error));
    ck_assert_uint_eq(heads.size, 6 * sizeof(map_head));
    for (int i = 0; i < 6; i++) ck_assert_str_eq(((map_head *)heads.data)[i].name, names[i]);
    buffer_free(&heads);
}

START_TEST(the_log_of_edits_stays_short) {
    open_store();
    change("yard", &yard, NULL);
    for (int i = 0; i < 200; i++) change("yard", &yard, &one_edit);
    ck_assert_int_eq(scratch_store_sql("SELECT count(*) FROM mazed_records"), 201);
    for (int i = 0; i < 100; i++) change("yard", &yard, &one_edit);
    ck_assert_int_lt(scratch_store_sql("SELECT count(*) FROM mazed_records"), 100);
    ck_assert(read_since("yard", 200).has_whole);
}

START_TEST(a_missing_or_altered_record_is_noticed) {
    static const char *const mishaps[] = {
        "DELETE FROM mazed_records WHERE map_version = 1",
        "DELETE FROM mazed_records WHERE map_version = 2",
        "DELETE FROM mazed_records WHERE map_version = 3",
        "DELETE FROM mazed_records",
        "UPDATE mazed_records SET body = substr(body, 1, 20) WHERE map_version = 1",
        "UPDATE mazed_maps SET width = 2",
    };
    map_history history;
    open_store();
    change("yard", &yard, NULL);
    change("yard", &yard, &one_edit);
    change("yard", &yard, &one_edit);
    scratch_store_sql(mishaps[_i]);
    assert_refused(store_read(store, "yard", 0, &pool, &history, &error), "\"yard\" is damaged");
    change("yard", &yard, NULL);
    ck_assert(read_since("yard", 0).has_whole);
}

START_TEST(no_flipped_bit_gives_another_map) {
    map_history history = {{.exists = true, .width = 3, .height = 2}, true, .edits = one_edit};
    buffer record = {.account = &memory};
    record_write_whole(&record, 1, &yard);
    for (size_t bit = 0; bit < record.size * 8; bit++) {
        record.data[bit / 8] ^= (char)(1 << bit % 8);
        if (record_read(record.data, record.size, &history.head, 1, &pool, &history.whole, NULL) ==
            RECORD_WHOLE)
            assert_yard_with_mud(history);
        record.data[bit / 8] ^= (char)(1 << bit % 8);
        arena_free(&pool);
    }
    buffer_free(&record);
}

START_TEST(a_newer_schema_is_refused_by_its_number) {
    map_store *first;
    MUST(open_at(scratch_store_location(), &first));
    store_close(first);
    scratch_store_sql("INSERT INTO mazed_schema VALUES (41)");
    assert_refused(open_at(scratch_store_location(), &store), "schema version 41");
}

START_TEST(a_bad_location_is_refused_without_its_password) {
    static const char *const locations[] = {
        "postgres://me:sesame%zz@127.0.0.1/maps",
        "postgres://me:open@sesame@127.0.0.1/maps",
        "postgres://me:sesame/open@127.0.0.1/maps",
        "postgres://127.0.0.1/maps?password=a&sesame",
        "postgres://me:sesame@[::1/maps",
        "postgress://me:sesame@127.0.0.1/maps",
        "host=127.0.0.1 password=sesame",
        "host=127.0.0.1 dbname=sesame",
        "dbname = sesame",
        "Host=127.0.0.1;Password=sesame",
        "me:sesame@127.0.0.1",
        "postgres:sesame",
    };
    assert_refused(open_at(locations[_i], &store), "--store");
    ck_assert_ptr_null(strstr(error.detail, "sesame"));
}

START_TEST(a_file_serves_one_process_at_a_time) {
    map_store *second;
    open_store();
    assert_refused(open_at(scratch_store_location(), &second), "Another mazed");
}

START_TEST(a_file_that_is_no_store_is_refused) {
    FILE *file = fopen(scratch_store_location(), "w");
    fputs("These are somebody's notes, and not a database of any kind at all.\n", file);
    fclose(file);
    assert_refused(open_at(scratch_store_location(), &store), "damaged or is no map store");
    assert_refused(open_at("/nonexistent/maps.db", &store), "/nonexistent/maps.db");
    assert_refused(open_at(":memory:", &store), "would not outlast");
}

static void *open_and_close(void *code) {
    map_store *own = NULL;
    api_error own_error;
    *(api_code *)code =
        store_open(scratch_store_location(), &(store_observer){.changed = NULL}, &own, &own_error);
    store_close(own);
    return NULL;
}

START_TEST(replicas_that_start_together_make_the_schema_once) {
    pthread_t threads[6];
    api_code codes[6];
    for (int i = 0; i < 6; i++) pthread_create(&threads[i], NULL, open_and_close, &codes[i]);
    for (int i = 0; i < 6; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < 6; i++) ck_assert_int_eq(codes[i], API_OK);
    ck_assert_int_eq(scratch_store_sql("SELECT count(*) FROM mazed_schema"), 1);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_map_and_its_edits_outlast_the_process);
    tcase_add_test(tests, a_reader_gets_only_what_it_lacks);
    tcase_add_test(tests, versions_go_on_after_a_delete);
    tcase_add_test(tests, a_change_shows_only_once_committed);
    tcase_add_test(tests, the_list_is_in_byte_order_and_leaves_out_deleted_maps);
    tcase_add_test(tests, the_log_of_edits_stays_short);
    tcase_add_loop_test(tests, a_missing_or_altered_record_is_noticed, 0, 6);
    tcase_add_test(tests, no_flipped_bit_gives_another_map);
    tcase_add_test(tests, a_newer_schema_is_refused_by_its_number);
    tcase_add_loop_test(tests, a_bad_location_is_refused_without_its_password, 0, 12);
    if (scratch_store_is_postgres()) {
        tcase_add_test(tests, replicas_that_start_together_make_the_schema_once);
    } else {
        tcase_add_test(tests, a_file_serves_one_process_at_a_time);
        tcase_add_test(tests, a_file_that_is_no_store_is_refused);
    }
}

/* What the workspace promises: threads, teams, failing memory, stopping, and refusals. */
#include "tests/solver/trial.h"
#include "tests/suite.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { THREADS = 4, POINTS = 24, FLEET = 300 };

static void digest_route(const maze_route *route, double *digest) {
    for (size_t i = 0; i < route->path.count; i++) *digest += route->path.items[i].x * (double)i;
    *digest += isfinite(route->distance) ? route->distance : -1;
}

static maze_status digest_tour(maze_workspace *workspace, const maze_site *site, maze_points points,
                               double effort, double *digest) {
    const maze_tour_query query = {points.items[0], points, .effort = effort};
    maze_tour tour;
    const maze_status status = maze_tour_find(workspace, site, &query, &tour);
    for (size_t i = 0; !status && i < tour.order_count; i++) {
        *digest += tour.order[i] * (double)i;
        digest_route(&tour.legs[i], digest);
    }
    return status;
}

/* Makes every kind of call on the site, and folds the answers into one number. */
static maze_status exercise(maze_workspace *workspace, const maze_site *site, maze_points points,
                            double *digest) {
    maze_pair pairs[POINTS];
    for (size_t i = 0; i < points.count; i++)
        pairs[i] = (maze_pair){points.items[i], points.items[points.count - 1 - i]};
    maze_routes routes;
    maze_matrix matrix;
    maze_field field;
    maze_regions regions;
    maze_chokepoints chokepoints;
    maze_status status = MAZE_OK;
    for (int turns = 0; !status && turns < 2; turns++) {
        status = maze_routes_find(
            workspace, site, pairs, points.count,
            (maze_route_options){MAZE_PATH_SMOOTH, true, .fewest_turns = turns}, &routes);
        if (status == MAZE_INVALID_VALUE) /* the ground's shape refuses one of those */
            status = maze_routes_find(workspace, site, pairs, points.count, (maze_route_options){0},
                                      &routes);
        for (size_t i = 0; !status && i < points.count; i++) digest_route(&routes.items[i], digest);
    }
    if (!status) status = maze_matrix_find(workspace, site, points, points, &matrix);
    for (size_t i = 0; !status && i < points.count * points.count; i++)
        *digest += fmin(matrix.distances[i], 1e6);
    if (!status)
        status =
            maze_field_find(workspace, site, (maze_field_query){points, true, INFINITY}, &field);
    if (!status) status = digest_tour(workspace, site, points, 0.0005, digest);
    if (!status) status = maze_regions_find(workspace, site, true, &regions);
    if (status) return status;
    *digest += fmin(field.distances[0], 1e6) + (double)regions.count;
    status = maze_chokepoints_find(workspace, site, (maze_points){points.items, 1},
                                   (maze_points){points.items + 1, 1}, &chokepoints);
    return status == MAZE_INVALID_VALUE ? MAZE_OK : status;
}

typedef struct {
    void (*work)(void *);
    void *job;
} errand;

static void *run_errand(void *context) {
    const errand *task = context;
    task->work(task->job);
    return NULL;
}

static void run_on_threads(void *context, void (*work)(void *), void *job, size_t wanted) {
    (void)context;
    pthread_t threads[THREADS];
    errand task = {work, job};
    const size_t count = wanted < THREADS ? wanted : THREADS;
    for (size_t i = 0; i < count; i++) pthread_create(&threads[i], NULL, run_errand, &task);
    work(job);
    for (size_t i = 0; i < count; i++) pthread_join(threads[i], NULL);
}

typedef struct {
    const maze_site *site;
    maze_points points;
    double digest;
    atomic_int agreed;
} shared_site;

static void exercise_with_team(void *context) {
    shared_site *shared = context;
    maze_workspace *workspace =
        maze_workspace_create(&(maze_workspace_options){.team.run = run_on_threads});
    double digest = 0;
    shared->agreed += exercise(workspace, shared->site, shared->points, &digest) == MAZE_OK &&
                      digest == shared->digest;
    maze_workspace_destroy(workspace);
}

static void check_threads(trial *round) {
    maze_point points[POINTS];
    shared_site shared = {&round->site, trial_points(round, points, POINTS), 0, 0};
    ck_assert_int_eq(exercise(round->workspace, &round->site, shared.points, &shared.digest),
                     MAZE_OK);
    run_on_threads(NULL, exercise_with_team, &shared, THREADS);
    ck_assert_int_eq(shared.agreed, THREADS + 1);
}

START_TEST(threads_and_teams_share_a_ground_and_agree) {
    run_trials(20, 120, 120, check_threads);
    run_wide_trials(2, check_threads);
    run_indexed_trial(60, check_threads);
}

static void check_large_tour_with_team(trial *round) {
    maze_point room[300];
    const maze_points stops = trial_points(round, room, 300);
    maze_workspace *helped =
        maze_workspace_create(&(maze_workspace_options){.team.run = run_on_threads});
    double digests[2] = {0, 0};
    ck_assert_int_eq(digest_tour(round->workspace, &round->site, stops, 0.03, &digests[0]),
                     MAZE_OK);
    ck_assert_int_eq(digest_tour(helped, &round->site, stops, 0.03, &digests[1]), MAZE_OK);
    ck_assert_double_eq(digests[0], digests[1]);
    maze_workspace_destroy(helped);
}

START_TEST(a_team_finds_the_same_order_of_many_stops) {
    run_wide_trials(6, check_large_tour_with_team);
    run_indexed_trial(60, check_large_tour_with_team);
}

typedef struct {
    int successes_left;
    long live_bytes;
} meter;

static void *metered_allocate(void *context, size_t size) {
    meter *memory = context;
    if (memory->successes_left-- == 0) return NULL;
    memory->live_bytes += (long)size;
    return malloc(size);
}

static void metered_release(void *context, void *block, size_t size) {
    ((meter *)context)->live_bytes -= (long)size;
    free(block);
}

static bool stop_in_time(void *context) {
    return ((meter *)context)->successes_left-- <= 0;
}

/* Builds the ground and its index, then makes every kind of call. */
static maze_status attempt(const maze_workspace_options *options, const sample *ground,
                           maze_points points) {
    maze_workspace *workspace = maze_workspace_create(options);
    if (!workspace) return MAZE_NO_MEMORY;
    maze_ground *built;
    maze_index *index = NULL;
    double digest = 0;
    maze_status status = maze_ground_create(workspace, &ground->spec, &built);
    if (!status) status = maze_index_create(workspace, built, &index);
    if (!status)
        status = exercise(workspace, &(maze_site){built, index, .mover = ground->mover}, points,
                          &digest);
    EXPECT(!status || maze_workspace_error(workspace)->status == status,
           "the error is not described");
    maze_index_destroy(index);
    maze_ground_destroy(built);
    maze_workspace_destroy(workspace);
    return status;
}

typedef maze_status attempter(const maze_workspace_options *options, const sample *ground,
                              maze_points points);

static void fail_each_step(trial *round, maze_points points, attempter *try_it) {
    for (int stops = 0; stops < 2; stops++) {
        for (int successes = 0;; successes++) {
            meter memory = {stops ? -1 : successes, 0}, polls = {successes, 0};
            const maze_workspace_options options = {{metered_allocate, metered_release, &memory},
                                                    .should_stop = stops ? stop_in_time : NULL,
                                                    &polls};
            const maze_status status = try_it(&options, round->ground, points);
            EXPECT(memory.live_bytes == 0, "%ld bytes leaked", memory.live_bytes);
            if ((stops ? polls : memory).successes_left >= 0) break;
            EXPECT(status == (stops ? MAZE_STOPPED : MAZE_NO_MEMORY), "status %d", status);
        }
    }
}

static void check_failures(trial *round) {
    maze_point room[3];
    fail_each_step(round, trial_points(round, room, 3), attempt);
}

/* Enough of them for a tour to be searched for. */
static void check_failures_with_many_points(trial *round) {
    maze_point room[POINTS];
    fail_each_step(round, trial_points(round, room, POINTS), attempt);
}

/* Each of the points sends a mover to the one that is opposite in the list. */
static maze_status digest_fleet(const maze_workspace_options *options, const sample *ground,
                                maze_points points, double effort, double *digest) {
    maze_pair pairs[FLEET];
    for (size_t i = 0; i < points.count; i++)
        pairs[i] = (maze_pair){points.items[i], points.items[points.count - 1 - i]};
    maze_workspace *workspace = maze_workspace_create(options);
    if (!workspace) return MAZE_NO_MEMORY;
    maze_ground *built;
    maze_fleet fleet;
    maze_status status = maze_ground_create(workspace, &ground->spec, &built);
    if (!status)
        status = maze_fleet_find(workspace, &(maze_site){.ground = built},
                                 (maze_fleet_query){pairs, points.count, effort}, &fleet);
    EXPECT(status || fleet.outcome == MAZE_SOLVED, "no plan");
    for (size_t i = 0; !status && i < points.count; i++) digest_route(&fleet.routes[i], digest);
    if (!status) *digest += (double)fleet.visited;
    maze_ground_destroy(built);
    maze_workspace_destroy(workspace);
    return status;
}

static maze_points scattered_points(const sample *ground, maze_point *room, int32_t count) {
    const int32_t width = ground->spec.grid.width, cells = width * ground->spec.grid.height;
    for (int32_t i = 0; i < count; i++) {
        const int32_t cell = (int32_t)(i * 7919LL % cells); /* a prime, so none comes twice */
        room[i] = (maze_point){cell % width, cell / width};
    }
    return (maze_points){room, count};
}

START_TEST(a_team_finds_the_same_plan_for_a_fleet) {
    static const struct { int32_t side, movers; } sizes[] = {{12, 60}, {30, FLEET}, {140, FLEET}};
    sample *ground = sample_create(sizes[_i].side, sizes[_i].side);
    maze_point room[FLEET];
    const maze_points points = scattered_points(ground, room, sizes[_i].movers);
    double alone = 0, helped = 0;
    ck_assert_int_eq(digest_fleet(NULL, ground, points, 0.1, &alone), MAZE_OK);
    ck_assert_int_eq(digest_fleet(&(maze_workspace_options){.team.run = run_on_threads}, ground,
                                  points, 0.1, &helped),
                     MAZE_OK);
    ck_assert_double_eq(alone, helped);
    sample_destroy(ground);
}

static maze_status attempt_fleet(const maze_workspace_options *options, const sample *ground,
                                 maze_points points) {
    return digest_fleet(options, ground, points, points.count > 2 ? 0.001 : 0.01, &(double){0});
}

static void check_failures_of_fleets(trial *round) {
    maze_point room[16];
    fail_each_step(round, scattered_points(round->ground, room, 16), attempt_fleet);
    fail_each_step(round, (maze_points){(maze_point[]){{0, 0}, {3, 0}}, 2}, attempt_fleet);
}

START_TEST(each_allocation_and_each_poll_can_end_a_fleet_cleanly) {
    run_trial_on(sample_create(7, 6), check_failures_of_fleets);
    sample *ground = sample_draw("......./.>>>>>./......./.<<<<<./......./.......");
    sample_add_portal(ground, (maze_portal){.from = {0, 1}, .to = {6, 5}});
    run_trial_on(ground, check_failures_of_fleets);
}

START_TEST(each_allocation_and_each_poll_can_end_a_call_cleanly) {
    run_trials(40, 50, 110, check_failures);
    run_wide_trials(2, check_failures);
    run_indexed_trial(16, check_failures);
    run_trial_on(sample_create(12, 12), check_failures_with_many_points);
}

START_TEST(a_reset_workspace_reuses_its_memory) {
    sample *ground = sample_create(300, 300);
    meter memory = {-1, 0};
    maze_workspace *workspace = maze_workspace_create(
        &(maze_workspace_options){.allocator = {metered_allocate, metered_release, &memory}});
    maze_site site = site_create(workspace, ground, false);
    for (int round = 0; round < 8; round++) {
        if (round == 4) memory.successes_left = 0;
        maze_field field;
        ck_assert_int_eq(
            maze_field_find(workspace, &site,
                            (maze_field_query){{&(maze_point){0, 0}, 1}, true, INFINITY}, &field),
            MAZE_OK);
        ck_assert(field.distances[300 * 300 - 1] == 598);
        maze_workspace_reset(workspace);
    }
    site_destroy(&site);
    maze_workspace_destroy(workspace);
    sample_destroy(ground);
}

static void expect_refusal(const sample *ground, maze_status status, const char *field,
                           int64_t index) {
    maze_workspace *workspace = maze_workspace_create(NULL);
    maze_ground *built;
    maze_route route;
    maze_status got = maze_ground_create(workspace, &ground->spec, &built);
    if (!got)
        got = maze_route_find(workspace, &(maze_site){built, .mover = ground->mover},
                              (maze_point){0, 0}, (maze_points){&(maze_point){1, 0}, 1},
                              (maze_route_options){0}, &route);
    ck_assert_int_eq(got, status);
    ck_assert_str_eq(maze_workspace_error(workspace)->field, field);
    ck_assert_int_eq(maze_workspace_error(workspace)->index, index);
    maze_ground_destroy(built);
    maze_workspace_destroy(workspace);
}

START_TEST(bad_arguments_are_refused_by_name) {
    sample *ground = sample_draw("../.~");
    ground->blocks[ground->mover.block.count++] = (maze_point){2, 0};
    expect_refusal(ground, MAZE_OUT_OF_BOUNDS, "block", 0);
    ground->mover.size = 65;
    expect_refusal(ground, MAZE_INVALID_VALUE, "size", -1);
    ground->mover.facing = MAZE_FACING_NORTH_WEST + 1;
    expect_refusal(ground, MAZE_INVALID_VALUE, "facing", -1);
    ground->spec.portals.count = MAZE_MAX_PORTALS + 1;
    expect_refusal(ground, MAZE_TOO_LARGE, "portals", -1);
    ground->spec.portals.count = 2;
    ground->portals[1].forced = true;
    expect_refusal(ground, MAZE_INVALID_VALUE, "portals", 1);
    ground->portals[0].cost = NAN;
    expect_refusal(ground, MAZE_INVALID_VALUE, "portals", 0);
    ground->legend['~'].cost = 0;
    expect_refusal(ground, MAZE_INVALID_VALUE, "legend", '~');
    ground->spec.legend_size = '~';
    expect_refusal(ground, MAZE_UNKNOWN_SYMBOL, "grid", 1);
    ground->spec.grid.width = MAZE_MAX_SIDE + 1;
    expect_refusal(ground, MAZE_TOO_LARGE, "grid", -1);
    ground->spec.grid.width = 0;
    expect_refusal(ground, MAZE_INVALID_GRID, "grid", -1);
    sample_destroy(ground);
}

START_TEST(one_kind_of_key_too_many_is_refused) {
    char names[MAZE_MAX_KEY_KINDS + 1][2] = {{0}};
    sample *ground = sample_create(MAZE_MAX_KEY_KINDS + 1, 1);
    for (int kind = 0; kind <= MAZE_MAX_KEY_KINDS; kind++) {
        ground->cells[kind] = names[kind][0] = (char)('A' + kind);
        ground->legend['A' + kind].key = names[kind];
    }
    expect_refusal(ground, MAZE_INVALID_VALUE, "legend", -1);
    sample_destroy(ground);
}

static void expect_bad_value(const trial *round, maze_status status, const char *field) {
    ck_assert_int_eq(status, MAZE_INVALID_VALUE);
    ck_assert_str_eq(maze_workspace_error(round->workspace)->field, field);
}

static void check_bad_queries(trial *round) {
    maze_workspace *workspace = round->workspace;
    const maze_points corner = {&(maze_point){0, 0}, 1};
    maze_field field;
    const maze_field_query no_goals = {.to_goals = true}, no_limit = {corner, .max_distance = NAN};
    expect_bad_value(round, maze_field_find(workspace, &round->site, no_goals, &field), "goals");
    expect_bad_value(round, maze_field_find(workspace, &round->site, no_limit, &field),
                     "max_distance");
    maze_points snapped;
    const maze_snap_query inward = {corner, .within = -1};
    expect_bad_value(round, maze_snap(workspace, &round->site, inward, &snapped), "snap");
    maze_binary_answer answer;
    const maze_binary_problem smooth = {round->ground->spec.grid, .with_route = true,
                                        .path = MAZE_PATH_SMOOTH};
    expect_bad_value(round, maze_binary_solve(workspace, &smooth, &answer), "path");
}

START_TEST(bad_queries_are_refused_by_name) {
    run_trial_on(sample_draw("01/10"), check_bad_queries);
}

static void check_wide_cells(trial *round) {
    sample *ground = round->ground;
    uint16_t *cells = calloc(round->rules.cells, sizeof *cells);
    for (size_t i = 0; i < round->rules.cells; i++) cells[i] = (uint8_t)ground->cells[i];
    ground->spec.wide_cells = cells;
    maze_site wide = site_create(round->workspace, ground, round->site.index);
    maze_point room[4];
    const maze_points points = trial_points(round, room, 4);
    double digests[2] = {0, 0};
    EXPECT(!exercise(round->workspace, &round->site, points, &digests[0]) &&
               !exercise(round->workspace, &wide, points, &digests[1]) && digests[0] == digests[1],
           "wide cells give other answers");
    site_destroy(&wide);
    free(cells);
}

START_TEST(wide_cells_give_the_same_answers_as_bytes) {
    run_trials(200, 20, 130, check_wide_cells);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, threads_and_teams_share_a_ground_and_agree);
    tcase_add_test(tests, a_team_finds_the_same_order_of_many_stops);
    tcase_add_loop_test(tests, a_team_finds_the_same_plan_for_a_fleet, 0, 3);
    tcase_add_test(tests, each_allocation_and_each_poll_can_end_a_fleet_cleanly);
    tcase_add_test(tests, each_allocation_and_each_poll_can_end_a_call_cleanly);
    tcase_add_test(tests, a_reset_workspace_reuses_its_memory);
    tcase_add_test(tests, bad_arguments_are_refused_by_name);
    tcase_add_test(tests, one_kind_of_key_too_many_is_refused);
    tcase_add_test(tests, bad_queries_are_refused_by_name);
    tcase_add_test(tests, wide_cells_give_the_same_answers_as_bytes);
}

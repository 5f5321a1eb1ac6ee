/* The hierarchy's routes and matrices against a naive search, and its limits. */
#include "solver/index/graph.h"
#include "tests/suite.h"

#include <pthread.h>

enum { RULE_COUNT = 4 };

typedef struct {
    maze_workspace *workspace;
    pool memory;
    bitmap open;
    maze_diagonal rule;
    uint64_t random;
} bench;

static int32_t below(bench *test, int32_t bound) {
    test->random = test->random * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)((test->random >> 33) % bound);
}

static maze_point any_cell(bench *test) {
    int32_t x = below(test, test->open.width);
    return (maze_point){x, below(test, test->open.height)};
}

static bench bench_create(const maze_workspace_options *options, maze_diagonal rule,
                          uint64_t seed) {
    bench test = {.workspace = maze_workspace_create(options), .rule = rule, .random = seed};
    test.memory.allocator = test.workspace->options.allocator;
    return test;
}

static void bench_destroy(bench *test) {
    pool_free(&test->memory);
    maze_workspace_destroy(test->workspace);
}

static void draw_noise(bench *test, int32_t width, int32_t height, int wall_percent) {
    ck_assert(bitmap_create(&test->memory, width, height, &test->open));
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            bitmap_put(&test->open, (maze_point){x, y}, below(test, 100) >= wall_percent);
}

/* Boxes, diamonds, straight walls and slanted ones. */
static void draw_shape(bench *test) {
    maze_point centre = any_cell(test);
    int32_t kind = below(test, 4), across = below(test, 12), down = below(test, 12);
    for (int32_t y = 0; y < test->open.height; y++) {
        for (int32_t x = 0; x < test->open.width; x++) {
            int32_t dx = x - centre.x, dy = y - centre.y;
            bool inside[] = {abs(dx) < across / 2 && abs(dy) < down / 2,
                             abs(dx) * down + abs(dy) * across < across * down / 2,
                             (across & 1 ? dx : dy) == 0 && abs(dx + dy) < 2 * down,
                             dx == (across & 1 ? dy : -dy) && abs(dx) < down};
            if (inside[kind]) bitmap_put(&test->open, (maze_point){x, y}, false);
        }
    }
}

static void draw_any(bench *test) {
    static const int32_t SIDES[] = {1, 2, 3, 7, 12, 20, 31, 63, 64, 65, 130};
    static const int WALL_PERCENTS[] = {0, 0, 0, 1, 3, 10, 20, 30, 40, 60, 100};
    int32_t one = SIDES[below(test, 11)], other = SIDES[below(test, one > 60 ? 7 : 11)];
    draw_noise(test, one, other, WALL_PERCENTS[below(test, 11)]);
    for (int32_t shapes = below(test, 2 + one * other / 60); shapes > 0; shapes--) draw_shape(test);
}

static bool is_step(const bench *test, maze_point from, maze_point to) {
    static const int SIDES_NEEDED[RULE_COUNT] = {3, 2, 1, 0};
    if (!bitmap_get(&test->open, to)) return false;
    if (from.x == to.x || from.y == to.y) return true;
    return bitmap_get(&test->open, (maze_point){from.x, to.y}) +
               bitmap_get(&test->open, (maze_point){to.x, from.y}) >=
           SIDES_NEEDED[test->rule];
}

/* Row by row, from a search that takes a cell again whenever its length improves. */
static double *naive_lengths(const bench *test, maze_point start) {
    int32_t width = test->open.width;
    size_t cells = (size_t)width * test->open.height, taken = 0, queued = 0;
    double *lengths = malloc(cells * sizeof *lengths);
    maze_point *queue = malloc(cells * sizeof *queue);
    bool *waiting = calloc(cells, sizeof *waiting);
    for (size_t cell = 0; cell < cells; cell++) lengths[cell] = INFINITY;
    if (bitmap_get(&test->open, start)) {
        lengths[start.y * width + start.x] = 0;
        queue[queued++] = start;
    }
    while (taken < queued) {
        maze_point from = queue[taken++ % cells];
        waiting[from.y * width + from.x] = false;
        for (unsigned way = 0; way < WAY_COUNT; way++) {
            maze_point to = point_step(from, way);
            double length = lengths[from.y * width + from.x] + way_length(way);
            if (!is_step(test, from, to) || length > lengths[to.y * width + to.x] - 1e-9) continue;
            lengths[to.y * width + to.x] = length;
            if (!waiting[to.y * width + to.x]) queue[queued++ % cells] = to;
            waiting[to.y * width + to.x] = true;
        }
    }
    free(queue);
    free(waiting);
    return lengths;
}

static bool is_close(double found, double wanted) {
    return found == wanted || fabs(found - wanted) < 1e-9;
}

/* The length of the walk, or NAN if it breaks a rule or lists a cell that is no corner. */
static double replay(const bench *test, maze_points corners, maze_point at, maze_point goal) {
    if (!corners.count) return INFINITY;
    if (!point_equal(corners.items[0], at)) return NAN;
    double length = 0;
    maze_point last = {0, 0};
    for (size_t i = 1; i < corners.count; i++) {
        int32_t dx = corners.items[i].x - at.x, dy = corners.items[i].y - at.y;
        maze_point step = {(dx > 0) - (dx < 0), (dy > 0) - (dy < 0)};
        if ((!dx && !dy) || (dx && dy && abs(dx) != abs(dy)) || point_equal(step, last)) return NAN;
        for (last = step; !point_equal(at, corners.items[i]);) {
            maze_point next = {at.x + step.x, at.y + step.y};
            if (!is_step(test, at, next)) return NAN;
            at = next;
        }
        length += hypot(dx, dy);
    }
    return point_equal(at, goal) ? length : NAN;
}

static hierarchy built_for(bench *test) {
    const hierarchy *graph;
    ck_assert_int_eq(
        hierarchy_build(test->workspace, &test->memory, &test->open, test->rule, &graph), MAZE_OK);
    ck_assert_ptr_nonnull(graph);
    pool_free(&test->workspace->scratch);
    return *graph;
}

/* Small grids are all core. Any top part of a core is one too, as large grids have. */
static hierarchy with_any_core(bench *test, hierarchy graph) {
    if (below(test, 3)) graph.core_count = below(test, (int32_t)graph.core_count + 1) / 2;
    return graph;
}

static void check_route(const bench *test, hierarchy_search *search, maze_point start,
                        maze_point goal, double wanted) {
    hierarchy_way bare, way;
    if (hierarchy_route(search, start, goal, false, &bare) != MAZE_OK ||
        hierarchy_route(search, start, goal, true, &way) != MAZE_OK || bare.corners.count ||
        bare.length != way.length || !is_close(way.length, wanted) ||
        !is_close(replay(test, way.corners, start, goal), wanted))
        ck_abort_msg("no way of %f from %d,%d to %d,%d", wanted, start.x, start.y, goal.x, goal.y);
}

static void check_routes(bench *test, const hierarchy *graph, int starts, int goals) {
    hierarchy_search *search;
    ck_assert_int_eq(hierarchy_search_create(test->workspace, graph, &search), MAZE_OK);
    while (starts--) {
        maze_point start = any_cell(test);
        if (!bitmap_get(&test->open, start)) continue;
        double *wanted = naive_lengths(test, start);
        check_route(test, search, start, start, 0);
        for (int i = 0; i < goals; i++) {
            maze_point goal = any_cell(test);
            if (bitmap_get(&test->open, goal))
                check_route(test, search, start, goal, wanted[goal.y * test->open.width + goal.x]);
        }
        free(wanted);
    }
}

static maze_points any_cells(bench *test, size_t count) {
    maze_point *cells = pool_take(&test->memory, count, sizeof *cells);
    for (size_t i = 0; i < count; i++) cells[i] = any_cell(test);
    return (maze_points){cells, count};
}

static void check_matrix(bench *test, const hierarchy *graph, size_t rows, size_t columns) {
    maze_points sources = any_cells(test, rows), targets = any_cells(test, columns);
    double *found = pool_take(&test->memory, rows * columns, sizeof *found);
    uint64_t visited = 0;
    ck_assert_int_eq(hierarchy_matrix(test->workspace, graph, sources, targets, found, &visited),
                     MAZE_OK);
    for (size_t row = 0; row < rows; row++) {
        double *wanted = naive_lengths(test, sources.items[row]);
        for (const maze_point *to = targets.items; to < targets.items + columns; to++)
            if (!is_close(*found++, wanted[to->y * test->open.width + to->x]))
                ck_abort_msg("source %zu to %d,%d is %f", row, to->x, to->y, found[-1]);
        free(wanted);
    }
}

START_TEST(routes_are_shortest_on_random_grids) {
    for (uint64_t seed = 0; seed < 400; seed++) {
        bench test = bench_create(NULL, _i, seed);
        draw_any(&test);
        hierarchy graph = with_any_core(&test, built_for(&test));
        check_routes(&test, &graph, 8, 60);
        bench_destroy(&test);
    }
}
END_TEST

START_TEST(matrices_are_shortest_on_random_grids) {
    for (uint64_t seed = 1000; seed < 1200; seed++) {
        bench test = bench_create(NULL, _i, seed);
        draw_any(&test);
        hierarchy graph = with_any_core(&test, built_for(&test));
        size_t rows = below(&test, 30);
        check_matrix(&test, &graph, rows, below(&test, 60));
        bench_destroy(&test);
    }
}
END_TEST

typedef struct {
    void (*work)(void *job);
    void *job;
} errand;

static void *run_errand(void *context) {
    const errand *given = context;
    given->work(given->job);
    return NULL;
}

static void run_on_two_threads(void *context, void (*work)(void *), void *job, size_t wanted) {
    (void)context, (void)wanted;
    pthread_t other;
    errand given = {work, job};
    ck_assert_int_eq(pthread_create(&other, NULL, run_errand, &given), 0);
    work(job);
    pthread_join(other, NULL);
}

START_TEST(a_team_shares_a_matrix) {
    bench test = bench_create(&(maze_workspace_options){.team.run = run_on_two_threads}, _i, 1);
    draw_noise(&test, 50, 40, 15);
    hierarchy graph = built_for(&test);
    check_matrix(&test, &graph, 150, 400);
    check_matrix(&test, &graph, 200, 150);
    bench_destroy(&test);
}
END_TEST

START_TEST(a_large_grid_outgrows_the_core) {
    bench test = bench_create(NULL, MAZE_DIAGONAL_NO_WALLS, 2);
    draw_noise(&test, 400, 400, 35);
    hierarchy graph = built_for(&test);
    ck_assert_uint_lt(graph.core_count, graph.map.count);
    check_routes(&test, &graph, 6, 300);
    check_matrix(&test, &graph, 6, 300);
    bench_destroy(&test);
}
END_TEST

START_TEST(ways_too_long_for_labels_stay_exact) {
    enum { WIDTH = MAZE_MAX_SIDE, HEIGHT = 101 };
    bench test = bench_create(NULL, MAZE_DIAGONAL_NO_WALLS, 3);
    draw_noise(&test, WIDTH, HEIGHT, 0);
    for (int32_t y = 1; y < HEIGHT; y += 2)
        for (int32_t x = 0; x < WIDTH; x++)
            bitmap_put(&test.open, (maze_point){x, y}, x == (y % 4 == 1 ? WIDTH - 1 : 0));
    hierarchy graph = built_for(&test);
    ck_assert_uint_lt(graph.core_count, graph.map.count);
    hierarchy_search *search;
    ck_assert_int_eq(hierarchy_search_create(test.workspace, &graph, &search), MAZE_OK);
    check_route(&test, search, (maze_point){0, 0}, (maze_point){WIDTH - 1, HEIGHT - 1},
                51 * (WIDTH - 1) + HEIGHT - 1);
    bench_destroy(&test);
}
END_TEST

START_TEST(lengths_give_back_their_steps) {
    static const uint64_t COUNTS[] = {0, 1, 2, 99, 6625109, MAZE_MAX_CELLS / 2, MAZE_MAX_CELLS};
    for (size_t i = 0; i < 7 * 7; i++) {
        uint64_t straights = COUNTS[i / 7], diagonals = COUNTS[i % 7];
        ck_assert(length_in_steps(straights * STRAIGHT_LENGTH + diagonals * DIAGONAL_LENGTH) ==
                  (double)straights + (double)diagonals * sqrt(2));
    }
}
END_TEST

START_TEST(a_huge_noisy_grid_gets_no_hierarchy) {
    bench test = bench_create(NULL, MAZE_DIAGONAL_NO_WALLS, 4);
    draw_noise(&test, 3000, 3000, 25);
    const hierarchy *graph = &(hierarchy){0};
    ck_assert_int_eq(hierarchy_build(test.workspace, &test.memory, &test.open, test.rule, &graph),
                     MAZE_OK);
    ck_assert_ptr_null(graph);
    bench_destroy(&test);
}
END_TEST

/* Lets so many allocations and polls pass, and spoils the next one. */
typedef struct {
    int passes;
    maze_status spoiled_with;
    size_t held;
} fuse;

static bool blows(fuse *self, maze_status status) {
    if (self->passes-- != 0) return false;
    self->spoiled_with = status;
    return true;
}

static void *allocate_or_fail(void *context, size_t size) {
    fuse *self = context;
    if (blows(self, MAZE_NO_MEMORY)) return NULL;
    self->held += size;
    return malloc(size);
}

static void release(void *context, void *block, size_t size) {
    ((fuse *)context)->held -= size;
    free(block);
}

static bool stop_or_go_on(void *context) {
    return blows(context, MAZE_STOPPED);
}

static maze_status build_and_ask(bench *test, maze_points points) {
    const hierarchy *built;
    MAZE_TRY(hierarchy_build(test->workspace, &test->memory, &test->open, test->rule, &built));
    hierarchy_search *search;
    MAZE_TRY(hierarchy_search_create(test->workspace, built, &search));
    hierarchy_way way;
    for (const maze_point *goal = points.items; goal < points.items + points.count; goal++)
        if (bitmap_get(&test->open, *goal))
            MAZE_TRY(hierarchy_route(search, points.items[0], *goal, true, &way));
    double *lengths = scratch_take(test->workspace, points.count * points.count, sizeof *lengths);
    if (!lengths) return MAZE_NO_MEMORY;
    return hierarchy_matrix(test->workspace, built, points, points, lengths, &way.visited);
}

START_TEST(any_failure_or_stop_ends_the_work_cleanly) {
    for (int passes = 0;; passes++) {
        fuse wire = {.passes = -1};
        maze_workspace_options options = {.allocator = {allocate_or_fail, release, &wire},
                                          .should_stop = stop_or_go_on,
                                          .stop_context = &wire};
        bench test = bench_create(&options, MAZE_DIAGONAL_NO_WALLS, 5);
        draw_noise(&test, 30, 30, 20);
        maze_points points = any_cells(&test, 20);
        bitmap_put(&test.open, points.items[0], true);
        wire.passes = passes;
        ck_assert_int_eq(build_and_ask(&test, points), wire.spoiled_with);
        bench_destroy(&test);
        ck_assert_uint_eq(wire.held, 0);
        if (wire.spoiled_with == MAZE_OK) break;
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, routes_are_shortest_on_random_grids, 0, RULE_COUNT);
    tcase_add_loop_test(tests, matrices_are_shortest_on_random_grids, 0, RULE_COUNT);
    tcase_add_loop_test(tests, a_team_shares_a_matrix, 0, RULE_COUNT);
    tcase_add_test(tests, a_large_grid_outgrows_the_core);
    tcase_add_test(tests, ways_too_long_for_labels_stay_exact);
    tcase_add_test(tests, lengths_give_back_their_steps);
    tcase_add_test(tests, a_huge_noisy_grid_gets_no_hierarchy);
    tcase_add_test(tests, any_failure_or_stop_ends_the_work_cleanly);
}

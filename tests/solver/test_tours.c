/* Tours: small ones against every order, and large ones against a plain dynamic programme. */
#include "solver/tour/precedence.h"
#include "tests/solver/trial.h"
#include "tests/suite.h"

#include <stdlib.h>

enum { MOST = 18 }; /* stops that the references take */

/* The naive solver's distances. Point 0 is the start, the stops follow, and then the end. */
typedef struct {
    size_t stops;
    double between[MOST + 2][MOST + 2];
    uint32_t kept; /* a bit for each stop that is not skipped */
} naive_table;

static maze_point end_of(const maze_tour_query *query) {
    return query->end == MAZE_END_AT_GOAL ? query->goal : query->start;
}

static naive_table measure(const world *rules, const maze_tour_query *query) {
    naive_table table = {.stops = query->stops.count};
    const size_t end = table.stops + 1;
    for (size_t from = 0; from < end; from++) {
        double *costs = world_costs(
            rules, (maze_points){from ? &query->stops.items[from - 1] : &query->start, 1});
        for (size_t to = 1; to < end; to++)
            table.between[from][to] = world_touch(rules, costs, query->stops.items[to - 1]);
        if (query->end != MAZE_END_AT_LAST_STOP)
            table.between[from][end] = world_touch(rules, costs, end_of(query));
        free(costs);
        if (from && table.between[0][from] + table.between[from][end] < INFINITY)
            table.kept |= 1u << (from - 1);
    }
    return table;
}

/* Tries every order of the stops that are `left`. `known` is NULL, or remembers the answers. */
static double cheapest(const naive_table *table, size_t at, uint32_t left, double *known) {
    if (!left) return table->between[at][table->stops + 1];
    double *const memo = known ? &known[left * (table->stops + 1) + at] : &(double){0};
    if (*memo) return *memo;
    double best = INFINITY;
    for (uint32_t rest = left; rest; rest &= rest - 1) {
        const size_t stop = __builtin_ctz(rest);
        if (table->between[at][stop + 1] >= best) continue;
        const double total =
            table->between[at][stop + 1] + cheapest(table, stop + 1, left ^ 1u << stop, known);
        if (total < best) best = total;
    }
    return *memo = best;
}

static double cheapest_order(const naive_table *table) {
    EXPECT(table->stops <= MOST, "too many stops");
    double *known = table->stops > 7 ? calloc((table->stops + 1) << table->stops, 8) : NULL;
    const double best = cheapest(table, 0, table->kept, known);
    free(known);
    return best;
}

static maze_tour find(trial *round, const maze_tour_query *query) {
    maze_tour tour;
    EXPECT(maze_tour_find(round->workspace, &round->site, query, &tour) == MAZE_OK, "failed");
    return tour;
}

/* Each stop is listed once, and each leg is legal, cheapest and begins where the last ended. */
static void replay(const world *rules, const maze_tour_query *query, const maze_tour *tour) {
    bool *listed = calloc(query->stops.count + 1, sizeof *listed);
    EXPECT(tour->order_count + tour->skipped_count == query->stops.count, "stops are missing");
    for (size_t i = 0; i < query->stops.count; i++) {
        const uint32_t stop =
            i < tour->order_count ? tour->order[i] : tour->skipped[i - tour->order_count];
        EXPECT(stop < query->stops.count && !listed[stop], "stop %u is listed twice", stop);
        listed[stop] = true;
    }
    free(listed);
    EXPECT(tour->leg_count == tour->order_count + (query->end != MAZE_END_AT_LAST_STOP), "legs");
    maze_point at = query->start;
    double sum = 0;
    for (size_t i = 0; i < tour->leg_count; i++) {
        const maze_point next =
            i < tour->order_count ? query->stops.items[tour->order[i]] : end_of(query);
        EXPECT(tour->legs[i].outcome == MAZE_SOLVED, "leg %zu has no way", i);
        world_check_route(rules, &tour->legs[i], at, (maze_points){&next, 1}, false);
        sum += tour->legs[i].distance;
        at = next;
    }
    EXPECT(same_cost(tour->distance, sum), "the distance is not the sum of the legs");
}

static maze_tour_query random_query(trial *round, maze_point *points, size_t stops) {
    trial_points(round, points, stops + 2);
    return (maze_tour_query){points[0],
                             {points + 2, stops},
                             roll(&round->random, 3),
                             points[1],
                             .effort = MAZE_DEFAULT_EFFORT};
}

static void check_against_optimum(trial *round, const maze_tour_query *query) {
    const maze_tour tour = find(round, query);
    world rules = world_create(round->ground, &query->start);
    const naive_table table = measure(&rules, query);
    const bool can_start = world_is_open(&rules, query->start);
    const double best = can_start ? cheapest_order(&table) : INFINITY;
    EXPECT(same_cost(tour.distance, best), "got %f, wanted %f", tour.distance, best);
    if (best == INFINITY) {
        const maze_reason reason = !can_start ? MAZE_START_BLOCKED
                                   : table.between[0][table.stops + 1] < INFINITY ? MAZE_NO_ORDER
                                   : world_is_open(&rules, query->goal)           ? MAZE_NO_ROUTE
                                                                        : MAZE_GOAL_BLOCKED;
        EXPECT(tour.outcome == MAZE_UNREACHABLE && tour.reason == reason, "reason %d", tour.reason);
        EXPECT(!tour.optimal && !tour.order_count && !tour.leg_count, "something is listed");
    } else {
        replay(&rules, query, &tour);
        for (size_t i = 0, listed = 0; i < table.stops; i++)
            EXPECT(table.kept >> i & 1 ||
                       (listed < tour.skipped_count && tour.skipped[listed++] == i),
                   "stop %zu is not skipped", i);
        EXPECT(tour.order_count == (size_t)__builtin_popcount(table.kept), "too many are skipped");
        EXPECT(tour.outcome == (tour.skipped_count ? MAZE_PARTIAL : MAZE_SOLVED), "the outcome");
        EXPECT(tour.optimal || tour.order_count > MAZE_EXACT_STOPS, "it is not called optimal");
    }
    world_destroy(&rules);
}

static void check_small_tour(trial *round) {
    maze_point points[MOST + 2];
    const size_t stops = roll(&round->random, chance(&round->random, 5) ? 14 : 8);
    const maze_tour_query query = random_query(round, points, stops);
    check_against_optimum(round, &query);
}

START_TEST(small_tours_are_the_cheapest_of_every_order) {
    run_trials(1500, 12, 40, check_small_tour);
}

/* The stops lie apart and can be reached, so that none is merged or skipped. */
static void check_tour_just_past_exact(trial *round) {
    maze_point points[MOST + 2];
    maze_tour_query query = random_query(round, points, 0);
    double *costs = world_costs(&round->rules, (maze_points){&query.start, 1});
    for (int tries = 0; tries < 200 && query.stops.count <= MAZE_EXACT_STOPS; tries++) {
        maze_point *stop = &points[2 + query.stops.count];
        trial_points(round, stop, 1);
        bool serves = world_touch(&round->rules, costs, *stop) < INFINITY;
        for (const maze_point *other = points + 2; other < stop; other++)
            serves &= !same_point(*other, *stop);
        query.stops.count += serves;
    }
    free(costs);
    check_against_optimum(round, &query);
}

START_TEST(the_search_finds_the_optimum_just_past_the_exact_limit) {
    run_trials(60, 24, 24, check_tour_just_past_exact);
}

static void check_large_tour(trial *round) {
    maze_point points[122];
    maze_tour_query query = random_query(round, points, 30 + roll(&round->random, 90));
    query.effort = 0;
    const maze_tour hasty = find(round, &query);
    query.effort = 0.005;
    const maze_tour tour = find(round, &query);
    EXPECT(tour.outcome == hasty.outcome && tour.distance <= hasty.distance * (1 + 1e-7),
           "effort made it worse");
    if (tour.outcome == MAZE_UNREACHABLE) return;
    world rules = world_create(round->ground, &query.start);
    replay(&rules, &query, &tour);
    world_destroy(&rules);
}

START_TEST(large_tours_are_legal) {
    run_trials(120, 24, 40, check_large_tour);
}

/* With a stop in every cell, no tour is shorter than their number, and a snake is that short. */
static void check_every_cell(trial *round) {
    maze_point stops[14 * 14];
    for (size_t i = 0; i < round->rules.cells; i++) stops[i] = world_point(&round->rules, i);
    const maze_tour_query query = {.stops = {stops, round->rules.cells},
                                   .effort = MAZE_DEFAULT_EFFORT};
    const maze_tour tour = find(round, &query);
    replay(&round->rules, &query, &tour);
    ck_assert_double_eq(tour.distance, (double)round->rules.cells);
}

START_TEST(a_tour_of_every_cell_wastes_no_step) {
    run_trial_on(sample_create(14, 14), check_every_cell);
    sample *aisles = sample_create(14, 14);
    for (maze_point at = {0, 0}; at.y < 14; at.y++)
        for (at.x = 2; at.x < 13; at.x++) *sample_cell(aisles, at) = "><"[at.y % 2];
    run_trial_on(aisles, check_every_cell);
}

static void check_with_and_without_index(trial *round) {
    maze_point points[402];
    maze_tour_query query = random_query(round, points, 0);
    query.end = MAZE_END_AT_START;
    query.effort = 0.005;
    trial_points(round, points + 2, 400);
    trial bare = *round;
    bare.site.index = NULL;
    for (query.stops.count = 100; query.stops.count <= 400; query.stops.count += 300) {
        const maze_tour indexed = find(round, &query), tour = find(&bare, &query);
        replay(&round->rules, &query, &tour);
        ck_assert_uint_gt(tour.order_count, query.stops.count / 2);
        ck_assert_uint_eq(indexed.order_count, tour.order_count);
        ck_assert_mem_eq(indexed.order, tour.order, tour.order_count * sizeof *tour.order);
    }
}

START_TEST(the_order_is_the_same_with_an_index_and_without) {
    run_indexed_trial(50, check_with_and_without_index);
}

static void check_branches(trial *round) {
    maze_point stops[41];
    for (int i = 0; i < 20; i++)
        stops[i] = (maze_point){22 - i, 0}, stops[i + 20] = (maze_point){i + 2, 2};
    maze_tour_query query = {.stops = {stops, 20}, .end = MAZE_END_AT_LAST_STOP};
    const maze_tour forced = find(round, &query);
    ck_assert(forced.optimal && forced.distance == 22 && forced.order[0] == 19);
    query.stops.count = 40;
    ck_assert_int_eq(find(round, &query).reason, MAZE_NO_ORDER);
}

START_TEST(one_way_aisles_may_leave_one_order_or_none) {
    run_trial_on(
        sample_draw(".>>>>>>>>>>>>>>>>>>>>>>/.######################/.>>>>>>>>>>>>>>>>>>>>>>"),
        check_branches);
}

/* Any relation at all, as stops on forced portals can give. */
START_TEST(an_order_is_found_exactly_when_there_is_one) {
    maze_workspace *workspace = maze_workspace_create(NULL);
    int feasible = 0;
    for (dice random = {0}; feasible < 1500;) {
        naive_table naive = {.stops = 1 + roll(&random, 7)};
        const uint32_t count = naive.stops + 2, kinds = 1 + roll(&random, 8);
        uint32_t lines[MOST], kind[MOST], order[MOST], stages[MOST], seen = 0;
        bool leads[8][8], found;
        for (int i = 0, percent = 20 + roll(&random, 60); i < 64; i++)
            leads[i / 8][i % 8] = i / 8 == i % 8 || chance(&random, percent);
        for (uint32_t i = 0; i < count; i++) lines[i] = i, kind[i] = roll(&random, kinds);
        for (uint32_t from = 1; from < count - 1; from++)
            for (uint32_t to = 1; to < count - 1; to++)
                naive.between[from][to] = leads[kind[from]][kind[to]] ? 1 : INFINITY;
        naive.kept = (1u << naive.stops) - 1;
        const leg_table table = {*naive.between, MOST + 2, lines, count, false};
        EXPECT(!precedence_order(workspace, &table, order, stages, &found), "failed");
        workspace_finish(workspace, MAZE_OK);
        EXPECT(found == (cheapest_order(&naive) < INFINITY), "found is %d", found);
        for (uint32_t i = 1; found && i < count; i++) {
            EXPECT(leg_distance(&table, order[i - 1], order[i]) < INFINITY, "a leg has no way");
            EXPECT(stages[order[i]] - stages[order[i - 1]] <= 1, "the stages do not rise");
            seen |= 1u << order[i];
        }
        EXPECT(!found || (!order[0] && seen == (1u << count) - 2), "a node is missing");
        feasible += found;
    }
    maze_workspace_destroy(workspace);
}

static void check_refusals(trial *round) {
    const maze_point outside = {2, 0};
    const struct {
        maze_tour_query query;
        maze_status status;
        const char *field;
    } cases[] = {{{.start = outside}, MAZE_OUT_OF_BOUNDS, "start"},
                 {{.stops = {&outside, 1}}, MAZE_OUT_OF_BOUNDS, "stops"},
                 {{.end = MAZE_END_AT_GOAL, .goal = outside}, MAZE_OUT_OF_BOUNDS, "goal"},
                 {{.stops = {NULL, MAZE_MAX_STOPS + 1}}, MAZE_TOO_LARGE, "stops"},
                 {{.effort = MAZE_MAX_EFFORT + 1}, MAZE_INVALID_VALUE, "effort"},
                 {{.effort = NAN}, MAZE_INVALID_VALUE, "effort"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        maze_tour tour;
        ck_assert_int_eq(maze_tour_find(round->workspace, &round->site, &cases[i].query, &tour),
                         cases[i].status);
        ck_assert_str_eq(maze_workspace_error(round->workspace)->field, cases[i].field);
    }
}

START_TEST(bad_arguments_are_refused_by_name) {
    run_trial_on(sample_draw(".."), check_refusals);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, small_tours_are_the_cheapest_of_every_order);
    tcase_add_test(tests, the_search_finds_the_optimum_just_past_the_exact_limit);
    tcase_add_test(tests, large_tours_are_legal);
    tcase_add_test(tests, a_tour_of_every_cell_wastes_no_step);
    tcase_add_test(tests, the_order_is_the_same_with_an_index_and_without);
    tcase_add_test(tests, one_way_aisles_may_leave_one_order_or_none);
    tcase_add_test(tests, an_order_is_found_exactly_when_there_is_one);
    tcase_add_test(tests, bad_arguments_are_refused_by_name);
}

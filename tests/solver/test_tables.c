/* Matrices, fields and flow on every mix of features, against the naive solver. */
#include "tests/solver/trial.h"
#include "tests/suite.h"

#include <math.h>
#include <stdlib.h>

static void check_matrix(trial *round) {
    maze_point points[10];
    const maze_points sources = trial_points(round, points, 1 + roll(&round->random, 5));
    const maze_points targets = chance(&round->random, 30)
                                    ? sources
                                    : trial_points(round, points + 5, 1 + roll(&round->random, 5));
    maze_matrix matrix;
    EXPECT(maze_matrix_find(round->workspace, &round->site, sources, targets, &matrix) == MAZE_OK,
           "failed");
    for (size_t row = 0; row < sources.count; row++) {
        world rules = world_create(round->ground, &sources.items[row]);
        double *costs = world_costs(&rules, (maze_points){&sources.items[row], 1});
        world_destroy(&rules);
        for (size_t column = 0; column < targets.count; column++) {
            const double got = matrix.distances[row * targets.count + column];
            const double wanted = world_touch(&round->rules, costs, targets.items[column]);
            EXPECT(same_cost(got, wanted), "got %f, wanted %f", got, wanted);
        }
        free(costs);
    }
}

START_TEST(matrices_match_the_naive_solver) {
    run_trials(1200, 20, 200, check_matrix);
    run_wide_trials(100, check_matrix);
    run_priced_trials(90, check_matrix);
    run_local_trials(30, check_matrix);
    run_lane_trials(100, check_matrix);
    run_kind_trials(150, check_matrix);
}

static maze_field find_field(trial *round, maze_field_query query) {
    maze_field field;
    EXPECT(maze_field_find(round->workspace, &round->site, query, &field) == MAZE_OK, "failed");
    return field;
}

static double random_limit(trial *round) {
    return chance(&round->random, 60) ? INFINITY : roll(&round->random, 60) / 2.0;
}

static void expect_distance(double got, double unlimited, double limit) {
    const double wanted = unlimited <= limit * (1 + 1e-6) ? unlimited : INFINITY;
    EXPECT(same_cost(got, wanted), "got %f, wanted %f", got, wanted);
}

static void check_field_from_starts(trial *round) {
    maze_point points[4];
    const maze_field_query query = {trial_points(round, points, 1 + roll(&round->random, 4)), false,
                                    random_limit(round)};
    const maze_field field = find_field(round, query);
    world rules = world_create_under(round->ground, query.points);
    double *costs = world_costs(&rules, query.points);
    world_destroy(&rules);
    for (size_t cell = 0; cell < round->rules.cells; cell++)
        expect_distance(field.distances[cell],
                        world_touch(&round->rules, costs, world_point(&round->rules, cell)),
                        query.max_distance);
    free(costs);
}

START_TEST(fields_from_starts_match_the_naive_solver) {
    run_trials(1500, 20, 260, check_field_from_starts);
    run_wide_trials(100, check_field_from_starts);
    run_priced_trials(90, check_field_from_starts);
    run_local_trials(30, check_field_from_starts);
    run_lane_trials(100, check_field_from_starts);
    run_kind_trials(150, check_field_from_starts);
}

static void check_limit_on_each_cell(trial *round) {
    for (int x = 1; x < 4; x++) {
        const maze_field_query query = {.points = {&(maze_point){0, 0}, 1},
                                        .max_distance = x * round->ground->legend['~'].cost};
        const double *distances = find_field(round, query).distances;
        EXPECT(distances[x] < INFINITY && distances[x + 1] == INFINITY, "the field ends elsewhere");
    }
}

START_TEST(a_cell_at_max_distance_is_in_the_field_however_its_cost_rounds) {
    for (int parts = 3; parts < 40; parts++) {
        sample *ground = sample_draw(".~~~~");
        ground->legend['~'].cost = 1.0 / parts;
        run_trial_on(ground, check_limit_on_each_cell);
    }
}

static void check_printed_limit(trial *round) {
    const maze_field_query query = {.points = {&(maze_point){0, 0}, 1}, .max_distance = 1.414213};
    ck_assert_double_eq(find_field(round, query).distances[3], sqrt(2));
}

START_TEST(a_printed_distance_serves_as_max_distance) {
    sample *ground = sample_draw("../..");
    ground->spec.diagonal = MAZE_DIAGONAL_NO_WALLS;
    run_trial_on(ground, check_printed_limit);
}

/* The move that the flow orders in this state. */
static move flow_move(const world *rules, const maze_field *field, size_t state) {
    const maze_point at = world_point(rules, state / 2);
    const char mark = field->flow[state / 2];
    const bool jumps = state % 2 || mark == 'J';
    maze_point to = jumps ? at : world_shift(rules, at, (mark - '1') % 3 - 1, 1 - (mark - '1') / 3);
    for (size_t i = 0; jumps && i < field->jump_count; i++)
        if (same_point(field->jumps[i].from, at) && field->jumps[i].on_entry == state % 2)
            to = field->jumps[i].to;
    move moves[8 + 2 * SAMPLE_PORTALS], best = {.cost = INFINITY};
    for (size_t k = world_moves(rules, state, moves); k-- > 0;)
        if (same_point(world_point(rules, moves[k].state / 2), to) && moves[k].is_jump == jumps &&
            moves[k].cost < best.cost)
            best = moves[k];
    EXPECT(best.cost < INFINITY, "the flow's '%c' is illegal", mark);
    return best;
}

static void check_flow(trial *round) {
    const world *rules = &round->rules;
    maze_point goals[3];
    const maze_field_query query = {trial_points(round, goals, 1 + roll(&round->random, 3)), true,
                                    random_limit(round)};
    const maze_field field = find_field(round, query);
    for (int probe = 0; probe < 8; probe++) {
        maze_point start;
        double *costs = world_costs(rules, trial_points(round, &start, 1)), best = INFINITY,
               walked = 0;
        for (size_t i = 0; i < query.points.count; i++)
            best = fmin(best, world_touch(rules, costs, goals[i]));
        free(costs);
        size_t state = 2 * world_cell(rules, start);
        expect_distance(field.distances[state / 2], best, query.max_distance);
        EXPECT((field.flow[state / 2] == '-') == (field.distances[state / 2] == INFINITY),
               "a wrong '-'");
        if (field.flow[state / 2] == '-') continue;
        for (size_t moves = 0; field.flow[state / 2] != '5'; moves++) {
            EXPECT(moves < 2 * rules->cells, "the flow goes round in a circle");
            const move next = flow_move(rules, &field, state);
            walked += next.cost;
            state = next.state;
        }
        EXPECT(same_cost(walked, best), "the flow costs %f, not %f", walked, best);
    }
}

START_TEST(the_flow_reaches_a_goal_at_the_stated_distance) {
    run_trials(1000, 14, 140, check_flow);
    run_wide_trials(100, check_flow);
    run_priced_trials(90, check_flow);
    run_local_trials(30, check_flow);
    run_lane_trials(100, check_flow);
    run_kind_trials(150, check_flow);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, matrices_match_the_naive_solver);
    tcase_add_test(tests, fields_from_starts_match_the_naive_solver);
    tcase_add_test(tests, a_cell_at_max_distance_is_in_the_field_however_its_cost_rounds);
    tcase_add_test(tests, a_printed_distance_serves_as_max_distance);
    tcase_add_test(tests, the_flow_reaches_a_goal_at_the_stated_distance);
}

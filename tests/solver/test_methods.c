/* The general search alone, and each accelerator on all that it accepts, give the same answers. */
#include "solver/engine/engine.h"
#include "solver/index/index.h"
#include "tests/solver/trial.h"
#include "tests/suite.h"

#include <maze/problems.h>

enum { POINTS = 4 };

typedef struct {
    maze_route routes[2]; /* to one goal, and to several */
    maze_matrix matrix;
    maze_field field;
} answers;

static size_t grounds_taken[METHOD_GENERAL + 1];

static answers ask(trial *round, const maze_point *points, search_method method) {
    const maze_points all = {points, POINTS};
    world rules = world_create(round->ground, points);
    round->workspace->only_method = method;
    answers got;
    for (size_t many = 0; many < 2; many++) {
        const maze_points goals = {points + 1, many ? POINTS - 1 : 1};
        EXPECT(maze_route_find(round->workspace, &round->site, points[0], goals,
                               (maze_route_options){0}, &got.routes[many]) == MAZE_OK,
               "failed");
        if (got.routes[many].outcome == MAZE_SOLVED)
            world_replay(&rules, &got.routes[many], points[0]);
        if (method == METHOD_GENERAL)
            world_check_route(&rules, &got.routes[many], points[0], goals, false);
    }
    world_destroy(&rules);
    const maze_field_query field = {{points, 2}, points[0].x % 2, INFINITY};
    EXPECT(maze_matrix_find(round->workspace, &round->site, all, all, &got.matrix) == MAZE_OK &&
               maze_field_find(round->workspace, &round->site, field, &got.field) == MAZE_OK,
           "failed");
    return got;
}

static void expect_same(const trial *round, const answers *got, const answers *wanted, int method) {
    for (size_t i = 0; i < 2; i++)
        EXPECT(same_cost(got->routes[i].distance, wanted->routes[i].distance), "route by %d",
               method);
    for (size_t i = 0; i < (size_t)POINTS * POINTS; i++)
        EXPECT(same_cost(got->matrix.distances[i], wanted->matrix.distances[i]), "matrix by %d",
               method);
    for (size_t i = 0; i < round->rules.cells; i++)
        EXPECT(same_cost(got->field.distances[i], wanted->field.distances[i]), "field by %d",
               method);
}

static search_method chosen(trial *round, const maze_point *points, question_kind kind) {
    mover_ground mover;
    mover_ground_create(round->workspace, &round->site, &mover);
    const question asked = {kind,
                            &mover.ground,
                            index_for_hierarchy(&round->site),
                            {points, 1},
                            {points + 1, 1},
                            .older = index_for_repair(&round->site),
                            .terrain = index_terrain(&round->site)};
    return method_choose(round->workspace, &asked, 0);
}

static void check_staircase(trial *round) {
    round->workspace->only_method = METHOD_STAIRCASE;
    for (int pair = 0; pair < 8; pair++) {
        maze_point ends[2];
        trial_points(round, ends, 2);
        const maze_points goals = {ends + 1, 1};
        maze_route route;
        EXPECT(maze_route_find(round->workspace, &round->site, ends[0], goals,
                               (maze_route_options){0}, &route) == MAZE_OK,
               "failed");
        world_check_route(&round->rules, &route, ends[0], goals, false);
    }
}

static void check_accelerators(trial *round) {
    maze_point points[POINTS];
    trial_points(round, points, POINTS);
    const answers general = ask(round, points, METHOD_GENERAL);
    for (search_method method = METHOD_HIERARCHY; method < METHOD_GENERAL; method++) {
        round->workspace->only_method = method;
        if (chosen(round, points, ASK_ONE_GOAL) != method) continue;
        grounds_taken[method]++;
        const answers got = ask(round, points, method);
        expect_same(round, &got, &general, method);
    }
}

/* Few walls and few portals of every kind, so that a way planned without the walls often stands. */
START_TEST(staircases_through_portals_are_the_cheapest_ways) {
    enum { WIDTH = 140, HEIGHT = 9, LINE = WIDTH + 1 };
    for (uint64_t seed = 0; seed < 400; seed++) {
        dice random = {seed};
        char picture[LINE * HEIGHT];
        for (int i = 0; i < LINE * HEIGHT; i++)
            picture[i] = i % LINE == WIDTH ? '/' : chance(&random, (int)seed % 8) ? '#' : '.';
        picture[LINE * HEIGHT - 1] = '\0';
        sample *ground = sample_draw(picture);
        for (int count = roll(&random, 12); count > 0; count--) {
            maze_portal portal = {.from = sample_point(&random, ground)};
            portal.to = sample_point(&random, ground);
            portal.cost = chance(&random, 30) ? 2.5 : 0;
            portal.two_way = chance(&random, 50);
            portal.forced = chance(&random, 50);
            sample_add_portal(ground, portal);
        }
        run_trial_on(ground, check_staircase);
    }
}

START_TEST(each_accelerator_agrees_with_the_general_search) {
    run_trials(2000, 20, 120, check_accelerators);
    run_wide_trials(30, check_accelerators);
    run_priced_trials(30, check_accelerators);
    run_local_trials(20, check_accelerators);
    for (search_method method = METHOD_HIERARCHY; method < METHOD_GENERAL; method++)
        ck_assert_uint_ge(grounds_taken[method], 20);
}

static size_t taken_from_both_ends;

static void count_both_ends(trial *round) {
    maze_point ends[2];
    trial_points(round, ends, 2);
    taken_from_both_ends += chosen(round, ends, ASK_GOALS) == METHOD_BOTH_ENDS;
}

START_TEST(routes_among_many_priced_portals_are_searched_from_both_ends) {
    run_portal_trials(100, count_both_ends);
    ck_assert_uint_ge(taken_from_both_ends, 20);
}

static void check_unknown_feature(trial *round) {
    maze_point points[POINTS];
    trial_points(round, points, POINTS);
    const answers known = ask(round, points, 0);
    ((maze_ground *)round->site.ground)->features |= 1U << 31;
    for (question_kind kind = ASK_ONE_GOAL; kind <= ASK_MATRIX; kind *= 2)
        EXPECT(chosen(round, points, kind) == METHOD_GENERAL, "an accelerator took it");
    const answers unknown = ask(round, points, 0);
    expect_same(round, &unknown, &known, METHOD_GENERAL);
}

START_TEST(a_feature_that_no_accelerator_knows_goes_to_the_general_search) {
    run_trials(400, 20, 120, check_unknown_feature);
}

START_TEST(every_method_finds_the_same_duels) {
    maze_workspace *workspace = maze_workspace_create(NULL);
    for (int seed = 0; seed < 100; seed++) {
        maze_generated maze;
        maze_generate(workspace,
                      &(maze_recipe){MAZE_KIND_DUEL, seed % 3, 5 + seed, 90 - seed / 2, seed},
                      &maze);
        maze_duel_answer duels[METHOD_GENERAL + 1];
        for (search_method method = METHOD_GENERAL; method >= METHOD_BFS_TILES; method--) {
            workspace->only_method = method;
            maze_duel_solve(workspace, &(maze_duel_problem){.grid = maze.grid}, &duels[method]);
            ck_assert_uint_eq(duels[method].duels, duels[METHOD_GENERAL].duels);
        }
    }
    maze_workspace_destroy(workspace);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, staircases_through_portals_are_the_cheapest_ways);
    tcase_add_test(tests, each_accelerator_agrees_with_the_general_search);
    tcase_add_test(tests, routes_among_many_priced_portals_are_searched_from_both_ends);
    tcase_add_test(tests, a_feature_that_no_accelerator_knows_goes_to_the_general_search);
    tcase_add_test(tests, every_method_finds_the_same_duels);
}

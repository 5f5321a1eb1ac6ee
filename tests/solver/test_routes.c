/* Routes on every mix of features, against the naive solver. */
#include "tests/solver/trial.h"
#include "tests/suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static maze_route find(trial *round, maze_point start, maze_points goals,
                       maze_route_options options) {
    maze_route route;
    EXPECT(maze_route_find(round->workspace, &round->site, start, goals, options, &route) ==
               MAZE_OK,
           "%s", maze_workspace_error(round->workspace)->message);
    return route;
}

static void check_route(trial *round) {
    maze_point points[9];
    trial_points(round, points, 9);
    const maze_points goals = {points + 1,
                               chance(&round->random, 60) ? 1 : 1 + roll(&round->random, 8)};
    const bool nearest =
        sample_options(round->ground, (maze_route_options){.nearest = chance(&round->random, 40)})
            .nearest;
    world rules = world_create(round->ground, points);
    const maze_route route =
        find(round, points[0], goals, (maze_route_options){.nearest = nearest});
    world_check_route(&rules, &route, points[0], goals, nearest);
    const maze_route bare =
        find(round, points[0], goals, (maze_route_options){MAZE_PATH_NONE, .nearest = nearest});
    EXPECT(bare.distance == route.distance && bare.goal_index == route.goal_index &&
               !bare.path.count,
           "the answer changes without its path");
    world_destroy(&rules);
}

START_TEST(routes_match_the_naive_solver) {
    run_trials(4000, 20, 260, check_route);
    run_local_trials(150, check_route);
    run_lane_trials(400, check_route);
    run_kind_trials(300, check_route);
}

START_TEST(routes_over_wide_ground_with_portals_match_the_naive_solver) {
    run_wide_trials(1200, check_route);
    run_priced_trials(90, check_route);
    run_portal_trials(200, check_route);
}

static void check_many_goals(trial *round) {
    maze_point points[400];
    trial_points(round, points, 400);
    const maze_points goals = {points + 1, 200 + roll(&round->random, 200)};
    const maze_route_options options = sample_options(
        round->ground,
        (maze_route_options){.nearest = true, .fewest_turns = chance(&round->random, 20)});
    world rules = world_create(round->ground, points);
    const maze_route route = find(round, points[0], goals, options);
    world_check_route(&rules, &route, points[0], goals, options.nearest);
    world_destroy(&rules);
}

START_TEST(the_cheapest_of_hundreds_of_goals_wins) {
    run_trials(300, 60, 150, check_many_goals);
    for (int32_t side = 50; side < 60; side++) run_indexed_trial(side, check_many_goals);
}

static void check_end_to_end(trial *round) {
    const int32_t size = round->ground->mover.size;
    const maze_point start = {0, 0}, goal = {round->rules.width - size, round->rules.height - size};
    const maze_route route = find(round, start, (maze_points){&goal, 1}, (maze_route_options){0});
    ck_assert_int_eq(route.outcome, MAZE_SOLVED);
    world_check_route(&round->rules, &route, start, (maze_points){&goal, 1}, false);
}

START_TEST(a_ground_that_is_prepared_in_several_bands_has_no_seam) {
    sample *snake = sample_snake(MAZE_MAX_SIDE, 9, false);
    snake->mover.size = 1;
    run_trial_on(snake, check_end_to_end);
    sample *striped = sample_create(1100, 1000);
    striped->mover.size = 2;
    for (size_t y = 0; y < 1000; y += 3) memset(striped->cells + y * 1100, '~', 1100);
    run_trial_on(striped, check_end_to_end);
}

static void check_batch(trial *round) {
    maze_pair pairs[6];
    for (int i = 0; i < 6; i++) {
        trial_points(round, &pairs[i].start, 1);
        trial_points(round, &pairs[i].goal, 1);
    }
    const maze_route_options options = sample_options(
        round->ground, (maze_route_options){.nearest = chance(&round->random, 30),
                                            .fewest_turns = chance(&round->random, 30)});
    maze_routes routes;
    EXPECT(maze_routes_find(round->workspace, &round->site, pairs, 6, options, &routes) == MAZE_OK,
           "failed");
    for (int i = 0; i < 6; i++) {
        world rules = world_create(round->ground, &pairs[i].start);
        world_check_route(&rules, &routes.items[i], pairs[i].start,
                          (maze_points){&pairs[i].goal, 1}, options.nearest);
        world_destroy(&rules);
    }
}

START_TEST(a_batch_carries_nothing_from_one_pair_to_the_next) {
    run_trials(600, 20, 200, check_batch);
    run_local_trials(20, check_batch);
    run_portal_trials(20, check_batch);
    run_kind_trials(100, check_batch);
}

static bool is_jump(const maze_route *route, size_t index) {
    for (size_t i = 0; i < route->jump_count; i++)
        if (route->jumps[i] == index) return true;
    return false;
}

/* A step's direction from 0 to 8, where 4, standing still, serves for a jump. */
enum { UNFACED = 4 };

static int facing_of(maze_point from, maze_point to, bool jumps) {
    int dx = to.x - from.x, dy = to.y - from.y;
    if (abs(dx) > 1) dx = dx > 0 ? -1 : 1; /* across a seam */
    if (abs(dy) > 1) dy = dy > 0 ? -1 : 1;
    return jumps ? UNFACED : dx + 1 + 3 * (dy + 1);
}

static int facing_at(const maze_route *route, size_t index) {
    return facing_of(route->path.items[index], route->path.items[index + 1], is_jump(route, index));
}

static int is_turn(int before, int after) {
    return before != after && before != UNFACED && after != UNFACED;
}

static bool is_among(maze_point at, maze_points points) {
    for (size_t i = 0; i < points.count; i++)
        if (same_point(at, points.items[i])) return true;
    return false;
}

static int naive_turns(const world *rules, maze_point start, int facing, maze_points goals,
                       double best) {
    enum { MANY = 1 << 20 };
    double *costs = world_costs(rules, (maze_points){&start, 1});
    int(*turns)[9] = calloc(2 * rules->cells, sizeof *turns), fewest = MANY;
    for (size_t i = 0; i < 2 * rules->cells * 9; i++) turns[i / 9][i % 9] = MANY;
    turns[2 * world_cell(rules, start)][facing] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t state = 0; state < 2 * rules->cells; state++) {
            if (costs[state] > best * (1 + 1e-9) || is_among(world_point(rules, state / 2), goals))
                continue;
            move moves[8 + 2 * SAMPLE_PORTALS];
            for (size_t k = world_moves(rules, state, moves); k-- > 0;) {
                if (costs[state] + moves[k].cost > costs[moves[k].state] * (1 + 1e-12)) continue;
                const int after =
                    facing_of(world_point(rules, state / 2), world_point(rules, moves[k].state / 2),
                              moves[k].is_jump);
                for (int before = 0; before < 9; before++) {
                    const int total = turns[state][before] + is_turn(before, after);
                    if (total < turns[moves[k].state][after])
                        turns[moves[k].state][after] = total, changed = true;
                }
            }
        }
    }
    for (const maze_point *goal = goals.items; goal < goals.items + goals.count; goal++) {
        const size_t first = 2 * world_cell(rules, *goal);
        for (size_t i = first * 9; i < (first + 2) * 9; i++)
            if (costs[i / 9] <= best * (1 + 1e-11) && turns[i / 9][i % 9] < fewest)
                fewest = turns[i / 9][i % 9];
    }
    free(turns);
    free(costs);
    return fewest;
}

static void check_turns(trial *round) {
    if (round->ground->spec.layout) return;
    maze_point ends[4];
    trial_points(round, ends, 4);
    world rules = world_create(round->ground, ends);
    const maze_points goals = {ends + 1, chance(&round->random, 70) ? 1 : 3};
    round->site.mover.facing = chance(&round->random, 50) ? roll(&round->random, 9) : 0;
    const int facing = (int[]){UNFACED, 1, 2, 5, 8, 7, 6, 3, 0}[round->site.mover.facing];
    const maze_route route =
        find(round, ends[0], goals, (maze_route_options){.fewest_turns = true});
    world_check_route(&rules, &route, ends[0], goals, false);
    if (route.outcome == MAZE_SOLVED) {
        int turns = route.path.count > 1 && is_turn(facing, facing_at(&route, 0));
        for (size_t i = 0; i + 2 < route.path.count; i++)
            turns += is_turn(facing_at(&route, i), facing_at(&route, i + 1));
        const int fewest = naive_turns(&rules, ends[0], facing, goals, route.distance);
        EXPECT(turns == fewest && (int)route.turns == fewest, "%d turns, said to be %u; wanted %d",
               turns, route.turns, fewest);
    }
    world_destroy(&rules);
}

START_TEST(fewest_turns_are_the_fewest) {
    run_trials(2000, 14, 70, check_turns);
    run_local_trials(200, check_turns);
}

static void check_turns_through_a_far_corner(trial *round) {
    const maze_point start = {0, 400}, goal = {5, 405};
    const maze_route route =
        find(round, start, (maze_points){&goal, 1}, (maze_route_options){.fewest_turns = true});
    world_check_route(&round->rules, &route, start, (maze_points){&goal, 1}, false);
    ck_assert_uint_eq(route.turns, 0);
}

START_TEST(fewest_turns_pass_a_gate_that_no_step_came_near) {
    sample *ground = sample_create(8, 1000);
    sample_add_portal(ground, (maze_portal){.from = {1, 400}, .to = {0, 0}, .forced = true});
    sample_add_portal(ground, (maze_portal){.from = {0, 0}, .to = {5, 404}, .forced = true});
    run_trial_on(ground, check_turns_through_a_far_corner);
}

/* Twice a cell's centre. */
static maze_point centre_of(const world *rules, maze_point at) {
    const maze_layout layout = rules->ground->spec.layout;
    const int row = at.y % rules->floor_height % 2, column = at.x % 2;
    return (maze_point){2 * at.x + (layout == MAZE_ODD_R ? row : layout == MAZE_EVEN_R && !row),
                        2 * at.y +
                            (layout == MAZE_ODD_Q ? column : layout == MAZE_EVEN_Q && !column)};
}

static bool lies_between(const world *rules, const maze_point *cell) {
    const maze_point a = centre_of(rules, cell[-1]), b = centre_of(rules, *cell),
                     c = centre_of(rules, cell[1]);
    return a.x + c.x == 2 * b.x && a.y + c.y == 2 * b.y;
}

static void check_corners(const world *rules, const maze_route *cells, const maze_route *corners) {
    size_t kept = 0, jumps = 0;
    for (size_t i = 0; i < cells->path.count; i++) {
        if (i > 0 && i + 1 < cells->path.count && lies_between(rules, cells->path.items + i) &&
            !is_jump(cells, i - 1) && !is_jump(cells, i))
            continue;
        EXPECT(kept < corners->path.count &&
                   same_point(corners->path.items[kept], cells->path.items[i]),
               "corner %zu differs", kept);
        if (is_jump(cells, i)) EXPECT(corners->jumps[jumps++] == kept, "a jump's index differs");
        kept++;
    }
    EXPECT(kept == corners->path.count && jumps == corners->jump_count, "too many corners");
}

static void check_segment(const world *rules, maze_point a, maze_point b) {
    const int run = b.x - a.x, rise = b.y - a.y;
    move moves[8 + 2 * SAMPLE_PORTALS];
    for (size_t k = world_moves(rules, 2 * world_cell(rules, a), moves); k-- > 0;)
        if (!moves[k].is_jump && moves[k].state / 2 == world_cell(rules, b)) return;
    for (int part = 0; part < (abs(run) + 1) * (abs(rise) + 1); part++) {
        const int dx = part % (abs(run) + 1) * (run < 0 ? -1 : 1),
                  dy = part / (abs(run) + 1) * (rise < 0 ? -1 : 1);
        if (2 * abs(dx * rise - dy * run) > abs(run) + abs(rise)) continue;
        const struct position *touched =
            &rules->positions[world_cell(rules, (maze_point){a.x + dx, a.y + dy})];
        EXPECT(touched->cost == rules->positions[world_cell(rules, a)].cost &&
                   touched->headings == 1 << MAZE_ANY_WAY && !touched->is_chute &&
                   !touched->is_slide,
               "a smooth segment touches what it may not");
        const maze_point at = {a.x + dx, a.y + dy};
        for (int axis = 0; axis < 2; axis++) {
            const int east = axis ? 0 : run < 0 ? -1 : 1, south = !axis ? 0 : rise < 0 ? -1 : 1;
            const bool goes_on =
                (axis ? dy != rise : dx != run) &&
                2 * abs((dx + east) * rise - (dy + south) * run) <= abs(run) + abs(rise);
            EXPECT(!goes_on || !world_has_thin_wall(rules, at, east, south),
                   "it touches a thin wall");
        }
    }
}

static void check_forms(trial *round) {
    maze_point ends[2];
    trial_points(round, ends, 2);
    maze_route routes[3];
    for (maze_path_form form = MAZE_PATH_CELLS; form <= MAZE_PATH_SMOOTH; form++)
        routes[form] = find(round, ends[0], (maze_points){ends + 1, 1},
                            sample_options(round->ground, (maze_route_options){.path = form}));
    check_corners(&round->rules, &routes[MAZE_PATH_CELLS], &routes[MAZE_PATH_CORNERS]);
    const maze_route *smooth = &routes[MAZE_PATH_SMOOTH];
    if (smooth->outcome != MAZE_SOLVED || round->ground->spec.layout || round->ground->spec.wrap)
        return;
    EXPECT(smooth->distance == routes[0].distance && smooth->jump_count == routes[0].jump_count &&
               same_point(smooth->path.items[0], ends[0]) &&
               same_point(smooth->path.items[smooth->path.count - 1], ends[1]),
           "the smooth path is of another route");
    world rules = world_create(round->ground, ends);
    double cost = 0;
    for (size_t i = 0; i + 1 < smooth->path.count; i++) {
        const maze_point a = smooth->path.items[i], b = smooth->path.items[i + 1];
        if (is_jump(smooth, i)) continue;
        check_segment(&rules, a, b);
        cost += hypot(b.x - a.x, b.y - a.y) * rules.positions[world_cell(&rules, b)].cost;
    }
    EXPECT(cost <= smooth->distance * (1 + 1e-9), "the line costs %f, the way %f", cost,
           smooth->distance);
    world_destroy(&rules);
}

static void check_smooth_snake(trial *round) {
    const maze_point goal = {round->rules.width - 1, round->rules.height - 1};
    const maze_route route = find(round, (maze_point){0, 0}, (maze_points){&goal, 1},
                                  (maze_route_options){.path = MAZE_PATH_SMOOTH});
    ck_assert_uint_eq(route.path.count, round->rules.height + 1);
    for (size_t i = 1; i < route.path.count; i++)
        check_segment(&round->rules, route.path.items[i - 1], route.path.items[i]);
}

START_TEST(a_long_smooth_path_keeps_just_the_ends_of_its_lanes) {
    run_trial_on(sample_snake(2000, 9, false), check_smooth_snake);
}

START_TEST(corners_and_smooth_paths_keep_their_rules) {
    run_trials(2000, 24, 90, check_forms);
    run_lane_trials(100, check_forms);
}

/* Clears a rectangle of a random ground, and crosses it with and without an index. */
START_TEST(a_path_across_an_empty_room_turns_at_most_once) {
    maze_workspace *workspace = maze_workspace_create(NULL);
    for (int seed = 0; seed < 600; seed++) {
        dice random = {seed};
        sample *ground = sample_walls(&random, 40);
        ground->spec.diagonal = seed % 4;
        if (seed % 3 == 0) *sample_cell(ground, sample_point(&random, ground)) = "~>"[seed % 2];
        const maze_point start = sample_point(&random, ground),
                         goal = sample_point(&random, ground);
        for (int32_t y = (int32_t)fmin(start.y, goal.y); y <= fmax(start.y, goal.y); y++)
            memset(sample_cell(ground, (maze_point){(int32_t)fmin(start.x, goal.x), y}), '.',
                   abs(goal.x - start.x) + 1);
        maze_route routes[2];
        for (int indexed = 0; indexed < 2; indexed++) {
            maze_site site = site_create(workspace, ground, indexed);
            maze_route_find(workspace, &site, start, (maze_points){&goal, 1},
                            (maze_route_options){.path = MAZE_PATH_CORNERS}, &routes[indexed]);
            site_destroy(&site);
        }
        EXPECT(routes[0].path.count <= 3 && routes[0].path.count == routes[1].path.count &&
                   !memcmp(routes[0].path.items, routes[1].path.items,
                           routes[0].path.count * sizeof start),
               "%zu corners, and %zu with an index", routes[0].path.count, routes[1].path.count);
        sample_destroy(ground);
    }
    maze_workspace_destroy(workspace);
}

static void check_instruction_sets(trial *round) {
    maze_point ends[2];
    trial_points(round, ends, 2);
    const maze_route first =
        find(round, ends[0], (maze_points){ends + 1, 1}, (maze_route_options){0});
    maze_workspace *portable = maze_workspace_create(&(maze_workspace_options){.portable = true});
    maze_route second;
    maze_route_find(portable, &round->site, ends[0], (maze_points){ends + 1, 1},
                    (maze_route_options){0}, &second);
    EXPECT(first.distance == second.distance && first.path.count == second.path.count &&
               (!first.path.count ||
                !memcmp(first.path.items, second.path.items, first.path.count * sizeof *ends)),
           "the portable build takes another path");
    maze_workspace_destroy(portable);
}

START_TEST(every_instruction_set_takes_the_same_path) {
    run_trials(900, 40, 200, check_instruction_sets);
}

static void check_moves(trial *round) {
    maze_point ends[2];
    trial_points(round, ends, 2);
    maze_route cells, brief;
    for (int i = 0; i < 2; i++)
        EXPECT(!maze_route_find(round->workspace, &round->site, ends[0], (maze_points){ends + 1, 1},
                                (maze_route_options){.path = i ? MAZE_PATH_MOVES : MAZE_PATH_CELLS},
                                i ? &brief : &cells),
               "refused");
    if (cells.outcome != MAZE_SOLVED) return;
    EXPECT(strlen(brief.moves) + 1 == cells.path.count && brief.jump_count == cells.jump_count &&
               brief.path.count <= 2 + 2 * brief.jump_count,
           "wrong counts");
    maze_point at = brief.path.items[0];
    for (size_t i = 0, jump = 0; brief.moves[i]; i++) {
        const int digit = brief.moves[i] - '1';
        if (brief.moves[i] == 'J')
            EXPECT(same_point(at, brief.path.items[brief.jumps[jump]]), "a jump starts elsewhere");
        at = brief.moves[i] == 'J' ? brief.path.items[brief.jumps[jump++] + 1]
                                   : world_shift(&round->rules, at, digit % 3 - 1, 1 - digit / 3);
        EXPECT(same_point(at, cells.path.items[i + 1]), "move %zu leads elsewhere", i);
    }
    EXPECT(same_point(at, brief.path.items[brief.path.count - 1]), "the path ends elsewhere");
}

START_TEST(moves_spell_the_path) {
    run_trials(800, 14, 70, check_moves);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, routes_match_the_naive_solver);
    tcase_add_test(tests, routes_over_wide_ground_with_portals_match_the_naive_solver);
    tcase_add_test(tests, the_cheapest_of_hundreds_of_goals_wins);
    tcase_add_test(tests, a_ground_that_is_prepared_in_several_bands_has_no_seam);
    tcase_add_test(tests, a_batch_carries_nothing_from_one_pair_to_the_next);
    tcase_add_test(tests, fewest_turns_are_the_fewest);
    tcase_add_test(tests, fewest_turns_pass_a_gate_that_no_step_came_near);
    tcase_add_test(tests, a_long_smooth_path_keeps_just_the_ends_of_its_lanes);
    tcase_add_test(tests, corners_and_smooth_paths_keep_their_rules);
    tcase_add_test(tests, a_path_across_an_empty_room_turns_at_most_once);
    tcase_add_test(tests, every_instruction_set_takes_the_same_path);
    tcase_add_test(tests, moves_spell_the_path);
}

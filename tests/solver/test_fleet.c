/* Fleets: every plan is replayed by the naive rules, and small ones are held against a search of
 * all arrangements. */
#include "tests/solver/trial.h"
#include "tests/suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MOVERS = 300, MOST_MOVES = 9 + 2 * SAMPLE_PORTALS, FEW = 4 };

typedef struct {
    const sample *ground;
    maze_pair pairs[MOST_MOVERS];
    size_t count;
    world rules;
} problem;

static void set_rules(problem *asked) {
    maze_point starts[MOST_MOVERS];
    for (size_t i = 0; i < asked->count; i++) starts[i] = asked->pairs[i].start;
    sample straight = *asked->ground;
    straight.mover.has_diagonal = true;
    straight.mover.diagonal = MAZE_DIAGONAL_NEVER;
    asked->rules = world_create_under(&straight, (maze_points){starts, asked->count});
    asked->rules.ground = asked->ground;
}

/* The cells that a mover can be on a tick later; the first is its own. */
static size_t list_next(const world *rules, size_t cell, size_t next[MOST_MOVES]) {
    move moves[MOST_MOVES];
    const size_t count = world_moves(rules, 2 * cell, moves);
    next[0] = cell;
    for (size_t i = 0; i < count; i++) next[i + 1] = moves[i].state / 2;
    return count + 1;
}

/* -1 for no way. */
static int ticks_alone(const world *rules, maze_pair pair) {
    int *ticks = calloc(rules->cells, sizeof *ticks);
    size_t *queue = malloc(rules->cells * sizeof *queue), tail = 0, next[MOST_MOVES];
    ticks[queue[tail++] = world_cell(rules, pair.start)] = 1;
    for (size_t head = 0; head < tail; head++)
        for (size_t i = list_next(rules, queue[head], next); i-- > 0;)
            if (!ticks[next[i]]) ticks[queue[tail++] = next[i]] = ticks[queue[head]] + 1;
    const int found = ticks[world_cell(rules, pair.goal)] - 1;
    free(ticks), free(queue);
    return found;
}

typedef struct {
    const problem *asked;
    size_t from[FEW], to[FEW];
    bool *seen;
    size_t *queue, tail;
} arrangements;

static void list_successors(arrangements *all, size_t mover, size_t code) {
    const world *rules = &all->asked->rules;
    if (mover >= FEW || mover == all->asked->count) {
        if (!all->seen[code]) all->seen[all->queue[all->tail++] = code] = true;
        return;
    }
    size_t next[MOST_MOVES];
    for (size_t i = list_next(rules, all->from[mover], next); i-- > 0;) {
        bool collides = false;
        for (size_t other = 0; other < mover; other++)
            collides |= all->to[other] == next[i] ||
                        (all->to[other] == all->from[mover] && all->from[other] == next[i]);
        all->to[mover] = next[i];
        if (!collides) list_successors(all, mover + 1, code * rules->cells + next[i]);
    }
}

static bool has_plan(const problem *asked) {
    const world *rules = &asked->rules;
    size_t codes = 1, start = 0, goal = 0;
    for (size_t i = 0; i < asked->count; i++) {
        codes *= rules->cells;
        start = start * rules->cells + world_cell(rules, asked->pairs[i].start);
        goal = goal * rules->cells + world_cell(rules, asked->pairs[i].goal);
    }
    arrangements all = {asked, .seen = calloc(codes, 1), malloc(codes * sizeof(size_t))};
    all.seen[all.queue[all.tail++] = start] = true;
    for (size_t head = 0; head < all.tail && !all.seen[goal]; head++) {
        for (size_t i = asked->count, code = all.queue[head]; i-- > 0; code /= rules->cells)
            all.from[i] = code % rules->cells;
        list_successors(&all, 0, 0);
    }
    const bool found = all.seen[goal];
    free(all.seen), free(all.queue);
    return found;
}

static size_t cell_at(const world *rules, maze_points path, size_t tick) {
    return world_cell(rules, path.items[tick < path.count ? tick : path.count - 1]);
}

static void replay_tick(const problem *asked, const maze_fleet *fleet, size_t tick) {
    const world *rules = &asked->rules;
    size_t *came_from = calloc(rules->cells, sizeof *came_from), next[MOST_MOVES]; /* plus 1 */
    for (size_t mover = 0; mover < asked->count; mover++) {
        const maze_points *path = &fleet->routes[mover].path;
        const size_t from = cell_at(rules, *path, tick), to = cell_at(rules, *path, tick + 1);
        size_t i = list_next(rules, from, next);
        while (i && next[i - 1] != to) i--;
        EXPECT(i, "an illegal move at tick %zu", tick);
        EXPECT(!came_from[to], "two share a cell after tick %zu", tick);
        EXPECT(came_from[from] != to + 1, "a swap at tick %zu", tick);
        came_from[to] = from + 1;
    }
    free(came_from);
}

static void check_jumps(const world *rules, const maze_route *route) {
    size_t jump = 0;
    for (size_t tick = 0; tick + 1 < route->path.count; tick++) {
        const size_t from = cell_at(rules, route->path, tick);
        const size_t to = cell_at(rules, route->path, tick + 1);
        move moves[MOST_MOVES];
        bool jumps = from != to;
        for (size_t i = world_moves(rules, 2 * from, moves); i-- > 0;)
            jumps &= moves[i].is_jump || moves[i].state != 2 * to;
        EXPECT(!jumps || (jump < route->jump_count && route->jumps[jump++] == tick), "a lost jump");
    }
    EXPECT(jump == route->jump_count && route->distance == route->path.count - 1, "a wrong route");
}

static void replay(const problem *asked, const maze_fleet *fleet) {
    EXPECT(fleet->outcome == MAZE_SOLVED, "no plan, for reason %d", fleet->reason);
    size_t total = 0, makespan = 0, bound = 0;
    for (size_t i = 0; i < asked->count; i++) {
        const maze_point *path = fleet->routes[i].path.items;
        const size_t ticks = fleet->routes[i].path.count - 1;
        EXPECT(same_point(path[0], asked->pairs[i].start) &&
                   same_point(path[ticks], asked->pairs[i].goal),
               "a path does not join its pair");
        EXPECT(!ticks || !same_point(path[ticks - 1], path[ticks]), "a path ends with a wait");
        check_jumps(&asked->rules, &fleet->routes[i]);
        total += ticks;
        makespan = ticks > makespan ? ticks : makespan;
        bound += ticks_alone(&asked->rules, asked->pairs[i]);
    }
    EXPECT(fleet->total == total && fleet->makespan == makespan && fleet->lower_bound == bound,
           "wrong figures");
    for (size_t tick = 0; tick < makespan; tick++) replay_tick(asked, fleet, tick);
}

/* Skips a pair that repeats a start or a goal. */
static void add_pair(problem *asked, maze_pair pair) {
    for (size_t i = 0; i < asked->count; i++)
        if (same_point(asked->pairs[i].start, pair.start) ||
            same_point(asked->pairs[i].goal, pair.goal))
            return;
    asked->pairs[asked->count++] = pair;
}

static maze_pair random_pair(dice *random, const sample *ground) {
    const maze_point start = sample_open_point(random, ground);
    return (maze_pair){start, sample_open_point(random, ground)};
}

static void drop_what_is_refused(sample *ground) {
    ground->mover = (maze_mover){.block = ground->mover.block};
    for (size_t i = 0; i < ground->spec.portals.count; i++) ground->portals[i].forced = false;
}

static void check_reason(const problem *asked, const maze_fleet *fleet) {
    const maze_pair pair = asked->pairs[fleet->pair];
    const world *rules = &asked->rules;
    const maze_reason wanted = !world_is_open(rules, pair.start)  ? MAZE_START_BLOCKED
                               : !world_is_open(rules, pair.goal) ? MAZE_GOAL_BLOCKED
                               : ticks_alone(rules, pair) < 0     ? MAZE_NO_ROUTE
                                                                  : MAZE_NO_PLAN;
    EXPECT(fleet->reason == wanted, "reason %d, not %d", fleet->reason, wanted);
    EXPECT(wanted != MAZE_NO_PLAN || !has_plan(asked), "a plan was missed");
}

/* Replays the answer, or checks that there is none. Its paths do not last. */
static maze_fleet solve(problem *asked, double effort) {
    maze_workspace *workspace = workspace_for(0, NULL);
    maze_site site = site_create(workspace, asked->ground, false);
    maze_fleet fleet;
    const maze_status status = maze_fleet_find(
        workspace, &site, (maze_fleet_query){asked->pairs, asked->count, effort}, &fleet);
    EXPECT(status == MAZE_OK, "%s", maze_workspace_error(workspace)->message);
    set_rules(asked);
    if (fleet.outcome == MAZE_UNREACHABLE && asked->count <= FEW)
        check_reason(asked, &fleet);
    else
        replay(asked, &fleet);
    world_destroy(&asked->rules);
    site_destroy(&site);
    maze_workspace_destroy(workspace);
    return fleet;
}

static maze_fleet solve_drawn(const char *drawing, const maze_pair *pairs, size_t count) {
    sample *ground = sample_draw(drawing);
    problem asked = {.ground = ground};
    for (size_t i = 0; i < count; i++) add_pair(&asked, pairs[i]);
    const maze_fleet fleet = solve(&asked, 0.1);
    sample_destroy(ground);
    return fleet;
}

START_TEST(two_pass_in_a_corridor_only_by_a_niche) {
    const maze_pair pairs[] = {{{0, 0}, {4, 0}}, {{4, 0}, {0, 0}}};
    ck_assert_int_eq(solve_drawn("...../#####", pairs, 2).reason, MAZE_NO_PLAN);
    ck_assert_uint_eq(solve_drawn("...../##.##", pairs, 2).total, 11);
}

START_TEST(a_full_ring_turns_in_one_tick) {
    const maze_pair pairs[] = {
        {{0, 0}, {1, 0}}, {{1, 0}, {1, 1}}, {{1, 1}, {0, 1}}, {{0, 1}, {0, 0}}};
    ck_assert_uint_eq(solve_drawn("../..", pairs, 4).total, 4);
}

START_TEST(a_mover_on_its_goal_makes_way) {
    const maze_pair pairs[] = {{{0, 0}, {2, 0}}, {{1, 0}, {1, 0}}};
    ck_assert_uint_eq(solve_drawn(".../#.#", pairs, 2).total, 4);
    ck_assert_uint_eq(solve_drawn(".../#.#", pairs + 1, 1).total, 0);
    ck_assert_uint_eq(solve_drawn(".../#.#", pairs, 0).total, 0);
}

START_TEST(a_plan_is_found_exactly_when_there_is_one) {
    int reasons[MAZE_NO_PLAN + 1] = {0};
    for (int seed = 0; seed < trial_rounds(2500); seed++) {
        dice random = {seed};
        const int32_t width = 2 + roll(&random, 3);
        sample *ground = sample_create(width, 2 + roll(&random, 3));
        for (int walls = roll(&random, 2 * width); walls > 0; walls--)
            *sample_cell(ground, sample_point(&random, ground)) = '#';
        if (seed % 4) sample_add_features(&random, ground);
        drop_what_is_refused(ground);
        problem asked = {.ground = ground};
        for (int i = 0; i < FEW; i++) add_pair(&asked, random_pair(&random, ground));
        reasons[solve(&asked, seed % 2 * 0.001).reason]++;
        sample_destroy(ground);
    }
    ck_assert(reasons[MAZE_NO_REASON] > 500 && reasons[MAZE_NO_PLAN] > 100);
    ck_assert(reasons[MAZE_NO_ROUTE] > 100 && reasons[MAZE_GOAL_BLOCKED] > 10);
}

/* Goals that a plan is known for: where the movers are after wandering one at a time. */
static void wander(dice *random, problem *asked, int steps) {
    set_rules(asked);
    const world *rules = &asked->rules;
    bool *taken = calloc(rules->cells, 1);
    for (size_t i = 0; i < asked->count; i++) taken[world_cell(rules, asked->pairs[i].goal)] = true;
    for (size_t step = 0, next[MOST_MOVES]; step < steps * asked->count; step++) {
        maze_point *goal = &asked->pairs[step % asked->count].goal;
        const size_t from = world_cell(rules, *goal);
        const size_t to = next[roll(random, (int)list_next(rules, from, next))];
        if (taken[to]) continue;
        taken[from] = false, taken[to] = true;
        *goal = world_point(rules, to);
    }
    free(taken);
    world_destroy(&asked->rules);
}

START_TEST(plans_are_legal_on_every_ground_and_effort_never_harms) {
    for (int seed = 0; seed < trial_rounds(150); seed++) {
        dice random = {seed};
        const int32_t width = 6 + roll(&random, seed % 5 ? 20 : 150);
        sample *ground = sample_create(width, 6 + roll(&random, 14));
        const int cells = width * ground->spec.grid.height;
        for (int walls = cells * roll(&random, 20) / 100; walls > 0; walls--)
            *sample_cell(ground, sample_point(&random, ground)) = '#';
        sample_add_features(&random, ground);
        drop_what_is_refused(ground);
        problem asked = {.ground = ground};
        for (int i = 0; i < cells / 12 && i < 70; i++) {
            const maze_point at = sample_open_point(&random, ground);
            if (ground->legend[(uint8_t)*sample_cell(ground, at)].kind == MAZE_OPEN)
                add_pair(&asked, (maze_pair){at, at});
        }
        wander(&random, &asked, 400);
        const uint64_t first = solve(&asked, 0).total;
        EXPECT(solve(&asked, 0.003).total <= first, "effort made it worse");
        sample_destroy(ground);
    }
}

START_TEST(a_few_movers_cross_large_ground) {
    for (int seed = 0; seed < trial_rounds(40); seed++) {
        dice random = {seed};
        sample *ground = sample_create(130, 100);
        for (int walls = 0; walls < 1500; walls++)
            *sample_cell(ground, sample_point(&random, ground)) = walls % 3 ? '#' : '~';
        if (seed % 2) sample_add_shape(&random, ground);
        drop_what_is_refused(ground);
        problem asked = {.ground = ground};
        for (int i = 0; i < 6; i++) {
            const maze_point at = sample_open_point(&random, ground);
            if (ground->legend[(uint8_t)*sample_cell(ground, at)].kind == MAZE_OPEN)
                add_pair(&asked, (maze_pair){at, at});
        }
        wander(&random, &asked, 4000);
        solve(&asked, 0);
        sample_destroy(ground);
    }
}

/* Shelves of 6 x 2 cells, with aisles two cells wide. */
static sample *warehouse(dice *random, problem *asked, size_t movers) {
    sample *ground = sample_create(90, 30);
    for (maze_point at = {0, 0}; at.y < 30; at.y++)
        for (at.x = 0; at.x < 90; at.x++)
            if (at.x % 8 > 1 && at.y % 4 > 1) *sample_cell(ground, at) = '#';
    *asked = (problem){.ground = ground};
    while (asked->count < movers) {
        const maze_pair pair = random_pair(random, ground);
        if (*sample_cell(ground, pair.start) == '.' && *sample_cell(ground, pair.goal) == '.')
            add_pair(asked, pair);
    }
    return ground;
}

START_TEST(effort_removes_most_of_the_delay) {
    problem asked;
    sample *ground = warehouse(&(dice){_i}, &asked, _i ? MOST_MOVERS : 80);
    const maze_fleet first = solve(&asked, 0), better = solve(&asked, 0.15);
    ck_assert_uint_lt(3 * (better.total - better.lower_bound), first.total - first.lower_bound);
    sample_destroy(ground);
}

START_TEST(ways_longer_than_a_lane_holds_are_exact) {
    sample *ground = sample_create(33000, 1);
    problem asked = {.ground = ground};
    for (int32_t i = 0; i < 14; i++) add_pair(&asked, (maze_pair){{i, 0}, {32980 + i, 0}});
    maze_workspace *workspace = workspace_for(0, NULL);
    maze_site site = site_create(workspace, ground, false);
    maze_fleet fleet;
    ck_assert_int_eq(
        maze_fleet_find(workspace, &site, (maze_fleet_query){asked.pairs, 14, 0}, &fleet), MAZE_OK);
    ck_assert(fleet.lower_bound == 14ULL * 32980 && fleet.total == fleet.lower_bound);
    site_destroy(&site);
    maze_workspace_destroy(workspace);
    sample_destroy(ground);
}

START_TEST(a_part_with_no_plan_is_found_beside_a_crowd) {
    sample *ground = sample_create(30, 10);
    problem asked = {.ground = ground};
    add_pair(&asked, (maze_pair){{0, 0}, {9, 0}});
    add_pair(&asked, (maze_pair){{9, 0}, {0, 0}});
    for (int32_t x = 0; x < 30; x++) {
        *sample_cell(ground, (maze_point){x, 1}) = '#';
        add_pair(&asked, (maze_pair){{x, 2}, {29 - x, 9}});
    }
    maze_workspace *workspace = workspace_for(0, NULL);
    maze_site site = site_create(workspace, ground, false);
    maze_fleet fleet;
    ck_assert_int_eq(
        maze_fleet_find(workspace, &site, (maze_fleet_query){asked.pairs, 32, 0}, &fleet), MAZE_OK);
    ck_assert_int_eq(fleet.reason, MAZE_NO_PLAN);
    site_destroy(&site);
    maze_workspace_destroy(workspace);
    sample_destroy(ground);
}

/* Parked movers bar such aisles, and one that is pushed off its goal must go all the way round. */
START_TEST(a_crowd_gets_through_one_way_aisles) {
    dice random = {1};
    sample *ground = sample_create(100, 31);
    for (maze_point at = {0, 0}; at.y < 31; at.y++)
        for (at.x = 0; at.x < 100; at.x++)
            if (at.x % 11) *sample_cell(ground, at) = ">##<##"[at.y % 6];
    for (int32_t x = 0; x < 100; x++) *sample_cell(ground, (maze_point){x, 0}) = '.';
    problem asked = {.ground = ground};
    while (asked.count < 180) {
        const maze_pair pair = random_pair(&random, ground);
        if (*sample_cell(ground, pair.start) != '#' && *sample_cell(ground, pair.goal) != '#')
            add_pair(&asked, pair);
    }
    ck_assert_int_eq(solve(&asked, 0).outcome, MAZE_SOLVED);
    sample_destroy(ground);
}

static void expect_refusal(sample *ground, maze_fleet_query query, const char *field,
                           int64_t index) {
    maze_workspace *workspace = workspace_for(0, NULL);
    maze_site site = site_create(workspace, ground, false);
    ck_assert_int_ne(maze_fleet_find(workspace, &site, query, &(maze_fleet){0}), MAZE_OK);
    ck_assert_str_eq(maze_workspace_error(workspace)->field, field);
    ck_assert_int_eq(maze_workspace_error(workspace)->index, index);
    site_destroy(&site);
    maze_workspace_destroy(workspace);
    drop_what_is_refused(ground);
}

START_TEST(refusals_name_the_argument) {
    sample *ground = sample_create(4, 4);
    const maze_pair pairs[] = {
        {{0, 0}, {1, 1}}, {{0, 0}, {2, 2}}, {{3, 3}, {2, 2}}, {{3, 0}, {4, 0}}};
    for (int i = 0; i < 3; i++)
        expect_refusal(ground, (maze_fleet_query){pairs + i, 2, 0}, "pairs", 1);
    expect_refusal(ground, (maze_fleet_query){pairs, MAZE_MAX_MOVERS + 1, 0}, "pairs", -1);
    expect_refusal(ground, (maze_fleet_query){pairs, 1, NAN}, "effort", -1);
    expect_refusal(ground, (maze_fleet_query){pairs, 1, MAZE_MAX_EFFORT + 1}, "effort", -1);
    const maze_fleet_query one = {pairs, 1, 0};
    ground->mover.size = 2;
    expect_refusal(ground, one, "size", -1);
    ground->mover.radius = 0.4;
    expect_refusal(ground, one, "radius", -1);
    ground->mover.keep_away = (maze_keep_away){1, 2};
    expect_refusal(ground, one, "keep_away", -1);
    ground->mover = (maze_mover){.has_diagonal = true, .diagonal = MAZE_DIAGONAL_ALWAYS};
    expect_refusal(ground, one, "diagonal", -1);
    sample_add_portal(ground, (maze_portal){{0, 1}, {3, 1}, .forced = true});
    expect_refusal(ground, one, "portals", -1);
    sample_destroy(ground);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, two_pass_in_a_corridor_only_by_a_niche);
    tcase_add_test(tests, a_full_ring_turns_in_one_tick);
    tcase_add_test(tests, a_mover_on_its_goal_makes_way);
    tcase_add_test(tests, a_plan_is_found_exactly_when_there_is_one);
    tcase_add_test(tests, plans_are_legal_on_every_ground_and_effort_never_harms);
    tcase_add_loop_test(tests, effort_removes_most_of_the_delay, 0, 2);
    tcase_add_test(tests, a_few_movers_cross_large_ground);
    tcase_add_test(tests, ways_longer_than_a_lane_holds_are_exact);
    tcase_add_test(tests, a_part_with_no_plan_is_found_beside_a_crowd);
    tcase_add_test(tests, a_crowd_gets_through_one_way_aisles);
    tcase_add_test(tests, refusals_name_the_argument);
}

/* Ground of one cost as games use it: batches among blocks, other movers, and chains of edits. */
#include "solver/engine/engine.h"
#include "solver/index/index.h"
#include "tests/solver/trial.h"
#include "tests/suite.h"

#include <stdlib.h>

enum { PAIRS = 24, MOST_BLOCKS = 60 };

typedef struct {
    dice random;
    sample *ground;
    maze_workspace *workspace;
    maze_point blocks[MOST_BLOCKS];
} game;

/* Specks, walls and houses on open ground, some of it wider than a word of cells. */
static sample *draw_level(dice *random) {
    if (chance(random, 25)) return sample_walls(random, 40);
    const int32_t width = 3 + roll(random, chance(random, 25) ? 140 : 40);
    sample *ground = sample_create(width, 3 + roll(random, width > 50 ? 40 : 140));
    const maze_rows grid = ground->spec.grid;
    for (int left = roll(random, 2 + grid.width * grid.height / 60); left > 0; left--) {
        const maze_point from = sample_point(random, ground);
        const int32_t right = lesser(from.x + 1 + roll(random, 3) * roll(random, 6), grid.width);
        const int32_t bottom = lesser(from.y + 1 + roll(random, 3) * roll(random, 6), grid.height);
        for (maze_point at = from; at.y < bottom; at.y++)
            for (at.x = from.x; at.x < right; at.x++) *sample_cell(ground, at) = '#';
    }
    return ground;
}

static void game_begin(game *self, int seed) {
    *self = (game){.random = {seed}, .workspace = workspace_for(seed, NULL)};
    dice *random = &self->random;
    sample *ground = self->ground = draw_level(random);
    ground->spec.diagonal = roll(random, 4);
    if (chance(random, 20)) ground->legend['.'].cost = 0.3;
    if (chance(random, 25))
        ground->mover = (maze_mover){.has_diagonal = true, .diagonal = roll(random, 4)};
    if (chance(random, 25))
        ground->mover.size = 2 + roll(random, 2);
    else if (chance(random, 15))
        ground->mover.radius = 0.6 + 0.5 * roll(random, 3);
    const size_t count =
        chance(random, 25) ? 0 : roll(random, chance(random, 50) ? MOST_BLOCKS : 8);
    for (size_t i = 0; i < count; i++) self->blocks[i] = sample_point(random, ground);
    ground->mover.block = (maze_points){self->blocks, count};
}

static void game_end(game *self) {
    sample_destroy(self->ground);
    maze_workspace_destroy(self->workspace);
}

static void expect_only_turns(maze_points corners, maze_points cells) {
    size_t count = 0;
    for (const maze_point *at = cells.items; at < cells.items + cells.count; at++)
        if (at == cells.items || at + 1 == cells.items + cells.count ||
            2 * at->x != at[-1].x + at[1].x || 2 * at->y != at[-1].y + at[1].y)
            EXPECT(count < corners.count && same_point(corners.items[count++], *at), "a corner");
    EXPECT(count == corners.count, "needless corners");
}

/* A few starts, each with several goals, so that the batch meets the same cells again. */
static void check_batch(game *self, const maze_site *site, search_method method) {
    enum { STARTS = 4 };
    dice *random = &self->random;
    const maze_points block = site->mover.block;
    maze_pair pairs[PAIRS];
    for (size_t i = 0; i < PAIRS; i++) {
        pairs[i].goal = sample_open_point(random, self->ground);
        pairs[i].start = i >= STARTS ? pairs[i % STARTS].start
                         : block.count && chance(random, 40)
                             ? block.items[roll(random, (int)block.count)]
                             : sample_open_point(random, self->ground);
    }
    self->workspace->only_method = method;
    maze_routes routes[2];
    for (maze_path_form form = MAZE_PATH_CELLS; form <= MAZE_PATH_CORNERS; form++)
        EXPECT(maze_routes_find(self->workspace, site, pairs, PAIRS,
                                (maze_route_options){.path = form}, &routes[form]) == MAZE_OK,
               "failed");
    for (size_t first = 0; first < STARTS; first++) {
        const maze_point start = pairs[first].start;
        world rules = world_create(self->ground, &start);
        double *costs = world_costs(&rules, (maze_points){&start, 1});
        for (size_t i = first; i < PAIRS; i += STARTS) {
            const maze_route *route = &routes[MAZE_PATH_CELLS].items[i];
            EXPECT(same_cost(route->distance, world_touch(&rules, costs, pairs[i].goal)),
                   "by %d: %g", method, route->distance);
            if (route->outcome != MAZE_SOLVED) continue;
            EXPECT(same_point(world_replay(&rules, route, start), pairs[i].goal), "the path's end");
            expect_only_turns(routes[MAZE_PATH_CORNERS].items[i].path, route->path);
        }
        free(costs);
        world_destroy(&rules);
    }
    maze_workspace_reset(self->workspace);
}

/* Some points repeat, some lie on blocks or walls, and sources are among the targets. */
static void check_matrix(game *self, const maze_site *site, search_method method) {
    enum { POINTS = 40 };
    dice *random = &self->random;
    const maze_points block = site->mover.block;
    maze_point points[POINTS];
    for (int i = 0; i < POINTS; i++)
        points[i] = i && chance(random, 15) ? points[roll(random, i)]
                    : block.count && chance(random, 30)
                        ? block.items[roll(random, (int)block.count)]
                        : sample_point(random, self->ground);
    const maze_points sources = {points, 1 + roll(random, 5)};
    const maze_points targets = {points + 2, 1 + roll(random, chance(random, 50) ? 4 : POINTS - 2)};
    self->workspace->only_method = method;
    maze_matrix matrix;
    EXPECT(maze_matrix_find(self->workspace, site, sources, targets, &matrix) == MAZE_OK, "failed");
    const double *got = matrix.distances;
    for (const maze_point *source = points; source < points + sources.count; source++) {
        world rules = world_create(self->ground, source);
        double *costs = world_costs(&rules, (maze_points){source, 1});
        for (size_t i = 0; i < targets.count; i++, got++)
            EXPECT(same_cost(*got, world_touch(&rules, costs, targets.items[i])), "by %d: %g",
                   method, *got);
        free(costs);
        world_destroy(&rules);
    }
}

START_TEST(jumps_find_shortest_ways_throughout_a_batch_and_a_matrix) {
    for (int seed = 0; seed < trial_rounds(400); seed++) {
        game self;
        game_begin(&self, seed);
        maze_site site = site_create(self.workspace, self.ground, false);
        check_batch(&self, &site, METHOD_JUMP);
        check_matrix(&self, &site, METHOD_JUMP);
        site_destroy(&site);
        game_end(&self);
    }
}

START_TEST(an_index_serves_its_kind_of_mover_among_blocks_and_misleads_no_other) {
    for (int seed = 0; seed < trial_rounds(200); seed++) {
        game self;
        game_begin(&self, seed);
        maze_site site = site_create(self.workspace, self.ground, false);
        site_add_movers_index(self.workspace, &site);
        EXPECT(site.mover.block.count ? index_for_repair(&site) : index_for_hierarchy(&site),
               "the index is passed over");
        check_batch(&self, &site, seed % 2 && site.mover.block.count ? METHOD_REPAIR : 0);
        check_matrix(&self, &site, seed % 2 ? METHOD_JUMP : 0);
        site.mover = self.ground->mover =
            (maze_mover){.size = seed % 3, .has_diagonal = true, .diagonal = seed % 4};
        check_batch(&self, &site, 0);
        site_destroy(&site);
        game_end(&self);
    }
}

START_TEST(an_index_lets_no_bad_mover_pass) {
    maze_workspace *workspace = maze_workspace_create(NULL);
    sample *ground = sample_draw("../..");
    ground->mover = (maze_mover){.has_diagonal = true, .diagonal = MAZE_DIAGONAL_ALWAYS};
    maze_site site = site_create(workspace, ground, false);
    site_add_movers_index(workspace, &site);
    site.mover.size = -1;
    maze_route route;
    ck_assert_int_eq(maze_route_find(workspace, &site, (maze_point){0, 0},
                                     (maze_points){&(maze_point){1, 1}, 1}, (maze_route_options){0},
                                     &route),
                     MAZE_INVALID_VALUE);
    site_destroy(&site);
    sample_destroy(ground);
    maze_workspace_destroy(workspace);
}

START_TEST(an_older_index_misleads_no_route_after_a_chain_of_edits) {
    for (int seed = 0; seed < trial_rounds(150); seed++) {
        game self;
        game_begin(&self, seed);
        maze_site site = site_create(self.workspace, self.ground, false);
        site_add_movers_index(self.workspace, &site);
        maze_index *older = (maze_index *)site.index;
        site.index = NULL;
        for (int round = 0; round < 3; round++) {
            for (int edits = roll(&self.random, 12); edits >= 0; edits--)
                *sample_cell(self.ground, sample_point(&self.random, self.ground)) =
                    chance(&self.random, 30) ? '#' : '.';
            site_destroy(&site);
            site = site_create(self.workspace, self.ground, false);
            site.older = older;
            check_batch(&self, &site, seed % 2 ? METHOD_REPAIR : 0);
        }
        site_destroy(&site);
        maze_index_destroy(older);
        game_end(&self);
    }
}

/* On ground of every feature, since it must know which ones it cannot take over. */
static void check_repacking(trial *round) {
    sample *ground = round->ground;
    int32_t rows[3];
    const size_t count = roll(&round->random, 4);
    for (size_t i = 0; i < count; i++) {
        const maze_point at = sample_point(&round->random, ground);
        rows[i] = at.y;
        *sample_cell(ground, at) = "##...~"[roll(&round->random, 6)];
    }
    maze_ground *repacked, *packed;
    EXPECT(maze_ground_repack(round->workspace, round->site.ground, &ground->spec, rows, count,
                              &repacked) ==
               maze_ground_create(round->workspace, &ground->spec, &packed),
           "the verdicts differ");
    if (!packed) return;
    maze_point ends[2];
    trial_points(round, ends, 2);
    maze_route route;
    EXPECT(maze_route_find(round->workspace, &(maze_site){repacked, .mover = ground->mover},
                           ends[0], (maze_points){ends + 1, 1}, (maze_route_options){0},
                           &route) == MAZE_OK,
           "failed");
    world rules = world_create(ground, ends);
    world_check_route(&rules, &route, ends[0], (maze_points){ends + 1, 1}, false);
    world_destroy(&rules);
    EXPECT(repacked->features == packed->features, "the features differ");
    maze_ground_destroy(repacked);
    maze_ground_destroy(packed);
}

START_TEST(a_repacked_ground_is_the_edited_one) {
    run_trials(1000, 20, 120, check_repacking);
}

static uint64_t visited_across(maze_workspace *workspace, const maze_site *site) {
    maze_route route;
    maze_route_find(workspace, site, (maze_point){1, 1}, (maze_points){&(maze_point){198, 190}, 1},
                    (maze_route_options){0}, &route);
    ck_assert_int_eq(route.outcome, MAZE_SOLVED);
    return route.visited;
}

START_TEST(rooms_are_jumped_and_noise_is_not) {
    maze_workspace *workspace = maze_workspace_create(NULL);
    dice random = {3};
    for (int is_noise = 0; is_noise < 2; is_noise++) {
        sample *ground = sample_create(200, 200);
        ground->spec.diagonal = MAZE_DIAGONAL_NO_WALLS;
        for (maze_point at = {0, 4}; at.y < 188; at.y++)
            for (at.x = 0; at.x < 200; at.x++)
                if (is_noise ? chance(&random, 10) : at.y % 20 == 0 && (at.x + 3 * at.y) % 90 > 2)
                    *sample_cell(ground, at) = '#';
        maze_site site = site_create(workspace, ground, false);
        workspace->only_method = 0;
        const uint64_t chosen = visited_across(workspace, &site);
        workspace->only_method = is_noise ? METHOD_VECTOR : METHOD_JUMP;
        ck_assert_uint_eq(chosen, visited_across(workspace, &site));
        const maze_points corners = {(maze_point[]){{1, 1}, {198, 1}, {1, 190}, {198, 190}}, 4};
        maze_matrix forced, picked;
        maze_matrix_find(workspace, &site, corners, corners, &forced);
        workspace->only_method = 0;
        maze_matrix_find(workspace, &site, corners, corners, &picked);
        ck_assert_uint_eq(picked.visited, forced.visited);
        site_destroy(&site);
        sample_destroy(ground);
    }
    maze_workspace_destroy(workspace);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, jumps_find_shortest_ways_throughout_a_batch_and_a_matrix);
    tcase_add_test(tests, an_index_serves_its_kind_of_mover_among_blocks_and_misleads_no_other);
    tcase_add_test(tests, an_index_lets_no_bad_mover_pass);
    tcase_add_test(tests, an_older_index_misleads_no_route_after_a_chain_of_edits);
    tcase_add_test(tests, a_repacked_ground_is_the_edited_one);
    tcase_add_test(tests, rooms_are_jumped_and_noise_is_not);
}

/* Generated mazes are solvable at every size, and a seed always gives the same one. */
#include "tests/suite.h"

#include <maze/maze.h>
#include <string.h>

enum { KINDS = MAZE_KIND_ROUTE + 1, STYLES = MAZE_STYLE_SCATTER + 1 };

static maze_workspace *workspace;

static void open_workspace(void) {
    workspace = maze_workspace_create(NULL);
}

static void close_workspace(void) {
    maze_workspace_destroy(workspace);
}

static maze_generated generate(maze_recipe recipe) {
    maze_generated maze;
    ck_assert_int_eq(maze_generate(workspace, &recipe, &maze), MAZE_OK);
    ck_assert(maze.grid.width == recipe.width && maze.grid.height == recipe.height);
    return maze;
}

static maze_status solve_route(const maze_generated *maze, maze_route *route) {
    static const maze_terrain legend[] = {
        ['#'] = {.kind = MAZE_WALL}, ['.'] = {.kind = MAZE_OPEN, .cost = 1}};
    maze_ground_spec spec = {.grid = maze->grid, .legend = legend, .legend_size = '.' + 1};
    maze_ground *ground;
    ck_assert_int_eq(maze_ground_create(workspace, &spec, &ground), MAZE_OK);
    maze_status status =
        maze_route_find(workspace, &(maze_site){.ground = ground}, maze->start,
                        (maze_points){&maze->goal, 1}, (maze_route_options){0}, route);
    maze_ground_destroy(ground);
    return status;
}

static maze_route solve(maze_kind kind, const maze_generated *maze) {
    maze_route route = {0};
    maze_status status;
    if (kind == MAZE_KIND_CORN) {
        status = maze_corn_solve(workspace, maze->grid, MAZE_PATH_CELLS, &route);
    } else if (kind == MAZE_KIND_PORTAL) {
        maze_portal_problem problem = {maze->grid, maze->portals, .goal = maze->goal};
        status = maze_portal_solve(workspace, &problem, &route);
    } else if (kind == MAZE_KIND_DUEL) {
        maze_duel_answer answer;
        status = maze_duel_solve(workspace, &(maze_duel_problem){.grid = maze->grid}, &answer);
        route = answer.route;
    } else if (kind == MAZE_KIND_BINARY) {
        maze_binary_problem problem = {maze->grid, maze->queries, .with_route = true,
                                       .start = maze->start, .goal = maze->goal};
        maze_binary_answer answer;
        status = maze_binary_solve(workspace, &problem, &answer);
        route = answer.route;
    } else {
        status = solve_route(maze, &route);
    }
    ck_assert_int_eq(status, MAZE_OK);
    return route;
}

static void expect_solvable(maze_recipe recipe) {
    maze_workspace_reset(workspace);
    maze_generated maze = generate(recipe);
    maze_route route = solve(recipe.kind, &maze);
    ck_assert_msg(route.outcome == MAZE_SOLVED && route.distance > 0, "%d x %d, seed %d",
                  recipe.width, recipe.height, (int)recipe.seed);
    ck_assert_mem_eq(&route.path.items[0], &maze.start, sizeof maze.start);
    ck_assert_mem_eq(&route.path.items[route.path.count - 1], &maze.goal, sizeof maze.goal);
}

START_TEST(every_size_is_solvable) {
    maze_recipe recipe = {.kind = _i / STYLES, .style = _i % STYLES};
    for (recipe.width = 1; recipe.width <= 24; recipe.width++)
        for (recipe.height = 1 + (recipe.width == 1); recipe.height <= 24; recipe.height++)
            for (recipe.seed = 0; recipe.seed < 3; recipe.seed++) expect_solvable(recipe);
    expect_solvable((maze_recipe){recipe.kind, recipe.style, 300, 201, 5});
    expect_solvable((maze_recipe){recipe.kind, recipe.style, MAZE_MAX_SIDE, 1, 5});
    expect_solvable((maze_recipe){recipe.kind, recipe.style, 2, MAZE_MAX_SIDE, 5});
}
END_TEST

static size_t count_cells(maze_rows grid, const char *symbols) {
    size_t count = 0;
    for (int32_t y = 0; y < grid.height; y++)
        for (int32_t x = 0; x < grid.width; x++) count += strchr(symbols, grid.rows[y][x]) != NULL;
    return count;
}

START_TEST(each_problem_has_its_features) {
    maze_recipe recipe = {MAZE_KIND_CORN, _i, 40, 30, 9};
    ck_assert_uint_eq(count_cells(generate(recipe).grid, "ABC"), 6);
    recipe.kind = MAZE_KIND_PORTAL;
    ck_assert_uint_ge(generate(recipe).portals.count, 3);
    recipe.kind = MAZE_KIND_DUEL;
    ck_assert_uint_ge(count_cells(generate(recipe).grid, "123456789"), 20);
    recipe.kind = MAZE_KIND_BINARY;
    ck_assert_uint_gt(generate(recipe).queries.count, 0);
    recipe.kind = MAZE_KIND_ROUTE;
    ck_assert_uint_ge(count_cells(generate(recipe).grid, "#"), 40 * 30 / 5);
}
END_TEST

static uint32_t digest(maze_style style, uint64_t seed) {
    uint32_t hash = 0;
    for (maze_kind kind = 0; kind <= MAZE_KIND_ROUTE; kind++) {
        maze_rows grid = generate((maze_recipe){kind, style, 37, 26, seed}).grid;
        for (int32_t y = 0; y < grid.height; y++)
            for (int32_t x = 0; x < grid.width; x++) hash = hash * 31 + grid.rows[y][x];
    }
    return hash;
}

/* Users keep seeds, so neither a compiler nor a change here may alter what they give. */
START_TEST(a_seed_keeps_its_maze) {
    static const uint32_t known[STYLES] = {306400258, 1991342979, 2655656252};
    ck_assert_uint_eq(digest(_i, 7), known[_i]);
    ck_assert_uint_ne(digest(_i, 8), known[_i]);
}
END_TEST

START_TEST(bad_recipes_name_their_field) {
    static const struct {
        maze_recipe recipe;
        maze_status status;
        const char *field;
    } cases[] = {
        {{.width = 1, .height = 1}, MAZE_INVALID_VALUE, "width"},
        {{.width = 5, .height = -1}, MAZE_INVALID_VALUE, "height"},
        {{.width = MAZE_MAX_SIDE + 1, .height = 1}, MAZE_TOO_LARGE, "width"},
        {{.width = MAZE_MAX_SIDE, .height = MAZE_MAX_SIDE}, MAZE_TOO_LARGE, "width"},
        {{.kind = (maze_kind)KINDS, .width = 5, .height = 5}, MAZE_INVALID_VALUE, "kind"},
        {{.style = (maze_style)STYLES, .width = 5, .height = 5}, MAZE_INVALID_VALUE, "style"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        maze_generated maze;
        ck_assert_int_eq(maze_generate(workspace, &cases[i].recipe, &maze), cases[i].status);
        ck_assert_str_eq(maze_workspace_error(workspace)->field, cases[i].field);
    }
}
END_TEST

static bool always(void *context) {
    (void)context;
    return true;
}

START_TEST(generating_can_be_stopped) {
    maze_workspace *hurried =
        maze_workspace_create(&(maze_workspace_options){.should_stop = always});
    maze_generated maze;
    maze_recipe recipe = {MAZE_KIND_ROUTE, _i, 200, 200, 0};
    ck_assert_int_eq(maze_generate(hurried, &recipe, &maze), MAZE_STOPPED);
    maze_workspace_destroy(hurried);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_workspace, close_workspace);
    tcase_add_loop_test(tests, every_size_is_solvable, 0, KINDS * STYLES);
    tcase_add_loop_test(tests, each_problem_has_its_features, 0, STYLES);
    tcase_add_loop_test(tests, a_seed_keeps_its_maze, 0, STYLES);
    tcase_add_test(tests, bad_recipes_name_their_field);
    tcase_add_loop_test(tests, generating_can_be_stopped, 0, STYLES);
}

/* POST /v1/corn-maze: the shortest way out, with slides that cannot be declined. */
#include "api/endpoints/problem.h"

enum { LETTERS = 26 };

#define GRASS GRID_OPEN(1)

/* clang-format off */
static const maze_terrain terrains[] = {
    ['#'] = GRID_WALL, ['.'] = GRASS, ['='] = GRASS, ['@'] = GRASS,
    ['A'] = GRASS, GRASS, GRASS, GRASS, GRASS, GRASS, GRASS, GRASS, GRASS, GRASS, GRASS, GRASS, GRASS,
    ['N'] = GRASS, GRASS, GRASS, GRASS, GRASS, GRASS, GRASS, GRASS, GRASS, GRASS, GRASS, GRASS, GRASS,
};
/* clang-format on */

static const grid_alphabet alphabet = PROBLEM_ALPHABET(terrains, MAZE_CORN_ALPHABET);

static maze_status solve(const problem *corn, maze_workspace *workspace, void *route) {
    return maze_corn_solve(workspace, corn->grid.rows, corn->path, route);
}

static api_code draw(const problem *corn, const maze_route *route) {
    maze_portal slides[LETTERS];
    size_t count = 0;
    for (int letter = 'A'; letter <= 'Z'; letter++) {
        maze_points ends;
        API_TRY(problem_find(corn, (char)letter, &ends));
        if (ends.count == 2)
            slides[count++] =
                (maze_portal){ends.items[0], ends.items[1], .two_way = true, .forced = true};
    }
    scene picture = {.route = route};
    API_TRY(problem_find(corn, '@', &picture.starts));
    API_TRY(problem_find(corn, '=', &picture.goals));
    return problem_draw(corn, (maze_portals){slides, count}, picture);
}

api_code endpoint_corn_maze(api_call *call) {
    problem corn = {.call = call, .alphabet = &alphabet};
    json_field fields[] = {PROBLEM_FIELDS(&corn, grid_read_strings), JSON_END};
    maze_route route;
    API_TRY(problem_read(&corn, fields));
    API_TRY(problem_solve(&corn, solve, &route));
    if (api_format_is_drawing(call->format)) return draw(&corn, &route);
    return problem_write_route(&corn, &route);
}

/* The binary maze: all cells are open, and a step must change colour. */
#include "solver/grid/checks.h"
#include "solver/kernels/kernels.h"
#include "solver/problems/alphabet.h"
#include "solver/routing/route.h"

#include <maze/problems.h>

static maze_status size_regions(maze_workspace *workspace, const maze_binary_problem *problem,
                                const bitmap *colours, maze_binary_answer *answer) {
    labelling runs;
    MAZE_TRY(labelling_create(workspace, &workspace->scratch, &workspace->scratch, colours,
                              JOIN_ALTERNATING, NULL, &runs));
    uint32_t *sizes = result_take(workspace, problem->queries.count, sizeof *sizes);
    if (!sizes) return MAZE_NO_MEMORY;
    workspace->kernels->size_points(&runs, problem->queries, sizes);
    answer->sizes = sizes;
    answer->visited = (uint64_t)colours->width * colours->height;
    return problem->with_labels ? labelling_spread(workspace, &runs, &answer->labels) : MAZE_OK;
}

static maze_status find_route(maze_workspace *workspace, const maze_binary_problem *problem,
                              const bitmap *colours, maze_route *route) {
    if (problem->path == MAZE_PATH_SMOOTH)
        return workspace_fail(workspace, MAZE_INVALID_VALUE, "path", -1,
                              "A binary maze has no smooth path; ask for cells, corners or none");
    MAZE_TRY(check_point(workspace, colours, problem->goal, "goal", -1));
    maze_ground ground = ground_of((bitmap){0});
    ground.colours = *colours;
    if (!bitmap_create(&workspace->scratch, colours->width, colours->height, &ground.open))
        return MAZE_NO_MEMORY;
    for (int32_t y = 0; y < colours->height; y++)
        for (size_t word = 0; word < colours->row_words; word++)
            bitmap_row(&ground.open, y)[word] = bitmap_inside(colours, word);
    return route_find(workspace, &(maze_site){.ground = &ground}, problem->start,
                      (maze_points){&problem->goal, 1}, (maze_route_options){.path = problem->path},
                      route);
}

static maze_status solve(maze_workspace *workspace, const maze_binary_problem *problem,
                         maze_binary_answer *answer) {
    bitmap colours;
    MAZE_TRY(alphabet_read_pair(workspace, problem->grid, "01", MAZE_BINARY_ALPHABET, &colours));
    MAZE_TRY(check_points(workspace, &colours, problem->queries, "queries"));
    *answer = (maze_binary_answer){0};
    if (problem->with_route) MAZE_TRY(find_route(workspace, problem, &colours, &answer->route));
    answer->visited = answer->route.visited;
    if (!problem->queries.count && !problem->with_labels) return MAZE_OK;
    return size_regions(workspace, problem, &colours, answer);
}

maze_status maze_binary_solve(maze_workspace *workspace, const maze_binary_problem *problem,
                              maze_binary_answer *answer) {
    return workspace_finish(workspace, solve(workspace, problem, answer));
}

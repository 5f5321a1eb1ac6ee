/* Routes round a swamp with libmaze:  cc route.c $(pkg-config --cflags --libs maze) */
#include <maze/maze.h>
#include <stdio.h>

int main(void) {
    const char *rows[] = {".~~.", ".##.", "...."};
    const maze_terrain legend[] = {
        ['#'] = {.kind = MAZE_WALL},
        ['.'] = {.kind = MAZE_OPEN, .cost = 1},
        ['~'] = {.kind = MAZE_OPEN, .cost = 5},
    };
    const maze_ground_spec spec = {.grid = {.rows = rows, .width = 4, .height = 3},
                                   .legend = legend,
                                   .legend_size = sizeof legend / sizeof *legend};
    const maze_point start = {0, 0}, goal = {3, 0};

    maze_workspace *workspace = maze_workspace_create(NULL);
    if (!workspace) return 1;
    maze_ground *ground;
    maze_route route;
    maze_status status = maze_ground_create(workspace, &spec, &ground);
    if (status == MAZE_OK)
        status = maze_route_find(workspace, &(maze_site){.ground = ground}, start,
                                 (maze_points){&goal, 1}, (maze_route_options){0}, &route);
    if (status == MAZE_OK)
        printf("distance %g\n", route.distance);
    else
        fprintf(stderr, "%s\n", maze_workspace_error(workspace)->message);
    maze_ground_destroy(ground);
    maze_workspace_destroy(workspace);
    return status != MAZE_OK;
}

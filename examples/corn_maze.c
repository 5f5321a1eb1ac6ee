/* Solves a corn maze with libmaze:  cc corn_maze.c $(pkg-config --cflags --libs maze) */
#include <maze/maze.h>
#include <stdio.h>

int main(void) {
    const char *rows[] = {"###=##", "#.W.##", "#.####", "#.@W##", "######"};
    maze_rows grid = {.rows = rows, .width = 6, .height = 5};

    maze_workspace *workspace = maze_workspace_create(NULL);
    if (!workspace) return 1;
    maze_route route;
    maze_status status = maze_corn_solve(workspace, grid, MAZE_PATH_CELLS, &route);
    if (status == MAZE_OK) {
        printf("distance %g:", route.distance);
        for (size_t i = 0; i < route.path.count; i++)
            printf(" (%d,%d)", route.path.items[i].x, route.path.items[i].y);
        printf("\n");
    } else {
        fprintf(stderr, "%s\n", maze_workspace_error(workspace)->message);
    }
    maze_workspace_destroy(workspace);
    return status != MAZE_OK;
}

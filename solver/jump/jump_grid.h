/* The open cells, in the forms that a jump point search scans. */
#pragma once

#include "solver/grid/box.h"
#include "solver/grid/diagonal.h"
#include "solver/grid/directions.h"
#include "solver/jump/wall_ends.h"
#include "solver/workspace.h"

typedef struct jump_grid {
    bitmap rows;    /* borrowed from the ground */
    bitmap columns; /* the same transposed, to scan a column by the word */
    maze_diagonal diagonal;
    /* For each diagonal, the open cells that a scan along it can pass with no look to either side,
     * because neither straight run leads to a turn. Without words until jump_grid_mark_idle. */
    bitmap idle[DIRECTION_COUNT - STRAIGHT_COUNT];
} jump_grid;

/* These two take from the workspace's scratch. */
maze_status jump_grid_create(maze_workspace *workspace, const bitmap *open, maze_diagonal diagonal,
                             jump_grid *created);
maze_status jump_grid_mark_idle(maze_workspace *workspace, jump_grid *grid);

/* Takes a change of the rows into the columns. The idle cells stay as they were. */
void jump_grid_refresh(const jump_grid *grid, box changed);

/* Of a few rows: the open cells, the places where a way may turn, and those of them that are round
 * a wall of one cell. */
typedef struct {
    size_t cells, turns, by_specks;
} turn_sample;

turn_sample jump_grid_sample(const bitmap *open);

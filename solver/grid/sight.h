/* Lines over uniform ground: open cells of one cost that put no rule on a mover. */
#pragma once

#include "solver/grid/ground.h"

/* Whether the cell is open, has that cost, and puts no rule on a mover. */
bool sight_is_uniform(const maze_ground *ground, maze_point at, double cost);

/* Whether every cell that the segment touches, if only at a corner, is like its first, and it
 * touches no thin wall and crosses no seam.
 * False on ground with a feature that it does not know. */
bool sight_is_clear(const maze_ground *ground, maze_point from, maze_point to);

/* Whether steps by that rule lead from an open cell to another in its row, column or diagonal. */
bool sight_leg_is_clear(const bitmap *open, maze_diagonal rule, maze_point from, maze_point to);

/* The way that needs no search: diagonally toward the goal, then straight on. */
#ifndef SOLVER_SEARCH_STRAIGHT_SHOT_H
#define SOLVER_SEARCH_STRAIGHT_SHOT_H

#include "solver/search/search.h"

/* Whether the ground is plain, allows diagonals, and has no wall on or beside that way. */
bool straight_shot_is_clear(const maze_ground *ground, maze_point start, maze_point goal);

maze_status straight_shot_take(search *state, maze_point start, maze_point goal, trail *path,
                               search_result *result);

#endif

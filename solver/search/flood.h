/* Breadth-first search, for steps of one cost and portals of none. */
#ifndef SOLVER_SEARCH_FLOOD_H
#define SOLVER_SEARCH_FLOOD_H

#include "solver/search/search.h"

/* A queue entry is a step still to be tried: level (28 bits), cell (28), the mark to leave (8). */
enum { FLOOD_CELL_SHIFT = 8, FLOOD_LEVEL_SHIFT = 36, FLOOD_LAST_LEVEL = (1 << 28) - 2 };

static inline uint32_t flood_cell(uint64_t entry) {
    return entry >> FLOOD_CELL_SHIFT & ((1 << (FLOOD_LEVEL_SHIFT - FLOOD_CELL_SHIFT)) - 1);
}

static inline bool flood_applies(const maze_ground *ground) {
    return ground->diagonal == MAZE_DIAGONAL_NEVER && !ground->costs && !ground->gates.any_cost;
}

maze_status flood_route(search *state, maze_point start, maze_points goals, trail *path,
                        search_result *result);
maze_status flood_sweep(search *state, sweep query);

/* A route that also leaves MARK_FROM_START on every other cell no further away than the goal.
 * For a ground without portals. */
maze_status flood_circle(search *state, maze_point start, maze_point goal, trail *path,
                         search_result *result);

#endif

/* The cheapest order of a few stops, by dynamic programming over their subsets (Held and Karp). */
#pragma once

#include "solver/tour/leg_table.h"

/* For up to MAZE_EXACT_STOPS stops. *found is false when every order has a leg with no way. */
maze_status held_karp_order(maze_workspace *workspace, const leg_table *table, uint32_t *order,
                            bool *found);

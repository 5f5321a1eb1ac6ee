/* Which stops must come before which, on ground where not every pair has a way. */
#pragma once

#include "solver/tour/leg_table.h"

/* Finds some order in which every leg has a way, if there is one. It also gives each node its
 * stage: every such order takes the nodes of stage 0, then all those of stage 1, and so on. */
maze_status precedence_order(maze_workspace *workspace, const leg_table *table, uint32_t *order,
                             uint32_t *stages, bool *found);

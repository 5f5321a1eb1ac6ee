/* A ground's plane of costs, and the summary of its prices. */
#pragma once

#include "solver/grid/ground.h"

/* The ground's `cheapest` and `dearest` differ, and are still in the caller's units. */
maze_status pack_costs(maze_workspace *workspace, const maze_ground_spec *spec,
                       maze_ground *ground);

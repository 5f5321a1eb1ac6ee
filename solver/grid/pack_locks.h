/* A ground's list of keys and doors. */
#pragma once

#include "solver/grid/ground.h"

maze_status pack_locks(maze_workspace *workspace, const maze_ground_spec *spec,
                       maze_ground *ground);

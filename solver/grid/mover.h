/* A ground as one mover finds it: with its blocked cells, its shape and its diagonal rule. */
#pragma once

#include "solver/grid/clearance.h"
#include "solver/grid/site.h"

/* Lives in the workspace's scratch, and borrows from the site's ground whatever is the same. */
typedef struct {
    maze_ground ground; /* its cells are the mover's positions */
    const maze_workspace *workspace;
    int32_t size;
    bitmap clear;    /* the open cells that are neither blocked nor shut doors */
    bitmap blocked;  /* without words when nothing is */
    bitmap fits;     /* with a size and thin walls: the positions that lie across none */
    clearance round; /* without a base unless the mover has a radius or keeps away */
    box lifted;      /* holds the positions that lifted blocks have changed */
} mover_ground;

/* Checks the site's mover, and refuses what check_no_memory does. */
maze_status mover_ground_create(maze_workspace *workspace, const maze_site *site,
                                mover_ground *mover);

bool mover_stands_on_block(const mover_ground *mover, maze_point position);

/* Lifts the blocks under movers at these positions, or puts them back. */
maze_status mover_ground_lift(mover_ground *mover, maze_points positions, bool lifted);

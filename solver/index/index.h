/* The index from inside. */
#pragma once

#include "solver/analysis/labelling.h"
#include "solver/grid/mover.h"
#include "solver/index/payoff.h"
#include "solver/terrain/terrain.h"

#include <maze/index.h>

enum { HIERARCHY_FEATURES = FEATURE_DIAGONALS };

struct maze_index {
    arena memory;
    maze_mover mover;              /* the kind that all the rest is for */
    const mover_ground *positions; /* that kind's; NULL where they are the ground's own cells */
    labelling islands;             /* joined by any step or jump, in either direction; or zeroed */
    const hierarchy *graph;        /* NULL with other features */
    payoff payoff;                 /* of the hierarchy */
    const terrain *terrain;        /* in its place, where steps differ in cost; or NULL */
};

/* The site's index, if it was built for the site's kind of mover; or NULL. */
const maze_index *index_for_mover(const maze_site *site);

/* As mover_ground_create, but borrows the index's where that is the same. */
maze_status index_mover_ground(maze_workspace *workspace, const maze_site *site,
                               mover_ground *mover);

/* The site's index, if it has a hierarchy that holds for the site's mover; or NULL. */
const maze_index *index_for_hierarchy(const maze_site *site);

/* Failing that, an index with a hierarchy that held but for blocks or edits; or NULL. */
const maze_index *index_for_repair(const maze_site *site);

/* The hierarchy for terrain, if the site's index has one that holds for its mover; or NULL. */
const terrain *index_terrain(const maze_site *site);

/* There is no way between two open positions whose numbers differ. */
uint32_t site_island(const maze_site *site, maze_point at);

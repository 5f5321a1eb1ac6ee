/* Finds the shortcuts that must stand in for a node: those with no witness, no way around.
 *
 * All of its neighbours are searched from at once, each in a lane of a vector, over themselves and
 * their own neighbours. Missing a witness costs a needless shortcut, never a wrong cost. */
#pragma once

#include "solver/terrain/remainder.h"

enum { MOST_LANES = 8 };

/* Two of a node's edges, by their places in its list. */
typedef struct {
    uint16_t in, out;
} shortcut;

/* With n nodes of at most d edges, no more than min(n, d * d) are near to one. */
typedef struct shortcut_search {
    const remainder_node *nodes;
    uint32_t *place_of;  /* by node: where it is in `near`, or 0; all 0 between searches */
    uint32_t *near;      /* from 1 on: the neighbours, then theirs; and one spare */
    double *costs;       /* MOST_LANES for each place, and as many to align them */
    shortcut *shortcuts; /* room for d * d, and one spare */
    size_t shortcut_count;
    uint64_t work; /* edges relaxed, in vectors of MOST_LANES */
} shortcut_search;

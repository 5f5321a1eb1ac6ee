/* The distances that a tour is ordered by. Node 0 is the start and the last node is the end, so an
 * order is a list of all the nodes that begins and ends with those two. */
#pragma once

#include "solver/workspace.h"

#include <math.h>

typedef struct {
    const double *matrix; /* square */
    size_t side;
    const uint32_t *lines; /* each node's row and column in the matrix */
    uint32_t count;
    bool free_end; /* the end is wherever the last stop is */
} leg_table;

/* INFINITY for no way. None leads into the start, or out of the end. */
static inline double leg_distance(const leg_table *table, uint32_t from, uint32_t to) {
    const uint32_t end = table->count - 1;
    if (from == end || to == 0) return INFINITY;
    if (to == end && table->free_end) return 0;
    return table->matrix[table->lines[from] * table->side + table->lines[to]];
}

/* The queue of a flood that spreads cell by cell. */
#ifndef SOLVER_SEARCH_FLOOD_CELLS_H
#define SOLVER_SEARCH_FLOOD_CELLS_H

#include <stdint.h>

/* An entry is a step still to be tried: level (28 bits), cell (28), the mark to leave (8). */
enum { FLOOD_CELL_SHIFT = 8, FLOOD_LEVEL_SHIFT = 36 };

static inline uint32_t flood_cell(uint64_t entry) {
    return entry >> FLOOD_CELL_SHIFT & ((1 << (FLOOD_LEVEL_SHIFT - FLOOD_CELL_SHIFT)) - 1);
}

#endif

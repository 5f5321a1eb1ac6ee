/* Bitmaps of the cells whose terrain passes a test, read from symbols and their legend. */
#pragma once

#include "solver/grid/ground.h"

/* What the cells that the grid really has add up to; the legend may name more. */
typedef struct {
    double cheapest, dearest;
    uint32_t unit; /* divides all the costs, in half thousandths; odd if one has more decimals */
    bool any_heading, any_lock;
    unsigned thin_walls;
} terrain_summary;

/* A test of terrain that makes one bitmap: open ground that has not this heading, and has these
 * thin walls and, if asked, a key or a door. */
typedef struct {
    maze_heading barred;
    unsigned thin_walls;
    bool has_lock;
    double costs_but[2]; /* unless 0: its scaled cost lies outside of these */
} terrain_test;

/* Refuses a symbol with no meaning or a bad cost, and adds what it meets to *found. */
maze_status select_cells(maze_workspace *workspace, const maze_ground_spec *spec, terrain_test test,
                         arena *memory, bitmap *bits, terrain_summary *found);

static inline float scaled_cost(double cost) {
    return (float)(cost * COST_SCALE);
}

static inline size_t symbol_at(const maze_ground_spec *spec, maze_point at) {
    return spec->wide_cells ? spec->wide_cells[(size_t)at.y * spec->grid.width + at.x]
                            : (uint8_t)spec->grid.rows[at.y][at.x];
}

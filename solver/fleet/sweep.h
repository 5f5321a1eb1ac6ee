/* The distances to many nearby goals at once, on a roadmap whose edges all lead back.
 *
 * Each vertex has a vector with a lane for each goal. The vertices are put in the order of their
 * distance from one of the goals, and relaxed inwards and outwards in turn until nothing changes.
 * Shortest ways to nearby goals mostly keep to that order, so a few passes do. */
#pragma once

#include "solver/fleet/roadmap.h"

enum { SWEEP_LANES = 32, PART_LANES = 8, PARTS = SWEEP_LANES / PART_LANES };

typedef int16_t lane_part __attribute__((vector_size(2 * PART_LANES)));

typedef union {
    int16_t lanes[SWEEP_LANES];
    lane_part parts[PARTS];
} lane_vector;

typedef struct {
    const roadmap *map;
    uint32_t *place;        /* of each vertex in the order */
    lane_vector *distances; /* by place */
    uint8_t *is_stale;      /* by place: a neighbour has changed */
} sweep;

maze_status sweep_create(maze_workspace *workspace, const roadmap *map, sweep *self);

/* `order` has the `reached` vertices of one part of the roadmap. *settled is false if a goal is in
 * another part, a distance outgrows its lane, or searches one by one would be quicker. */
maze_status sweep_run(const maze_workspace *workspace, sweep *self, const uint32_t *order,
                      uint32_t reached, const uint32_t goals[SWEEP_LANES], bool *settled);

/* NO_VERTEX outside the part that was swept. */
uint32_t sweep_distance(const sweep *self, uint32_t vertex, unsigned lane);

/* Writes the two low bits of each vertex's distance, for the first `count` lanes. */
void sweep_pack(const sweep *self, uint32_t *const *words, unsigned count);

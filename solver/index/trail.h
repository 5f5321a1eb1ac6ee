/* The cells where an arc's way may turn, kept as a tree that is read from left to right. */
#ifndef SOLVER_INDEX_TRAIL_H
#define SOLVER_INDEX_TRAIL_H

#include "solver/index/view.h"

/* Twice the index of a fork, and one more to read it backwards. */
typedef uint32_t trail;

/* A single leg, with no turn on it, whichever way it is read. Fork 0 is left unused for it. */
enum { STRAIGHT_TRAIL = 0 };

typedef struct {
    trail halves[2]; /* up to the middle, and on from it */
    uint16_t middle_x, middle_y;
} trail_fork;

static inline trail trail_reversed(trail forwards) {
    return forwards ^ 1;
}

/* Gathers the corners of a way. It starts zeroed but for the first two fields. */
typedef struct {
    pool *memory;
    const trail_fork *forks;
    point_list corners;
    int heading; /* of the last leg */
    LIST_OF(trail) pending;
} tracer;

/* These return false when out of memory. */
bool tracer_start(tracer *way, maze_point start);

/* Goes on along `path`, which ends at `end`. */
bool tracer_follow(tracer *way, trail path, maze_point end);

#endif

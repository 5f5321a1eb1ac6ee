/* The questions that every search answers alike. */
#pragma once

#include "solver/grid/bitmap.h"
#include "solver/grid/directions.h"
#include "solver/search/path_buffer.h"

/* The cheapest way to any of the goals. All the ends are open, and the start is no goal. */
typedef struct {
    maze_point start;
    maze_points goals;
    path_buffer *path; /* NULL when none is wanted */
    bool all_ties;     /* leave the costs exact on every cheapest way, and not just on one */
    /* Unless NULL, gets the cells no further from the start than the goal is, perhaps but for the
     * goal. It starts clear, and the ground has no portals. */
    const bitmap *within;
} route_query;

typedef struct {
    double distance;     /* in the caller's units; INFINITY for no way */
    maze_point goal;     /* the one reached */
    maze_points corners; /* if there are any, they stand for the path, until the next search */
} search_result;

/* The costs from the roots or, BACKWARD, to them. */
typedef struct {
    maze_points roots; /* closed ones are left out */
    search_sense sense;
    double limit;        /* in the caller's units; dearer cells may be left out, or wrong */
    maze_points targets; /* open cells; if there are any, only their costs are found */
    bool is_dense;       /* every cell will be read, so setting up all of them is no waste */
    bool keeps_ground;   /* no door or cost changes between such searches, so they may share work */
} one_to_many;

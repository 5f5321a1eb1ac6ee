/* The way that needs no search: at most one turn, over uniform ground. */
#pragma once

#include "solver/grid/ground.h"

/* Without portals, nothing is cheaper than that way over the cheapest cells. */
enum { DIRECT_FEATURES = FEATURES_OF_SQUARES & ~FEATURES_OF_PORTALS };

typedef struct {
    maze_point corners[3];
    size_t count;
    double length;
} direct_way;

/* Whatever lies between the two. */
void direct_way_plan(const maze_ground *ground, maze_point start, maze_point goal, direct_way *way);

/* Whether it is free and costs `distance`, in the caller's units. */
bool direct_way_serves(const maze_ground *ground, const direct_way *way, double distance);

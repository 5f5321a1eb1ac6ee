/* A search up the hierarchy from one end of a route, as far as the core. */
#pragma once

#include "solver/search/frontier.h"
#include "solver/terrain/terrain_data.h"
#include "solver/terrain/visits.h"

#include <math.h>

typedef LIST_OF(keyed_node) keyed_list;

/* Start it with its first three fields. A visit's link is the node below it, or NO_VISIT. */
typedef struct {
    maze_workspace *workspace;
    const terrain *ranked;
    search_sense sense;
    visit_table visits;
    frontier open;
    keyed_list below;   /* the nodes settled, but for stalled ones */
    keyed_list in_core; /* those reached there, from which it goes no further */
} climb;

/* Forgets the last search. */
maze_status climb_begin(climb *self);

/* Makes roots of the cell's nodes, if it is open. */
maze_status climb_plant(climb *self, maze_point at);

/* The least cost that is not settled. */
static inline double climb_floor(const climb *self) {
    return self->open.heap.count ? self->open.heap.items[0].key : INFINITY;
}

/* Takes the node at that floor. */
maze_status climb_step(climb *self);

/* Takes all that cost less than the limit, and lists such nodes of the core. */
maze_status climb_finish(climb *self, double limit);

/* Pushes the trails from the node down to its root, and gives that. False when out of memory. */
bool climb_stack_way(const climb *self, uint32_t *node, trail_stack *trails);

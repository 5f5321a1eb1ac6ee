/* What plain searches tell about a search with keys: which can be had, which must be, and a lower
 * bound on the cost that remains. */
#pragma once

#include "solver/engine/engine.h"
#include "solver/rules/stations.h"

/* Start it zeroed but for its first two fields. */
typedef struct {
    engine *searches;
    const station_graph *map;
    key_set needed; /* on every way to the end */
    bool has_goals; /* if so, the engine's planes hold the costs to them */
    point_list points, roots;
    LIST_OF(double) to_kinds; /* from each station to the nearest key of each needed kind */
    double between[MAZE_MAX_KEY_KINDS][MAZE_MAX_KEY_KINDS], to_goals[MAZE_MAX_KEY_KINDS];
    key_set awaits[MAZE_MAX_KEY_KINDS]; /* by kind: those without whose doors it is out of reach */
    double onward[MAZE_MAX_KEY_KINDS]; /* from a key, by the longest chain of those that await it */
    hash_table rest_numbers;           /* by the set of kinds, from 1 */
    LIST_OF(double) rests;
} key_bounds;

/* Adds to *keys all that the mover may come by, which on one-way ground may be too many. The
 * engine's planes then tell which stations it may reach. */
maze_status bounds_gather(key_bounds *bounds, maze_point start, key_set *keys);

/* Prepares bounds_estimate for a mover who can get the `obtainable` keys, of which it must fetch
 * the `wanted`, and end on one of the goals if there are any. */
maze_status bounds_prepare(key_bounds *bounds, maze_point start, maze_points goals,
                           key_set obtainable, key_set wanted);

/* `here` is the station on the node, or NULL. The bound may be INFINITY. */
maze_status bounds_estimate(key_bounds *bounds, uint32_t node, const station *here, key_set held,
                            double *bound);

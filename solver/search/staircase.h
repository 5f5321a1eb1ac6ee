/* A route with no search. The cheapest way by the portals is planned as if there were no walls. If
 * each flight of it, from one jump to the next, can then be walked as a staircase, which never
 * steps away from its end, nothing is cheaper. */
#pragma once

#include "solver/grid/ground.h"
#include "solver/search/query.h"

enum {
    STAIRCASE_FEATURES = FEATURE_HEADINGS | FEATURES_OF_PORTALS,
    STAIRCASE_MOST_PORTAL_CELLS = 32
};

/* Start it zeroed but for its first three fields. */
typedef struct {
    maze_workspace *workspace;
    const maze_ground *ground;
    uint64_t *visited;
    LIST_OF(uint64_t) reached; /* a flight's rectangle, row by row from its western end */
} staircase_search;

/* Leaves *finished false if a flight is barred, and then no path. */
maze_status staircase_route(staircase_search *self, const route_query *query, search_result *result,
                            bool *finished);

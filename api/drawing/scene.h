/* What a drawing shows. The ASCII, SVG and PNG forms are all made from this one description. */
#pragma once

#include "api/map_description.h"

#include <maze/maze.h>

typedef struct {
    const maze_route *items;
    size_t count;
} route_list;

/* All but `map` may be left zeroed. Tables run row by row. */
typedef struct {
    const map_description *map;
    map_edits edits; /* that the map has had, and the picture that it was read from has not */
    maze_points blocked, starts, goals;
    maze_points marked; /* chokepoints, the rivals who duel, queried cells, or skipped stops */
    maze_points stops;  /* numbered from 1 */
    route_list routes;  /* their paths in any form, but cell by cell on hexagons or across a seam */
    bool routes_are_timed;   /* as a fleet's are: each has a point for each tick */
    const double *distances; /* a heat map */
    const char *flow;
    const uint32_t *labels; /* regions */
} scene;

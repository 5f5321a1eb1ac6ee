/* The outline of a maze: the box of its walls if they line that, or else their convex hull. */
#pragma once

#include "api/map_description.h"
#include "api/pipeline/cell_box.h"

#include <maze/analysis.h>

/* Empty where left > right. */
typedef struct {
    int32_t left, right;
} row_span;

/* A byte for each cell of a map: whether it is a wall. */
typedef struct {
    char *cells;
    maze_rows grid;
} wall_plane;

api_code wall_plane_make(api_call *call, const map_description *map, wall_plane *plane);

/* The regions of the walls, which also join at corners; or of the open cells. */
api_code wall_plane_label(api_call *call, const wall_plane *plane, bool of_walls,
                          maze_layout layout, maze_regions *regions);

/* A span for each row, and the box of them all, which is empty if there are no walls. */
api_code outline_find(api_call *call, const wall_plane *plane, row_span **rows, cell_box *box);

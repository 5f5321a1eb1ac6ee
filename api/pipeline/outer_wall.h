/* A maze's outer wall, and the gaps in it. */
#pragma once

#include "api/pipeline/outline.h"

typedef struct {
    maze_point middle;
    cell_box box;
} wall_gap;

typedef struct {
    size_t gap_count; /* 0 also where there is no outer wall */
    wall_gap gaps[2]; /* when there are just two: the first, row by row, and the other */
    bool exists;
    bool is_mostly_shut; /* the gaps take a quarter of it at most */
    row_span *inside;    /* for each row; NULL where the wall is thin, and has no outside */
} outer_wall;

/* Resets the call's workspace. */
api_code outer_wall_find(api_call *call, const map_description *map, outer_wall *wall);

/* Whether the cell is inside, or so near one of two gaps that it was just joined to the inside. */
bool outer_wall_admit(outer_wall *wall, maze_point cell);

/* Edits that make walls of the open ground outside. */
api_code outer_wall_fence(api_call *call, const map_description *map, const outer_wall *wall,
                          map_edits *fence);

/* `snap`: moves the points of a question to where its mover can stand. */
#pragma once

#include "api/json/reader.h"

#include <maze/index.h>

typedef struct {
    maze_point from, to;
} snap_move;

typedef LIST_OF(snap_move) snap_moves;

/* Takes each resolved field by the role of its type, the starts first. `within` is in cells. */
api_code snap_fields(api_call *call, const map_description *map, const maze_site *site,
                     const api_field *fields, double within, snap_moves *moves);

/* Readers of points and of the lists made of them. The solver checks them against the grid. */
#ifndef API_DECODE_POINTS_H
#define API_DECODE_POINTS_H

#include "api/json/reader.h"

#include <maze/routing.h>

typedef struct {
    const maze_pair *items;
    size_t count;
} pair_list;

json_reader point_read;         /* [x, y] or {"x", "y"}, into a maze_point */
json_reader points_read;        /* into maze_points */
json_reader points_read_some;   /* the same, but not an empty list */
json_reader pairs_read;         /* into a pair_list */
json_reader portals_read;       /* into maze_portals */
json_reader portals_read_plain; /* the same, with `from` and `to` alone */

#endif

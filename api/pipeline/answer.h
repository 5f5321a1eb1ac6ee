/* The parts that the solving endpoints' replies share. */
#pragma once

#include "api/frame.h"
#include "api/json/writer.h"

/* Every cell in a reply goes out through these, as a point of its map. */
void answer_write_point(buffer *out, const map_description *map, maze_point cell);
void answer_write_points(buffer *out, const map_description *map, maze_points cells);

/* A distance or a length, from cells to the map's units. */
void answer_write_distance(buffer *out, const map_description *map, double cells);

/* Writes the rows of one floor, of a table that begins at the cell `first`. */
typedef void floor_writer(buffer *out, const map_description *map, const void *table, size_t first);

/* A table with a value for each cell: [y][x], or [floor][y][x] where the map has floors. */
void answer_write_table(buffer *out, const map_description *map, const void *table,
                        floor_writer *write_floor);

/* The status and, unless it is solved, the reason if there is one. */
void answer_write_outcome(buffer *out, maze_outcome outcome, maze_reason reason);

/* The search fields: status, reason, distance, moves, path and jumps. */
void answer_write_search(buffer *out, const map_description *map, const maze_route *route,
                         maze_path_form form);

/* Opens the next item of a list of portals, and writes its ends. */
void answer_open_portal(buffer *out, const map_description *map, maze_point from, maze_point to);

/* As a problem's request has them: portals with their ends alone, and rows of its alphabet. */
void answer_write_plain_portals(buffer *out, const map_description *map, maze_portals portals);
void answer_write_rows(buffer *out, maze_rows grid);

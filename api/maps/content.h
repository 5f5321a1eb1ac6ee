/* A map's cells, terrains and portals in the form that is kept: a legend with each terrain in use
 * once and no other, and one byte a cell unless there are more than 256 of them. */
#ifndef API_MAPS_CONTENT_H
#define API_MAPS_CONTENT_H

#include "api/store/store.h"

/* What a legend in JSON can name, so that any map can be sent back. */
#define MAP_MAX_TERRAINS 65000

/* Copies `source` into `home`, with the edits, which must lie inside it, applied. */
api_code map_content_build(const maze_ground_spec *source, map_edits edits, arena *home,
                           maze_ground_spec *content, api_error *error);

static inline uint16_t map_symbol_at(const maze_ground_spec *map, int32_t x, int32_t y) {
    if (map->wide_cells) return map->wide_cells[(size_t)y * (size_t)map->grid.width + (size_t)x];
    return (uint8_t)map->grid.rows[y][x];
}

static inline bool map_terrains_match(maze_terrain one, maze_terrain other) {
    return one.kind == other.kind && one.heading == other.heading && one.cost == other.cost;
}

#endif

/* A scene laid out as tiles. A tile is one cell, or a square of cells where the grid is huge. */
#pragma once

#include "api/drawing/layout.h"
#include "api/drawing/scene.h"

#include <math.h>

/* Pixels round the tiles, so that a badge on the edge stays whole. */
#define RASTER_MARGIN 12

typedef enum {
    MARK_START = 1,
    MARK_GOAL = 2,
    MARK_MARKED = 4,
    MARK_ENTRANCE = 8,
    MARK_EXIT = 16,
    MARK_KEY = 32,
    MARK_DOOR = 64,
    MARK_BROKEN = 128,
} mark;

typedef struct raster {
    const scene *picture;
    int32_t shrink; /* cells along a tile's side */
    int32_t zoom;   /* pixels along a tile's side */
    layout plan;
    int32_t floor_rows; /* of cells */
    bool thin_walls;    /* it has some, and the room to show them */
    colour wall;
    /* Over a user's picture: what is drawn in place of rules and frame, and a start's width. */
    void (*draw_ground_figures)(const struct raster *tiles, pen *tool);
    float badge_pixels;
    uint8_t *inks, *marks; /* by tile; marks are sets of `mark` */
} raster;

/* Shrinks the grid until neither side of the picture has more than `most_tiles`. ASCII passes
 * RASTER_FULL_DETAIL. */
#define RASTER_FULL_DETAIL INT32_MAX
api_code raster_lay_out(api_call *call, const scene *picture, int32_t most_tiles, raster *tiles);

/* The step of that which sets `inks`. */
api_code raster_ink(api_call *call, raster *tiles);

static inline size_t raster_tile_count(const raster *tiles) {
    return (size_t)tiles->plan.width * tiles->plan.height * tiles->plan.floors;
}

static inline size_t raster_tile_of(const raster *tiles, maze_point cell) {
    tile_place at = {cell.x / tiles->shrink, cell.y % tiles->floor_rows / tiles->shrink,
                     cell.y / tiles->floor_rows};
    return layout_tile(&tiles->plan, at);
}

static inline spot raster_tile_centre(const raster *tiles, size_t tile) {
    return layout_centre(&tiles->plan, layout_place(&tiles->plan, tile));
}

spot raster_cell_centre(const raster *tiles, maze_point cell);

/* Whether a step of a path leaves by one edge and comes in by the other. */
bool raster_crosses_seam(const raster *tiles, maze_point from, maze_point to);

static inline fill raster_fill(const raster *tiles, size_t tile) {
    return tiles->inks[tile] / INK_SHADES;
}

/* Moves `tile` on, unless it is there, to the next with any of those marks. False if none has. */
bool raster_find_mark(const raster *tiles, unsigned kinds, size_t *tile);

/* The pixels that `length` tiles take in the picture, both margins included. */
static inline int32_t raster_pixels(const raster *tiles, float length) {
    return (int32_t)ceilf(length * tiles->zoom) + 2 * RASTER_MARGIN;
}

/* Those below are for a raster that is not shrunk, whose tiles are cells. */

unsigned raster_symbol(const raster *tiles, size_t tile);

/* The cell's character in its problem's alphabet, or 0 where the ground has none to show. */
char raster_letter(const raster *tiles, size_t tile);

/* Of a key or a door: its symbol if that is one letter or digit, and otherwise 0. */
char raster_lock_letter(const raster *tiles, size_t tile);

/* The way that the flow, or a one-way cell, points: a keypad digit (8 is north), or 0. */
char raster_flow(const raster *tiles, size_t tile);
char raster_heading(const raster *tiles, size_t tile);

/* The tile beyond a side, across a seam too. False at an edge that does not wrap. */
bool raster_step(const raster *tiles, tile_place at, int side, tile_place *beyond);

/* Whichever of the two cells names it. */
bool raster_has_thin_wall(const raster *tiles, tile_place at, int side);

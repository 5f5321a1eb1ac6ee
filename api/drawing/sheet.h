/* A scene laid out as tiles. A tile is one cell, or a square of cells where the grid is huge. */
#ifndef API_DRAWING_SHEET_H
#define API_DRAWING_SHEET_H

#include "api/drawing/palette.h"
#include "api/drawing/scene.h"

/* Pixels round the tiles, so that a badge on the edge stays whole. */
#define SHEET_MARGIN 12

typedef enum {
    MARK_START = 1,
    MARK_GOAL = 2,
    MARK_MARKED = 4,
    MARK_ENTRANCE = 8,
    MARK_EXIT = 16,
} mark;

typedef struct {
    const scene *picture;
    int32_t shrink;        /* cells along a tile's side */
    int32_t zoom;          /* pixels along a tile's side */
    int32_t width, height; /* in tiles */
    colour wall;
    uint8_t *inks, *marks; /* row by row; marks are sets of `mark` */
} sheet;

/* Shrinks the grid until neither side has more than `most_tiles`. */
api_code sheet_lay_out(api_call *call, const scene *picture, int32_t most_tiles, sheet *page);

static inline size_t sheet_tile_count(const sheet *page) {
    return (size_t)page->width * page->height;
}

static inline size_t sheet_tile_of(const sheet *page, maze_point cell) {
    return (size_t)(cell.y / page->shrink) * page->width + cell.x / page->shrink;
}

static inline fill sheet_fill(const sheet *page, size_t tile) {
    return page->inks[tile] / INK_SHADES;
}

/* Moves `tile` on, unless it is there, to the next with any of those marks. False if none has. */
bool sheet_find_mark(const sheet *page, unsigned kinds, size_t *tile);

/* The pixels that `tiles` take in the picture, both margins included. */
static inline int32_t sheet_pixels(const sheet *page, int32_t tiles) {
    return tiles * page->zoom + 2 * SHEET_MARGIN;
}

/* The three below are for a sheet that is not shrunk, whose tiles are cells. */

/* The cell's character in its problem's alphabet, or 0 where the ground has none to show. */
char sheet_letter(const sheet *page, size_t tile);

/* The way that the flow, or a one-way cell, points: a keypad digit (8 is north), or 0. */
char sheet_flow(const sheet *page, size_t tile);
char sheet_heading(const sheet *page, size_t tile);

#endif

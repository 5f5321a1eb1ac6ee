/* A map, wherever it came from: what JSON grids and file readers give, the store keeps, drawings
 * show and points are resolved against. It owns nothing. */
#pragma once

#include "api/call.h"
#include "api/symbols/legend.h"
#include "solver/list.h"

typedef LIST_OF(maze_point) cell_list;

/* Where the cells lie in the user's units. */
typedef struct {
    bool is_set;
    bool y_is_up;
    double origin[2]; /* the centre of the top-left cell */
    double cell;
} map_frame;

typedef struct {
    const char *name;
    maze_point at; /* a cell, as the solver numbers them */
} map_place;

typedef struct {
    const map_place *items; /* in the order of strcmp, each name once */
    size_t count;
} map_places;

/* A Tiled map's cells were sorted by the keys of one legend, so no other key can mean anything. */
typedef struct {
    bool are_fixed;
    const char *const *items; /* symbol_keys, in the order of strcmp */
    size_t count;
} map_keys;

typedef struct {
    /* What the solver is told: each cell's symbol, each symbol's terrain, portals and diagonals. */
    maze_ground_spec spec;

    /* What only the API knows. */
    /* The user's name for each symbol, or NULL for a bare terrain, which no legend changes. With no
     * list, symbols are bytes as legend_of_bytes takes them. */
    const char *const *names;
    map_legend legend;           /* which gave the named symbols their terrains */
    bool in_arrays;              /* the user's rows are lists of cells, and not strings */
    size_t open_cells;           /* of a stored map */
    const uint32_t *symbol_uses; /* of a stored map, the cells with each symbol; or NULL */
    bool lettered;     /* the symbols are a problem's own alphabet, worth showing as they are */
    bool has_no_marks; /* a Moving AI map, whose S, E and G are kinds of ground */
    bool has_lines;    /* a maze of lines, whose thin walls are no part of what a room holds */
    bool has_origin;   /* an infinite Tiled map, whose cell [0, 0] is the tile `origin` */
    maze_point origin;
    map_frame frame;
    map_places places;
    map_keys keys;
    const char *absent_file;     /* that a Tiled map came without, and so lacks places; or NULL */
    const struct image *picture; /* that it was read from, or NULL; a stored map keeps none */
} map_description;

/* Sets a rectangle of cells. */
typedef struct {
    maze_point at, to; /* its top-left and bottom-right cells */
    const char *name;  /* of their new symbol; NULL for a bare terrain */
    maze_terrain terrain;
    bool names_walls; /* its `set` has "walls", if only an empty list */
} map_edit;

/* In order: of two edits to one cell, the later one counts. */
typedef struct {
    const map_edit *items;
    size_t count;
} map_edits;

static inline uint16_t map_symbol_at(const map_description *map, int32_t x, int32_t y) {
    const maze_ground_spec *spec = &map->spec;
    if (spec->wide_cells) return spec->wide_cells[(size_t)y * (size_t)spec->grid.width + (size_t)x];
    return (uint8_t)spec->grid.rows[y][x];
}

static inline maze_terrain map_terrain_of(const map_description *map, size_t symbol) {
    return symbol < map->spec.legend_size ? map->spec.legend[symbol] : (maze_terrain){0};
}

/* The name of a symbol, which may be spelled in `room`; NULL for a bare terrain. */
const char *map_name_of(const map_description *map, size_t symbol, char room[SYMBOL_NUMBER_ROOM]);

/* The cells that hold the symbol of this name, row by row. They last for the call. */
api_code map_find_symbol(api_call *call, const map_description *map, const char *name,
                         maze_points *cells);

/* Gives the map this legend, and its named symbols their terrains by it; some may have none. A file
 * reader sets the cells and their names, and then calls this with the legend of its format. */
api_code map_set_legend(api_call *call, map_description *map, map_legend legend);

/* The same, but what the map's legend says still holds where `top` is silent. */
api_code map_overlay_legend(api_call *call, map_description *map, const map_legend *top);

/* What symbols mean. */
#pragma once

#include "api/symbols/key.h"

#include <maze/ground.h>
#include <string.h>

/* A Tiled tile's id is its low 28 bits; the rest flip and turn its picture. 0 is no tile. */
#define TILED_ID_MASK 0x0fffffffu

/* clang-format off */
#define GRID_WALL {.kind = MAZE_WALL}
#define GRID_OPEN(price) {.kind = MAZE_OPEN, .cost = (price)}
/* clang-format on */

typedef struct {
    const char *name; /* as the user spelled it */
    const char *key;  /* its symbol_key */
    maze_terrain terrain;
} legend_entry;

/* The first of its parts that covers a symbol counts. Zeroed, it is the built-in legend. */
typedef struct {
    const legend_entry *entries; /* in strcmp's order of keys, each key once */
    size_t count;
    bool costs;        /* each number is its own cost */
    maze_terrain rest; /* "default"; it or `costs` switches the built-in meanings off */
} map_legend;

/* Undefined where the legend gives the key no meaning. */
maze_terrain legend_meaning(const map_legend *legend, const char *key);

/* The entry for just this key, or NULL. */
const legend_entry *legend_find(const map_legend *legend, const char *key);

/* Puts entries in order. Returns one whose key comes twice, or NULL. */
const legend_entry *legend_sort(legend_entry *entries, size_t count);

/* The same, but it keeps one entry of each key, and returns how many that leaves. */
size_t legend_sort_unique(legend_entry *entries, size_t count);

/* Makes `legend` say what `top` says, and what it said before where `top` is silent. False when out
 * of memory. */
bool legend_overlay(map_legend *legend, const map_legend *top, arena *pool);

/* Grids of one byte a cell need no list of names: the byte is an ASCII character, or a number plus
 * '0', so that digits are the same in both. */
enum { ASCII_SYMBOLS = 128, BYTE_SYMBOLS = 256 };

/* The meanings of such bytes: ASCII_SYMBOLS of them, or BYTE_SYMBOLS for numbers. A space has one
 * only if the legend names it, since it may be a separator. NULL when out of memory. */
const maze_terrain *legend_of_bytes(const map_legend *legend, bool numbers, arena *pool);

/* The legend "keys": a to z are keys and A to Z their doors, and @ is open. */
extern const map_legend legend_of_keys;

/* Whether the legend says just what that one does. */
bool legend_is_of_keys(const map_legend *legend);

/* Whether the start's mark is @, as under "keys", where S is a door. */
bool legend_starts_at_sign(const map_legend *legend);

static inline bool kinds_match(const char *one, const char *other) {
    return one == other || (one && other && strcmp(one, other) == 0);
}

static inline bool terrains_match(maze_terrain one, maze_terrain other) {
    return one.kind == other.kind && one.heading == other.heading && one.cost == other.cost &&
           one.thin_walls == other.thin_walls && kinds_match(one.key, other.key) &&
           kinds_match(one.door, other.door);
}

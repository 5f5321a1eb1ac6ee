/* The ground: a grid with its costs, one-way cells and portals, packed for searching. */
#ifndef MAZE_GROUND_H
#define MAZE_GROUND_H

#include <maze/workspace.h>

#define MAZE_MIN_COST 0.01
#define MAZE_MAX_COST 10000.0
#define MAZE_MAX_SIZE 64

typedef enum { MAZE_UNDEFINED, MAZE_WALL, MAZE_OPEN } maze_terrain_kind;

typedef enum { MAZE_ANY_WAY, MAZE_EAST, MAZE_WEST, MAZE_SOUTH, MAZE_NORTH } maze_heading;

/* What a symbol means. A zeroed terrain is undefined, and refused where the grid uses it. */
typedef struct {
    maze_terrain_kind kind;
    maze_heading heading; /* no step from or onto the cell may go against it */
    double cost;          /* of entering an open cell, times the step's length */
} maze_terrain;

/* How many of the two cells beside a diagonal step must be open. */
typedef enum {
    MAZE_DIAGONAL_NEVER,
    MAZE_DIAGONAL_NO_WALLS,
    MAZE_DIAGONAL_ONE_WALL,
    MAZE_DIAGONAL_ALWAYS,
} maze_diagonal;

typedef struct {
    maze_point from, to;
    double cost;
    bool two_way;
    /* One-way: the jump is the only move out of `from`. Two-way: a step onto either end must be
     * followed by the jump, which starting or landing there neither fires nor allows. */
    bool forced;
} maze_portal;

typedef struct {
    const maze_portal *items;
    size_t count;
} maze_portals;

/* Everything here is borrowed for maze_ground_create alone. */
typedef struct {
    maze_rows grid;
    const uint16_t *wide_cells; /* width * height symbols in place of grid.rows; or NULL */
    const maze_terrain *legend; /* indexed by symbol; symbols past its end are undefined */
    size_t legend_size;
    maze_portals portals;
    maze_diagonal diagonal;
} maze_ground_spec;

/* Who moves on a ground, for one call. Zeroed: one cell, by the ground's own rule. */
typedef struct {
    maze_points block; /* cells that count as walls */
    int32_t size;      /* covers size x size cells from its top-left one; 0 means 1 */
    bool has_diagonal;
    maze_diagonal diagonal; /* replaces the ground's rule when has_diagonal is set */
} maze_mover;

/* Never changes once built, so any number of threads may search it. */
typedef struct maze_ground maze_ground;

/* The ground takes its memory from the workspace's allocator, and may outlive the workspace. */
MAZE_API maze_status maze_ground_create(maze_workspace *workspace, const maze_ground_spec *spec,
                                        maze_ground **ground);
MAZE_API void maze_ground_destroy(maze_ground *ground);

#endif

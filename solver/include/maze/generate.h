/* Solvable mazes from a seed, in the form that each problem's solver takes. */
#ifndef MAZE_GENERATE_H
#define MAZE_GENERATE_H

#include <maze/ground.h>

typedef enum {
    MAZE_KIND_CORN,
    MAZE_KIND_PORTAL,
    MAZE_KIND_DUEL,
    MAZE_KIND_BINARY,
    MAZE_KIND_ROUTE, /* '.' open and '#' walls */
} maze_kind;

typedef enum {
    MAZE_STYLE_MAZE,    /* winding corridors */
    MAZE_STYLE_ROOMS,   /* rooms joined by doors */
    MAZE_STYLE_SCATTER, /* open ground strewn with obstacles */
} maze_style;

typedef struct {
    maze_kind kind;
    maze_style style;
    int32_t width, height; /* at least two cells in all */
    uint64_t seed;
} maze_recipe;

/* There is always a way from start to goal. Corn and duel grids also show the two as letters. */
typedef struct {
    maze_rows grid;
    maze_point start, goal;
    maze_portals portals; /* of a portal maze */
    maze_points queries;  /* of a binary maze */
} maze_generated;

/* Takes time and memory in proportion to the cells. A recipe gives the same maze on every
 * platform. */
MAZE_API maze_status maze_generate(maze_workspace *workspace, const maze_recipe *recipe,
                                   maze_generated *maze);

#endif

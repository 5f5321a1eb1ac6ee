/* Seeded random grids and grounds, and workspaces to solve them in. */
#pragma once

#include <maze/maze.h>

typedef struct {
    uint64_t state;
} dice;

/* From 0 to just below `sides`. */
int roll(dice *random, int sides);
bool chance(dice *random, int percent);

enum { SAMPLE_PORTALS = 40, SAMPLE_BLOCKS = 8 };

/* A ground and a mover, described as a caller would. It points into itself: do not copy it. */
typedef struct {
    maze_ground_spec spec;
    maze_mover mover;
    char *cells; /* row by row */
    const char **rows;
    maze_terrain legend[256];
    maze_portal portals[SAMPLE_PORTALS];
    maze_point blocks[SAMPLE_BLOCKS];
} sample;

/* '#' is a wall, '<' '>' '^' 'v' are one-way, '~' costs 3, and the rest is open at cost 1. */
sample *sample_create(int32_t width, int32_t height);
sample *sample_draw(const char *drawing); /* rows end in '/' or at the end */
void sample_destroy(sample *ground);

/* Scattered walls, rooms or corridors of '#' and '.'; sides straddle the widths of vectors. */
sample *sample_walls(dice *random, int32_t largest);

/* One corridor that runs to and fro, along the rows or `upright`. */
sample *sample_snake(int32_t length, int32_t lanes, bool upright);

/* Adds a random mix of costs, one-way cells, portals, a diagonal rule, blocks and a size, and often
 * a shape as well. */
void sample_add_features(dice *random, sample *ground);

/* Adds some of thin walls, floors, hexagons, wrap and a round mover, and takes away what the solver
 * would refuse beside them. */
void sample_add_shape(dice *random, sample *ground);

/* The options, but for those that the solver would refuse on this ground. */
maze_route_options sample_options(const sample *ground, maze_route_options wanted);

void sample_add_portal(sample *ground, maze_portal portal);
char *sample_cell(const sample *ground, maze_point at);
maze_point sample_point(dice *random, const sample *ground);
maze_point sample_open_point(dice *random, const sample *ground); /* usually open */

/* Workspaces differ by `variant` in the instruction set they use, among those this CPU has. */
maze_workspace *workspace_for(int variant, const maze_workspace_options *options);

/* The site of the sample's ground and mover; it lasts until site_destroy. */
maze_site site_create(maze_workspace *workspace, const sample *ground, bool indexed);
void site_add_movers_index(maze_workspace *workspace, maze_site *site);
void site_destroy(maze_site *site);

/* What a cell reaches in two legs over plain cells.
 *
 * The first leg runs along a spine: a diagonal, or a column where there are no diagonal steps.
 * The second is a straight rib off it. Either may have no length. Between any two cells there is a
 * shortest way made of such moves from subgoal to subgoal.
 *
 *     o - - - - -
 *       \ - - - s
 *         \ - -
 *           \ - s                                                                               */
#ifndef SOLVER_INDEX_VIEW_H
#define SOLVER_INDEX_VIEW_H

#include "solver/grid/ways.h"
#include "solver/index/subgoals.h"
#include "solver/list.h"

typedef struct {
    maze_point origin;
    int32_t reach[WAY_COUNT]; /* steps each way over plain cells */
} view;

typedef LIST_OF(maze_point) point_list;

view view_from(const subgoals *map, maze_point origin);

/* Whether two legs over plain cells lead to `target`. */
bool view_reaches(const subgoals *map, const view *from, maze_point target);

/* Replaces `seen` by the subgoals that the view reaches and that no nearer one stands in for.
 * False when out of memory. */
bool view_subgoals(const subgoals *map, const view *from, pool *memory, point_list *seen);

/* Where the spine from `from` meets the rib to `to`. */
maze_point view_bend(const subgoals *map, maze_point from, maze_point to);

/* Whether those two legs are clear of walls, subgoals or not. */
bool view_is_clear(const subgoals *map, maze_point from, maze_point to);

#endif

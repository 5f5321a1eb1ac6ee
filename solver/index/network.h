/* The graph of subgoals while it is being contracted. It lives in the workspace's scratch. */
#ifndef SOLVER_INDEX_NETWORK_H
#define SOLVER_INDEX_NETWORK_H

#include "solver/index/layout.h"

typedef struct {
    arc *items;
    uint32_t count, capacity;
} arc_list;

/* Nodes go by their subgoal numbers. Each edge is an arc at both ends, until one is removed. */
typedef struct {
    maze_workspace *workspace;
    const subgoals *map;
    maze_point *cells;
    arc_list *arcs;
    LIST_OF(course_fork) forks;
    size_t edge_count;
    uint64_t work, next_poll;
} network;

/* Any of these fails with MAZE_TOO_LARGE once the network has cost too much memory or work. */

/* Joins the subgoals that see each other. */
maze_status network_create(maze_workspace *workspace, const subgoals *map, network *net);

/* Joins the far ends of two arcs of `middle`, in place of any longer edge between them. */
maze_status network_add_shortcut(network *net, uint32_t middle, const arc *one, const arc *other);

/* Counts work, in arcs looked at, and heeds a request to stop. */
maze_status network_spend(network *net, uint64_t work);

/* Takes the node out of its neighbours' lists. Its own stays, as its arcs upwards. */
void network_remove(network *net, uint32_t node);

#endif

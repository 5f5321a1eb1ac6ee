/* The one best-first loop: A* or Dijkstra's algorithm, on any search space. */
#pragma once

#include "solver/search/frontier.h"
#include "solver/workspace.h"

enum { EXPAND_BATCH = 64 };

/* A space numbers its nodes and keeps their costs and parents as suits it. It embeds this as its
 * first member, calls best_first_begin, queues its roots and calls best_first_run. In both of its
 * functions `floor` is the lowest key still open. */
typedef struct search_space {
    /* Relaxes the edges out of at most EXPAND_BATCH nodes, and queues each node that gains by its
     * cost plus its estimate. A node may come again, or before its cost is final. The nodes lie in
     * the frontier: read them all before the first frontier_push into the current bucket. */
    maze_status (*expand)(struct search_space *space, const uint32_t *nodes, size_t count,
                          double floor);
    bool (*is_finished)(struct search_space *space, double floor);
    size_t check_interval;   /* nodes to take between two calls of that, if it is slow */
    bool is_guided;          /* keys include an estimate */
    const uint64_t *visited; /* where the space counts the nodes that it has reached */
    frontier open;
} search_space;

/* Keys start at `first_key`. Most edges add from `cheapest_step` to `widest_step` to a cost. */
maze_status best_first_begin(maze_workspace *workspace, search_space *space, double first_key,
                             double cheapest_step, double widest_step);
maze_status best_first_run(maze_workspace *workspace, search_space *space);

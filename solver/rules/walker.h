/* The edges of a ground's graph, as a mover who faces some way and may break walls pays for them.
 */
#pragma once

#include "solver/grid/graph.h"
#include "solver/rules/facing.h"
#include "solver/specialized.h"

/* It points into itself. */
typedef struct {
    maze_workspace *workspace;
    const maze_ground *ground; /* the mover's */
    /* Where it may step: the mover's ground or `breached`, whose walls are open but for blocks. */
    const maze_ground *walkable;
    maze_ground breached;
    uint8_t *moves;                                           /* on that */
    double turn_cost, turn_costs[FACING_COUNT][FACING_COUNT]; /* times the ground's scale */
    uint32_t most_breaks;
} walker;

/* What a loop over moves is compiled for. With all of them it is right for any walker. */
enum { WITH_TURNS = 1, WITH_BREAKS = 2, WITH_PORTS_OR_SEAMS = 4, WITH_ALL = 7 };

typedef struct {
    uint32_t node;
    maze_point at;
    unsigned facing;
    double cost;
    bool breaks_wall;
} walker_move;

void walker_init(walker *self, maze_workspace *workspace, const maze_ground *ground,
                 const maze_mover *mover);

/* Lists the moves. It first takes the whole ground, and then any box of cells that have changed. */
maze_status walker_list_moves(walker *self, maze_points block, box changed);

static inline unsigned walker_needs(const walker *self) {
    return (self->turn_cost > 0 ? WITH_TURNS : 0) | (self->most_breaks ? WITH_BREAKS : 0) |
           (ground_has(self->ground, FEATURE_PORTALS | FEATURE_WRAP) ? WITH_PORTS_OR_SEAMS : 0);
}

/* Calls `visit` for each jump from the node, and each step in one of `dirs`. A link between the two
 * ports of a cell is passed at once. */
SPECIALIZED maze_status walker_each_move(const walker *self, unsigned with, uint32_t node,
                                         unsigned facing, unsigned dirs, void *context,
                                         maze_status (*visit)(void *, unsigned with, walker_move)) {
    const maze_ground *ground = self->ground;
    const bool is_port = with & WITH_PORTS_OR_SEAMS && graph_is_port(ground, node);
    const maze_point at = is_port ? graph_point(ground, node) : ground_point(ground, node);
    bool departs = !is_port || port_is_departure(node, FORWARD);
    const port_link *link;
    for (uint32_t cursor = 0;
         is_port && (link = graph_next_link(self->walkable, FORWARD, node, &cursor));) {
        MAZE_TRY(workspace_poll_every(self->workspace, POLL_ROWS, cursor));
        const maze_point exit = graph_point(ground, link->to);
        departs |= !link->is_jump;
        if (link->is_jump && ground_is_open(ground, at) && ground_is_open(ground, exit))
            MAZE_TRY(
                visit(context, with,
                      (walker_move){link->to, exit, UNFACED, link->cost * ground->scale, false}));
    }
    for (; departs && dirs; dirs &= dirs - 1) {
        const unsigned dir = __builtin_ctz(dirs);
        const maze_point to =
            with & WITH_PORTS_OR_SEAMS ? ground_step(ground, at, dir) : point_step(at, dir);
        const uint32_t cell = ground_cell(ground, to);
        const bool breaks = with & WITH_BREAKS && !ground_is_open(ground, to);
        const double step = breaks ? ground->scale : ground_step_cost(ground, cell, dir);
        MAZE_TRY(visit(
            context, with,
            (walker_move){with & WITH_PORTS_OR_SEAMS ? graph_arrival(ground, cell, FORWARD) : cell,
                          to, dir, with & WITH_TURNS ? step + self->turn_costs[facing][dir] : step,
                          breaks}));
    }
    return MAZE_OK;
}

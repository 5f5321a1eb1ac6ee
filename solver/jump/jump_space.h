/* Jump point search: a best-first search over the cells where a shortest way may have to turn. */
#pragma once

#include "solver/grid/mover.h"
#include "solver/jump/jump_graph.h"
#include "solver/search/best_first.h"
#include "solver/search/planes.h"
#include "solver/search/query.h"

/* It needs diagonals, too. */
enum { JUMP_FEATURES = FEATURE_DIAGONALS };

typedef struct {
    fan_target aim;
    exact_length best; /* so far */
} jump_target;

/* It starts zeroed but for `visited`, and serves any number of searches of one mover. */
typedef struct jump_space {
    search_space space;
    jump_graph graph;
    uint64_t *visited;
    turn_sample sample; /* of no cells until it is taken */
    uint32_t search;    /* the number of this one */
    LIST_OF(jump_target) targets;
    size_t awaited;      /* the first so many of them may yet gain */
    uint32_t last_point; /* on the best way to a lone one */
    point_list corners;
} jump_space;

/* Whether the ground has few enough turns for it, or is corridors. */
bool jump_space_suits(jump_space *self, const maze_ground *ground, size_t target_count);

static inline bool jump_space_is_set_up(const jump_space *self) {
    return self->search;
}

/* To one goal. */
maze_status jump_space_route(jump_space *self, maze_workspace *workspace, const mover_ground *mover,
                             const route_query *query, search_result *result);

/* To some targets. */
maze_status jump_space_one_to_many(jump_space *self, search_planes *planes,
                                   const mover_ground *mover, one_to_many query);

/* A tour as a travelling salesman problem: the cheapest cycle through all the nodes. The edge from
 * the end to the start is so cheap that every good cycle has it. */
#pragma once

#include "solver/tour/leg_table.h"

enum { NEIGHBOURS = 10 };

/* Whole numbers, so that sums are exact and a search never goes round in circles. */
typedef int64_t weight;

typedef struct {
    weight cost;
    uint32_t node;
} neighbour;

typedef struct {
    uint32_t count; /* more than NEIGHBOURS */
    bool directed;  /* otherwise each edge costs the same both ways */
    weight *costs;  /* [from * count + to] */
    weight tie;     /* lengths that differ by no more than this differ by rounding alone */
    neighbour (*nearest)[NEIGHBOURS]; /* the most promising edges out of each node, by cost */
    const uint32_t *stages;           /* of each node */
    const uint32_t *first_order;      /* one that is known to have a way for every leg */
} salesman;

typedef struct {
    uint32_t *nodes;  /* in the order of their visits */
    uint32_t *places; /* of each node in `nodes` */
    weight length;
} cycle;

/* `first_order` and `stages` are those of precedence_order, and are borrowed. */
maze_status salesman_create(maze_workspace *workspace, const leg_table *table,
                            const uint32_t *first_order, const uint32_t *stages, salesman *problem);

static inline weight salesman_cost(const salesman *problem, uint32_t from, uint32_t to) {
    return problem->costs[(size_t)from * problem->count + to];
}

/* The two neighbours of a node in a cycle. */
enum { BEFORE, AFTER };

static inline uint32_t cycle_beside(const salesman *problem, const cycle *tour, uint32_t node,
                                    unsigned side) {
    const uint32_t place = tour->places[node], last = problem->count - 1;
    if (side == AFTER) return tour->nodes[place == last ? 0 : place + 1];
    return tour->nodes[place ? place - 1 : last];
}

bool cycle_create(maze_workspace *workspace, const salesman *problem, cycle *tour);

/* Sets the places and the length from the nodes. */
void cycle_measure(const salesman *problem, cycle *tour);

/* The search space of (node, facing, walls broken). A node keeps only the labels that no other of
 * its own dominates. */
#pragma once

#include "solver/rules/labels.h"
#include "solver/rules/ray_space.h"
#include "solver/rules/toll.h"
#include "solver/search/best_first.h"
#include "solver/search/estimate.h"
#include "solver/search/path_buffer.h"

typedef struct {
    uint32_t root;
    unsigned facing, first_steps; /* at the root; the steps are a set of directions */
    const bitmap *stations;       /* cells where a walk ends, unless it begins there; or NULL */
    enum {
        WALK_EVERYWHERE,
        WALK_TO_ANY_STATION,
        WALK_TO_NODE,    /* to `last_node`, a station, paying for the turn to `last_facing` */
        WALK_TO_TARGETS, /* until all of them are known */
    } end;
    maze_points targets; /* open cells; unless it walks to each, they only guide it */
    uint32_t last_node;
    unsigned last_facing;
} walk_query;

/* Start it zeroed but for `mover` and `visited`. */
typedef struct {
    search_space space;
    const walker *mover;
    uint64_t *visited;
    label_store labels;
    walk_query query;
    estimate guide;
    /* A search for a goal that has spent its budget of labels starts again with these. */
    ray_space rays;
    toll_field tolls;
    bool by_rays, by_tolls, has_budget, is_spent;
    double first_key, least_rest; /* the estimate at the root, and the lowest since */
    bool limits_breaks;
    uint32_t expanded; /* the label whose moves are being tried */
    uint32_t coasting; /* its only successor, if that is to follow at once */
    bool may_coast;
    int longest_coast;
    LIST_OF(uint32_t) arrivals; /* the labels on stations, of which some are dropped */
    uint32_t best;              /* the cheapest label that ends the search, or NO_LABEL */
    double best_cost;
} walk_space;

maze_status walk_search(walk_space *walk, walk_query query);

/* After a search, the cheapest label on the cell, or NO_LABEL. */
uint32_t walk_label_on(const walk_space *walk, maze_point at);

/* Appends the cells from the label's parent back to the root, to a path that runs backward. */
maze_status walk_trace(const walk_space *walk, uint32_t id, path_buffer *path);

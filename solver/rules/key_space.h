/* The search space of (node, facing, keys held). Its edges are passages between stations, or single
 * moves where stations are so many that passages do not pay. */
#pragma once

#include "solver/rules/key_bounds.h"

typedef struct {
    maze_point start; /* the mover can stand there */
    unsigned facing;
    key_set held;      /* at the outset */
    key_set sought;    /* the other kinds that matter */
    key_set wanted;    /* of those, the ones to fetch before the end */
    maze_points goals; /* open cells; with none, the last wanted key is the end */
} key_query;

/* It points into itself. */
typedef struct {
    search_space space;
    station_graph map;
    key_bounds bounds;
    label_store labels; /* a node's list holds those that were expanded, the latest first */
    hash_table states;
    key_query query;
    bool to_every_goal;
    size_t settled_stations; /* then, how many of the stations need no more search */
    uint32_t expanded, best;
    double floor;
    uint64_t passage_allowance, relaxed;
} key_space;

void key_space_init(key_space *keys, engine *searches, walk_space *walk);

/* The cheapest way to the end. */
maze_status key_space_route(key_space *keys, key_query query, path_buffer *path,
                            search_result *result);

/* Leaves each goal's cost in its station. */
maze_status key_space_touch_goals(key_space *keys, key_query query);

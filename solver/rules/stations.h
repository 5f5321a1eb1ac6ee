/* The cells where keys make a difference, and the passages that lead from one to the next. */
#pragma once

#include "solver/rules/hash_table.h"
#include "solver/rules/walk_space.h"

typedef struct {
    maze_point at;
    key_set key, door;
    key_set doors_beside; /* on which its diagonal steps depend */
    bool is_goal;
    bool is_dead_end; /* every way through it comes back to the cell before */
    double touched;   /* the least cost of any state on it so far */
} station;

/* A cheapest way to a station that passes no other, and so is the same whatever is held. */
typedef struct {
    double cost;
    uint32_t node, station;
    unsigned facing;
} passage;

typedef struct {
    size_t first, count;
} passage_range;

/* Start it zeroed but for `walk`. The ground's bitmap must be the mover's own: doors open and shut
 * in it, and are all open between calls. */
typedef struct {
    walk_space *walk;
    LIST_OF(station) stations;
    bitmap cells;
    hash_table numbers; /* by cell, from 1 */
    LIST_OF(passage) passages;
    LIST_OF(passage_range) ranges;
    hash_table range_numbers; /* by the state that they leave, from 1 */
    uint64_t passage_work;    /* the labels spent on finding passages */
} station_graph;

/* The stations are the goals, the keys that are `sought`, the doors that are not `held`, and with
 * diagonal steps the cells beside those doors. */
maze_status stations_find(station_graph *map, key_set held, key_set sought, maze_points goals);

/* NULL if the cell is none. */
station *station_at(const station_graph *map, maze_point at);

/* Leaves only the doors of these keys open. */
void stations_open_doors(const station_graph *map, key_set keys);

/* The directions in which a mover who holds the label's keys can step, or at least would come to a
 * door. */
unsigned stations_steps(const station_graph *map, const label *from);

/* The passages from the label. Unless `may_search`, *found is NULL if they are not known yet. */
maze_status stations_passages(station_graph *map, const label *from, bool may_search,
                              const passage_range **found);

/* Appends a passage's cells, from its last but one, to a path that runs backward. */
maze_status stations_trace_passage(const station_graph *map, const label *from, const label *to,
                                   path_buffer *path);

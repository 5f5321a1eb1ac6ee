/* A finished hierarchy, from inside.
 *
 * Its nodes are the subgoals, numbered from the most important down. Arcs lead only upwards, to
 * smaller numbers, and between any two nodes some shortest way goes up arcs and then down them.
 * The topmost nodes, the core, also have labels: all the hubs where such a way can peak. */
#pragma once

#include "solver/index/length.h"
#include "solver/index/shortcut_path.h"

typedef struct {
    exact_length length;
    uint32_t to;
    shortcut_path path;
} arc;

typedef struct {
    const arc *begin, *end;
} arc_range;

/* A hub in the low bits, and the length to it in the rest. */
typedef uint64_t label_entry;
enum { HUB_BITS = 16 };

typedef struct {
    const label_entry *begin, *end; /* by ascending hub, so the node itself comes last */
} hub_label;

typedef struct hierarchy {
    subgoals map;
    uint32_t *node_of; /* by subgoal number */
    maze_point *cells;
    uint32_t *first_arc; /* one more than there are nodes */
    arc *arcs;
    path_split *splits;
    uint32_t split_count, core_count;
    hub_label *labels;
    size_t label_entries; /* in all */
} hierarchy;

static inline arc_range arcs_of(const hierarchy *graph, uint32_t node) {
    return (arc_range){graph->arcs + graph->first_arc[node],
                       graph->arcs + graph->first_arc[node + 1]};
}

static inline uint32_t entry_hub(label_entry entry) {
    return entry & ((1U << HUB_BITS) - 1);
}

static inline exact_length entry_length(label_entry entry) {
    return entry >> HUB_BITS;
}

/* Hub labels, which spare searches the densely joined top of the hierarchy. */
#pragma once

#include "solver/index/hierarchy_data.h"

/* Labels as many of the topmost nodes as fit a bound on memory, and so sets the core. */
maze_status hub_labels_build(maze_workspace *workspace, arena *memory, hierarchy *graph);

/* The length that a node's label gives to the hub, or NO_LENGTH. */
exact_length hub_labels_length(const hierarchy *graph, uint32_t node, uint32_t hub);

/* The first arc of the way to a hub in the node's label, other than the node itself. */
const arc *hub_labels_first_arc(const hierarchy *graph, uint32_t node, uint32_t hub);

/* The least length to each hub over several labels. */
typedef struct {
    exact_length *lengths; /* by hub; NO_LENGTH but for those in `hubs` */
    uint32_t *hubs;
    size_t count;
} hub_table;

/* Makes an empty table in the scratch. False when out of memory. */
bool hub_table_create(maze_workspace *workspace, uint32_t core_count, hub_table *table);

/* Takes in a label whose node is `so_far` away. */
void hub_table_merge(hub_table *table, hub_label merged, exact_length so_far);

/* The shortest way from the label's node through a hub of the table; NO_LENGTH if none. */
exact_length hub_table_meet(const hub_table *table, hub_label met);

/* Whether the hub is needless, because a way through a higher one is as short. */
bool hub_table_can_spare(const hub_table *table, const hierarchy *graph, uint32_t hub);

void hub_table_clear(hub_table *table);

/* Derives each label from those of the nodes above it. */
#include "solver/index/hub_labels.h"

#include <string.h>

/* Every search starts by clearing a table as long as the core, so the core is bounded too. */
enum { MOST_CORE = 1 << 15, MOST_ENTRIES = 1 << 22 };
_Static_assert(MOST_CORE <= 1 << HUB_BITS, "an entry must be able to name any hub");

bool hub_table_create(maze_workspace *workspace, uint32_t core_count, hub_table *table) {
    exact_length *lengths = scratch_take(workspace, core_count, sizeof *lengths);
    *table = (hub_table){lengths, scratch_take(workspace, core_count + 1, sizeof *table->hubs), 0};
    if (!lengths || !table->hubs) return false;
    for (uint32_t hub = 0; hub < core_count; hub++) lengths[hub] = NO_LENGTH;
    return true;
}

void hub_table_merge(hub_table *table, hub_label merged, exact_length so_far) {
    exact_length *lengths = table->lengths;
    uint32_t *end = table->hubs + table->count;
    for (const label_entry *entry = merged.begin; entry < merged.end; entry++) {
        uint32_t hub = entry_hub(*entry);
        exact_length known = lengths[hub];
        lengths[hub] = length_min(known, so_far + entry_length(*entry));
        *end = hub;
        end += known == NO_LENGTH;
    }
    table->count = end - table->hubs;
}

exact_length hub_table_meet(const hub_table *table, hub_label met) {
    exact_length best = NO_LENGTH;
    for (const label_entry *entry = met.begin; entry < met.end; entry++)
        best = length_min(best, table->lengths[entry_hub(*entry)] + entry_length(*entry));
    return best;
}

bool hub_table_can_spare(const hub_table *table, const hierarchy *graph, uint32_t hub) {
    hub_label own = graph->labels[hub];
    for (size_t i = own.end - own.begin - 1; i--;)
        if (table->lengths[entry_hub(own.begin[i])] + entry_length(own.begin[i]) <=
            table->lengths[hub])
            return true;
    return false;
}

void hub_table_clear(hub_table *table) {
    for (size_t i = 0; i < table->count; i++) table->lengths[table->hubs[i]] = NO_LENGTH;
    table->count = 0;
}

exact_length hub_labels_length(const hierarchy *graph, uint32_t node, uint32_t hub) {
    const label_entry *entry = graph->labels[node].begin;
    for (size_t count = graph->labels[node].end - entry; count > 1; count -= count / 2)
        entry += entry_hub(entry[count / 2]) <= hub ? count / 2 : 0;
    return entry_hub(*entry) == hub ? entry_length(*entry) : NO_LENGTH;
}

const arc *hub_labels_first_arc(const hierarchy *graph, uint32_t node, uint32_t hub) {
    exact_length length = hub_labels_length(graph, node, hub);
    const arc *up = arcs_of(graph, node).begin;
    while (up->to < hub || up->length + hub_labels_length(graph, up->to, hub) != length) up++;
    return up;
}

static int compare_hubs(const void *a, const void *b) {
    return (int)entry_hub(*(const label_entry *)a) - (int)entry_hub(*(const label_entry *)b);
}

/* Writes the node's label and returns its size, or 0 if a length is too great for an entry. */
static size_t derive_label(const hierarchy *graph, uint32_t node, hub_table *table,
                           label_entry *entries) {
    hub_table_clear(table);
    arc_range ups = arcs_of(graph, node);
    for (const arc *up = ups.begin; up < ups.end; up++)
        hub_table_merge(table, graph->labels[up->to], up->length);
    size_t count = 0;
    for (size_t i = 0; i < table->count; i++) {
        uint32_t hub = table->hubs[i];
        if (hub_table_can_spare(table, graph, hub)) continue;
        if (table->lengths[hub] > entry_length(UINT64_MAX)) return 0;
        entries[count++] = table->lengths[hub] << HUB_BITS | hub;
    }
    qsort(entries, count, sizeof *entries, compare_hubs);
    entries[count++] = node;
    return count;
}

maze_status hub_labels_build(maze_workspace *workspace, arena *memory, hierarchy *graph) {
    uint32_t most = graph->map.count < MOST_CORE ? graph->map.count : MOST_CORE;
    label_entry *derived = scratch_take(workspace, most, sizeof *derived);
    graph->labels = arena_allocate(memory, most, sizeof *graph->labels);
    hub_table table;
    if (!derived || !graph->labels || !hub_table_create(workspace, most, &table))
        return MAZE_NO_MEMORY;
    graph->core_count = 0;
    graph->label_entries = 0;
    while (graph->core_count < most && graph->label_entries < MOST_ENTRIES) {
        MAZE_TRY(workspace_poll(workspace));
        size_t count = derive_label(graph, graph->core_count, &table, derived);
        if (!count) break;
        label_entry *kept = arena_allocate(memory, count, sizeof *kept);
        if (!kept) return MAZE_NO_MEMORY;
        memcpy(kept, derived, count * sizeof *kept);
        graph->labels[graph->core_count++] = (hub_label){kept, kept + count};
        graph->label_entries += count;
    }
    return MAZE_OK;
}

/* Builds a hierarchy: finds the subgoals, joins and contracts them, then labels the top. */
#include "solver/index/hierarchy.h"

#include "solver/index/contraction.h"
#include "solver/index/hub_labels.h"
#include "solver/index/jump_hints.h"

#include <string.h>

enum { MOST_SUBGOALS = 2 << 20 };
enum { CACHE_LINE = 64, MOST_PREFETCHED = 1 << 20, PREFETCHED_PER_ROUTE = 16 << 10 };

/* Copies the contracted graph out of the scratch, with its nodes renumbered by `order`. */
static maze_status keep_graph(const subgoal_graph *joined, const uint32_t *order, arena *memory,
                              hierarchy *graph) {
    uint32_t count = graph->map.count;
    graph->node_of = arena_allocate(memory, count, sizeof *graph->node_of);
    graph->cells = arena_allocate(memory, count, sizeof *graph->cells);
    graph->first_arc = arena_allocate(memory, count + 1, sizeof *graph->first_arc);
    graph->arcs = arena_allocate(memory, joined->edge_count, sizeof *graph->arcs);
    graph->splits = arena_allocate(memory, joined->splits.count, sizeof *graph->splits);
    if (!graph->node_of || !graph->cells || !graph->first_arc || !graph->arcs || !graph->splits)
        return MAZE_NO_MEMORY;
    graph->split_count = joined->splits.count;
    memcpy(graph->splits, joined->splits.items, joined->splits.count * sizeof *graph->splits);
    arc *kept = graph->arcs;
    graph->first_arc[0] = 0;
    for (uint32_t node = 0; node < count; node++) {
        MAZE_TRY(workspace_poll(joined->workspace));
        graph->node_of[order[node]] = node;
        graph->cells[node] = joined->cells[order[node]];
        arc_list ups = joined->arcs[order[node]];
        for (uint32_t i = 0; i < ups.count; i++)
            *kept++ =
                (arc){ups.items[i].length, graph->node_of[ups.items[i].to], ups.items[i].path};
        graph->first_arc[node + 1] = kept - graph->arcs;
    }
    return MAZE_OK;
}

static maze_status build(maze_workspace *workspace, arena *memory, const bitmap *open,
                         maze_diagonal diagonal, const hierarchy **built) {
    hierarchy *graph = arena_allocate(memory, 1, sizeof *graph);
    if (!graph) return MAZE_NO_MEMORY;
    MAZE_TRY(subgoals_find(workspace, memory, open, diagonal, MOST_SUBGOALS, &graph->map));
    MAZE_TRY(jump_hints_build(workspace, memory, &graph->map));
    subgoal_graph joined;
    MAZE_TRY(subgoal_graph_create(workspace, &graph->map, &joined));
    uint32_t *order = scratch_take(workspace, graph->map.count, sizeof *order);
    if (!order) return MAZE_NO_MEMORY;
    MAZE_TRY(contract_graph(&joined, order));
    MAZE_TRY(keep_graph(&joined, order, memory, graph));
    MAZE_TRY(hub_labels_build(workspace, memory, graph));
    *built = graph;
    return MAZE_OK;
}

maze_status hierarchy_build(maze_workspace *workspace, arena *memory, const bitmap *open,
                            maze_diagonal diagonal, const hierarchy **built) {
    arena own = {.allocator = memory->allocator};
    *built = NULL;
    maze_status status = build(workspace, &own, open, diagonal, built);
    if (status == MAZE_OK) arena_adopt(memory, &own);
    arena_free(&own);
    return status == MAZE_TOO_LARGE ? MAZE_OK : status;
}

static void prefetch(const void *begin, size_t size) {
    for (size_t at = 0; at < size; at += CACHE_LINE)
        __builtin_prefetch((const char *)begin + at, 0, 2);
}

/* A batch finds the caches cold, and would wait for one line after another. */
void hierarchy_prefetch(const hierarchy *graph, size_t route_count) {
    const subgoals *map = &graph->map;
    const size_t cells = (size_t)map->open.width * map->open.height, count = map->count;
    const struct {
        const void *begin;
        size_t size;
    } parts[] = {
        {graph->node_of, count * sizeof *graph->node_of},
        {graph->cells, count * sizeof *graph->cells},
        {graph->first_arc, count * sizeof *graph->first_arc},
        {graph->labels, graph->core_count * sizeof *graph->labels},
        {map->open.words, cells / 8},
        {map->non_subgoals.words, cells / 8},
        {map->columns.words, cells / 8},
        {map->first_number, cells / 64 * sizeof *map->first_number},
        {graph->arcs, graph->first_arc[count] * sizeof *graph->arcs},
        {graph->splits, graph->split_count * sizeof *graph->splits},
        {map->hints, cells},
    };
    size_t left = route_count < MOST_PREFETCHED / PREFETCHED_PER_ROUTE
                      ? route_count * PREFETCHED_PER_ROUTE
                      : MOST_PREFETCHED;
    for (size_t i = 0; i < sizeof parts / sizeof *parts && parts[i].size <= left; i++) {
        prefetch(parts[i].begin, parts[i].size);
        left -= parts[i].size;
    }
    if (graph->label_entries * sizeof(label_entry) > left) return;
    for (const hub_label *each = graph->labels; each < graph->labels + graph->core_count; each++)
        prefetch(each->begin, (each->end - each->begin) * sizeof *each->begin);
}

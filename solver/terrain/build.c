/* Contracts a ground's nodes, first those that need few shortcuts and lie low, down to the core. */
#include "solver/grid/graph.h"
#include "solver/kernels/kernels.h"
#include "solver/terrain/core.h"
#include "solver/terrain/payoff.h"
#include "solver/terrain/shortcuts.h"

#include <math.h>
#include <string.h>

/* Without any of these, a breadth-first search is fast enough. */
enum { UNEVEN_STEPS = FEATURE_COSTS | FEATURE_DIAGONALS | FEATURE_PRICED_PORTALS };

/* Past any of these, building gives up. */
enum { MOST_NODES = 5 << 18, MOST_CELLS = 8 << 20, MOST_ARCS = 12 << 20 };
static const uint64_t MOST_WORK = 2500000000;

enum {
    GROWTH_WEIGHT = 8, /* a shortcut for each arc removed counts as this many levels */
    SLACK = 2,         /* a node nearly due goes now, which saves weighing it once more */
    QUICK_DEGREE = DIRECTION_COUNT, /* up to here a thorough search spares few shortcuts */
    TABLE_ENTRIES_PER_NODE = 4,
    WORK_PER_POLL = 1 << 18,
};

typedef struct {
    arena memory; /* of the hierarchy, until that is whole */
    terrain *ranked;
    remainder_graph rest;
    shortcut_search search;
    uint32_t *ranks; /* by the remainder's numbers */
    uint32_t left;
    size_t arc_count;
    uint64_t next_poll;
} builder;

static bool serves_both_ways(const remainder_edge *edge, trail way_in) {
    return edge->in == edge->out && edge->way < TRAIL_JUMP && trail_reversed(edge->way) == way_in;
}

/* Gives the node the next rank, with arcs for its edges. Without `ways_in` they only lead out. */
static maze_status keep_node(builder *self, uint32_t node, const remainder_edge *edges,
                             size_t count, const trail *ways_in) {
    enum { OUT, BOTH, IN, KINDS };
    terrain_arc sorted[KINDS][MOST_DEGREE];
    size_t counts[KINDS] = {0};
    for (size_t i = 0; i < count; i++) {
        const remainder_edge *edge = &edges[i];
        const size_t kind = ways_in && serves_both_ways(edge, ways_in[i]) ? BOTH : OUT;
        if (edge->out < INFINITY)
            sorted[kind][counts[kind]++] = (terrain_arc){edge->out, edge->other, edge->way};
        if (ways_in && kind == OUT && edge->in < INFINITY)
            sorted[IN][counts[IN]++] = (terrain_arc){edge->in, edge->other, ways_in[i]};
    }
    const size_t total = counts[OUT] + counts[BOTH] + counts[IN];
    if ((self->arc_count += total) > MOST_ARCS) return MAZE_TOO_LARGE;
    terrain_arc *arcs = arena_allocate(&self->memory, total, sizeof *arcs);
    if (!arcs) return MAZE_NO_MEMORY;
    self->ranks[node] = --self->left;
    self->ranked->nodes[self->left] =
        (terrain_node){arcs, counts[OUT], counts[OUT] + counts[BOTH], total};
    for (size_t kind = 0; kind < KINDS; arcs += counts[kind++])
        memcpy(arcs, sorted[kind], counts[kind] * sizeof *arcs);
    return MAZE_OK;
}

/* By the shortcuts just found for the node. */
static maze_status contract(builder *self, uint32_t node) {
    remainder_graph *rest = &self->rest;
    remainder_edge edges[MOST_DEGREE];
    trail ways_in[MOST_DEGREE], way;
    remainder_remove(rest, node, edges, ways_in);
    for (size_t i = 0; i < self->search.shortcut_count; i++) {
        const shortcut added = self->search.shortcuts[i];
        const remainder_edge *in = &edges[added.in], *out = &edges[added.out];
        if (!trail_join(&rest->workspace->scratch, &rest->pairs, ways_in[added.in], out->way, &way))
            return MAZE_NO_MEMORY;
        MAZE_TRY(remainder_connect(rest, in->other, out->other, in->in + out->out, way));
    }
    return keep_node(self, node, edges, rest->nodes[node].count, ways_in);
}

/* Brings the node's priority up to date, and leaves its shortcuts in self->search. */
static maze_status weigh(builder *self, uint32_t node, bool is_thorough) {
    const maze_workspace *workspace = self->rest.workspace;
    remainder_node *own = &self->rest.nodes[node];
    workspace->kernels->find_shortcuts(&self->search, node, is_thorough);
    own->priority = GROWTH_WEIGHT * self->search.shortcut_count / (2 * own->count + 1) + own->level;
    if (self->search.work < self->next_poll) return MAZE_OK;
    self->next_poll = self->search.work + WORK_PER_POLL;
    return self->search.work > MOST_WORK ? MAZE_TOO_LARGE : workspace_poll(workspace);
}

/* Contracts those of the waiting nodes that are due, in the order of their cells, which is kind to
 * the cache. The others go on waiting. */
static maze_status contract_due(builder *self, uint32_t *waiting, unsigned due) {
    const uint32_t count = self->left;
    for (uint32_t i = 0, kept = 0; i < count; i++) {
        const uint32_t node = waiting[i];
        const remainder_node *own = &self->rest.nodes[node];
        bool goes = own->priority <= due && own->level <= due + SLACK &&
                    self->left > self->ranked->core_count;
        if (goes) MAZE_TRY(weigh(self, node, false));
        goes = goes && own->priority <= due + SLACK;
        if (goes && own->count > QUICK_DEGREE && self->search.shortcut_count)
            MAZE_TRY(weigh(self, node, true));
        if (goes)
            MAZE_TRY(contract(self, node));
        else
            waiting[kept++] = node;
    }
    return MAZE_OK;
}

static maze_status prepare_search(builder *self) {
    maze_workspace *workspace = self->rest.workspace;
    const size_t count = self->rest.count, degree = count < MOST_DEGREE ? count : MOST_DEGREE;
    const size_t places = (count < degree * degree ? count : degree * degree) + 2;
    shortcut_search *search = &self->search;
    search->nodes = self->rest.nodes;
    search->place_of = scratch_take_zeroed(workspace, count, sizeof *search->place_of);
    search->near = scratch_take(workspace, places, sizeof *search->near);
    search->costs = scratch_take(workspace, places * MOST_LANES, sizeof *search->costs);
    search->shortcuts = scratch_take(workspace, degree * degree, sizeof *search->shortcuts);
    return search->place_of && search->near && search->costs && search->shortcuts ? MAZE_OK
                                                                                  : MAZE_NO_MEMORY;
}

static maze_status rank_nodes(builder *self) {
    maze_workspace *workspace = self->rest.workspace;
    terrain *ranked = self->ranked;
    self->left = ranked->count = self->rest.count;
    ranked->core_count =
        (uint32_t)fmin(sqrt(TABLE_ENTRIES_PER_NODE * ranked->count), ranked->count);
    ranked->nodes = arena_allocate(&self->memory, ranked->count, sizeof *ranked->nodes);
    self->ranks = scratch_take(workspace, ranked->count, sizeof *self->ranks);
    uint32_t *waiting = scratch_take(workspace, ranked->count, sizeof *waiting);
    if (!ranked->nodes || !self->ranks || !waiting) return MAZE_NO_MEMORY;
    MAZE_TRY(prepare_search(self));
    for (uint32_t node = 0; node < ranked->count; node++) waiting[node] = node;
    for (unsigned due = 0; self->left > ranked->core_count; due++)
        MAZE_TRY(contract_due(self, waiting, due));
    for (uint32_t i = 0; i < ranked->core_count; i++) {
        const remainder_node *own = &self->rest.nodes[waiting[i]];
        MAZE_TRY(keep_node(self, waiting[i], own->items, own->count, NULL));
    }
    return MAZE_OK;
}

static maze_status number_by_rank(const builder *self) {
    const terrain *ranked = self->ranked;
    for (uint32_t rank = 0; rank < ranked->count; rank++) {
        MAZE_TRY(workspace_poll_every(self->rest.workspace, POLL_NODES, rank));
        const terrain_node node = ranked->nodes[rank];
        for (size_t i = 0; i < node.count; i++)
            node.arcs[i].other = self->ranks[node.arcs[i].other];
    }
    for (uint32_t node = 0; node < graph_node_count(ranked->ground); node++)
        if (ranked->rank_of[node] != UINT32_MAX)
            ranked->rank_of[node] = self->ranks[ranked->rank_of[node]];
    return MAZE_OK;
}

static maze_status build(maze_workspace *workspace, const maze_ground *ground, builder *self) {
    terrain *ranked = self->ranked = arena_allocate(&self->memory, 1, sizeof *ranked);
    uint32_t *rank_of = arena_allocate(&self->memory, graph_node_count(ground), sizeof *rank_of);
    if (!ranked || !rank_of) return MAZE_NO_MEMORY;
    *ranked = (terrain){.ground = ground, .rank_of = rank_of};
    MAZE_TRY(remainder_create(workspace, ground, rank_of, &self->rest));
    MAZE_TRY(rank_nodes(self));
    MAZE_TRY(number_by_rank(self));
    const trail_pairs pairs = self->rest.pairs;
    ranked->pairs = arena_allocate(&self->memory, pairs.count, sizeof *pairs.items);
    if (!ranked->pairs) return MAZE_NO_MEMORY;
    if (pairs.count) memcpy(ranked->pairs, pairs.items, pairs.count * sizeof *pairs.items);
    MAZE_TRY(core_tabulate(workspace, &self->memory, ranked));
    return terrain_sample_work(workspace, ranked);
}

maze_status terrain_build(maze_workspace *workspace, arena *memory, const maze_ground *ground,
                          const terrain **built) {
    *built = NULL;
    if (!ground_has_only(ground, TERRAIN_FEATURES) || !ground_has(ground, UNEVEN_STEPS) ||
        ground_cell_count(ground) > MOST_CELLS ||
        bitmap_count(&ground->open) + ground->portals.count > MOST_NODES)
        return MAZE_OK;
    builder self = {.memory.allocator = memory->allocator};
    const maze_status status = build(workspace, ground, &self);
    if (status != MAZE_OK) {
        arena_free(&self.memory);
        return status == MAZE_TOO_LARGE ? MAZE_OK : status;
    }
    arena_adopt(memory, &self.memory);
    *built = self.ranked;
    return MAZE_OK;
}

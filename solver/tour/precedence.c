/* Nodes with ways to and from the same others form a group, and the strongly connected components
 * of the groups are the stages. There is an order only if the stages form a chain.
 *
 * That is nearly always enough, as each stage is one group. But a stop on a forced two-way portal
 * lets the mover past it, so a way from A to B and one from B to C need not make one from A to C.
 * The question is then that of a Hamiltonian path, and a walk over the groups backtracks. */
#include "solver/tour/precedence.h"

#include "solver/grid/bitmap.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t first, size; /* its nodes: the first, and the rest through `next_in_group` */
    uint32_t reach;       /* the groups that it leads to in any number of legs */
    uint32_t stage_start; /* the first group of its stage */
    uint32_t visits;
    uint32_t met; /* how many groups the walk had met at its latest visit */
} group;

typedef struct {
    uint32_t group, met_before;
} visit;

typedef struct {
    maze_workspace *workspace;
    const leg_table *table;
    uint32_t *next_in_group;
    group *groups;
    uint32_t group_count;
    bitmap ways; /* a row for each node, with a bit for each that it leads to */
    visit *walk;
    uint32_t walked;
} precedence;

static bool leads(const bitmap *ways, uint32_t from, uint32_t to) {
    return bitmap_get(ways, (maze_point){to, from});
}

static bool same_row(const bitmap *bits, uint32_t a, uint32_t b) {
    return !memcmp(bitmap_row(bits, a), bitmap_row(bits, b), bits->row_words * sizeof(uint64_t));
}

static maze_status find_groups(precedence *self) {
    const uint32_t count = self->table->count;
    bitmap no_way_from;
    if (!bitmap_create(&self->workspace->scratch, count, count, &self->ways) ||
        !bitmap_create(&self->workspace->scratch, count, count, &no_way_from))
        return MAZE_NO_MEMORY;
    for (uint32_t from = 0; from < count; from++) {
        MAZE_TRY(workspace_poll_every(self->workspace, POLL_ROWS, from));
        for (uint32_t to = 0; to < count; to++) {
            if (from == to || leg_distance(self->table, from, to) < INFINITY)
                bitmap_put(&self->ways, (maze_point){to, from}, true);
            else
                bitmap_put(&no_way_from, (maze_point){from, to}, true);
        }
    }
    for (uint32_t node = 0; node < count; node++) {
        MAZE_TRY(workspace_poll_every(self->workspace, POLL_ROWS, node));
        group *home = self->groups, *const end = self->groups + self->group_count;
        while (home < end && !(same_row(&self->ways, home->first, node) &&
                               same_row(&no_way_from, home->first, node)))
            home++;
        if (home == end) self->groups[self->group_count++] = (group){0};
        self->next_in_group[node] = home->first;
        home->first = node;
        home->size++;
    }
    return MAZE_OK;
}

static int by_falling_reach(const void *left, const void *right) {
    const group *a = left, *b = right;
    return a->reach != b->reach ? (int)(b->reach - a->reach) : (int)(a->first - b->first);
}

/* Sorts the groups by stage, through Warshall's transitive closure. */
static maze_status find_stages(precedence *self, bool *is_chain) {
    group *const groups = self->groups, *const end = groups + self->group_count;
    bitmap closure;
    if (!bitmap_copy(&self->workspace->scratch, &self->ways, &closure)) return MAZE_NO_MEMORY;
    const size_t words = closure.row_words;
    for (const group *via = groups; via < end; via++) {
        MAZE_TRY(workspace_poll_every(self->workspace, POLL_ROWS, via - groups));
        const uint64_t *onward = bitmap_row(&closure, via->first);
        for (const group *from = groups; from < end; from++) {
            if (!leads(&closure, from->first, via->first)) continue;
            uint64_t *row = bitmap_row(&closure, from->first);
            for (size_t word = 0; word < words; word++) row[word] |= onward[word];
        }
    }
    for (group *from = groups; from < end; from++)
        for (const group *to = groups; to < end; to++)
            from->reach += leads(&closure, from->first, to->first);
    qsort(groups, self->group_count, sizeof *groups, by_falling_reach);
    *is_chain = true;
    for (uint32_t i = 1; i < self->group_count; i++) {
        *is_chain &= leads(&closure, groups[i - 1].first, groups[i].first);
        groups[i].stage_start =
            groups[i].reach == groups[i - 1].reach ? groups[i - 1].stage_start : i;
    }
    return MAZE_OK;
}

/* The first group from `next` on that the walk may go to, or group_count. It leaves a stage only
 * when that is done, and comes back to a group only when it has met a new one since. */
static uint32_t next_step(const precedence *self, uint32_t next, uint32_t met) {
    const group *here = &self->groups[self->walk[self->walked - 1].group];
    for (; next < self->group_count; next++) {
        const group *there = &self->groups[next];
        if (there->stage_start > met) break;
        if (there->visits < there->size && there->met < met &&
            leads(&self->ways, here->first, there->first))
            return next;
    }
    return self->group_count;
}

/* Looks for a walk that visits each group at least once, and no more often than it has nodes. */
static maze_status find_walk(precedence *self, bool *found) {
    uint32_t next = 0, met = 0;
    for (size_t steps = 0; met < self->group_count; steps++) {
        MAZE_TRY(workspace_poll_every(self->workspace, POLL_NODES, steps));
        if (next < self->group_count) {
            group *entered = &self->groups[next];
            self->walk[self->walked++] = (visit){next, entered->met};
            met += !entered->visits++;
            entered->met = met;
            next = next_step(self, entered->stage_start, met);
        } else {
            const visit undone = self->walk[--self->walked];
            if (!self->walked) break;
            group *left = &self->groups[undone.group];
            met -= !--left->visits;
            left->met = undone.met_before;
            next = next_step(self, undone.group + 1, met);
        }
    }
    *found = met == self->group_count;
    return MAZE_OK;
}

/* The first visit to a group takes all its nodes but one for each later visit. */
static void list_nodes(precedence *self, uint32_t *order, uint32_t *stages) {
    for (uint32_t i = 0, stage = 0; i < self->walked; i++) {
        group *here = &self->groups[self->walk[i].group];
        stage += i && here->stage_start != self->groups[self->walk[i - 1].group].stage_start;
        for (here->visits--; here->size > here->visits; here->size--) {
            *order++ = here->first;
            stages[here->first] = stage;
            here->first = self->next_in_group[here->first];
        }
    }
}

maze_status precedence_order(maze_workspace *workspace, const leg_table *table, uint32_t *order,
                             uint32_t *stages, bool *found) {
    precedence self = {workspace, table,
                       .next_in_group = scratch_take(workspace, table->count, sizeof(uint32_t)),
                       .groups = scratch_take(workspace, table->count, sizeof(group)),
                       .walk = scratch_take(workspace, table->count, sizeof(visit))};
    if (!self.next_in_group || !self.groups || !self.walk) return MAZE_NO_MEMORY;
    MAZE_TRY(find_groups(&self));
    MAZE_TRY(find_stages(&self, found));
    if (*found) MAZE_TRY(find_walk(&self, found));
    if (*found) list_nodes(&self, order, stages);
    return MAZE_OK;
}

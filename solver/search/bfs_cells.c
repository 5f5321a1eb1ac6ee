/* Drives the kernel that works off the queue, and takes the steps that it stops at. */
#include "solver/search/bfs_cells.h"

#include "solver/kernels/kernels.h"
#include "solver/search/seams.h"
#include "solver/search/stretch.h"

#include <string.h>

enum { ENTRIES_PER_CALL = 1024, ENTRIES_PER_POLL = 8192 };

/* A runner is a waiting entry of a queue so short that all may coast along their corridors.
 * Coasting so far suggests long corridors, so it is tried again just past the next corner. */
enum { LONG_COAST = 16, MOST_RUNNERS = 12, FIRST_SPAN = 64 };

/* The kernel knows no seams, so it is made to stop at their cells as it does at portal cells. */
static void mark_seams(const search_planes *planes) {
    const maze_ground *ground = planes->ground;
    for (maze_point at = {0, 0}; seam_find(ground, &at); at.x++)
        planes->marks[ground_cell(ground, at)] |= MARK_SIDES;
}

static maze_status begin(bfs *run, maze_points starts, maze_points goals) {
    bfs_cells *self = (bfs_cells *)run;
    uint64_t deltas[STRAIGHT_COUNT];
    for (unsigned dir = 0; dir < STRAIGHT_COUNT; dir++)
        deltas[dir] = (1ULL << BFS_LEVEL_SHIFT) +
                      ((uint64_t)ground_offset(run->planes->ground, dir) << BFS_CELL_SHIFT);
    step_table_fill(&self->steps, deltas);
    self->queue.count = self->head = 0;
    self->patience = ENTRIES_PER_CALL / 16;
    planes_anchor(run->planes, starts);
    planes_anchor(run->planes, goals);
    MAZE_TRY(planes_widen(run->planes, 1));
    mark_seams(run->planes);
    return MAZE_OK;
}

static maze_status queue_steps(bfs *run, uint32_t cell, unsigned dirs, uint8_t mark,
                               uint64_t level) {
    bfs_cells *self = (bfs_cells *)run;
    if (!LIST_RESERVE(&run->planes->workspace->scratch, &self->queue, STRAIGHT_COUNT))
        return MAZE_NO_MEMORY;
    for (; dirs; dirs &= dirs - 1) {
        const unsigned dir = __builtin_ctz(dirs);
        const uint64_t next = ground_neighbour(run->planes->ground, cell, dir);
        self->queue.items[self->queue.count++] =
            (level + 1) << BFS_LEVEL_SHIFT | next << BFS_CELL_SHIFT | mark | opposite(dir);
    }
    return MAZE_OK;
}

/* Does the kernel's work for a cell that neither side has. */
static maze_status claim(bfs *run, uint32_t cell, uint8_t mark, uint64_t level) {
    search_planes *planes = run->planes;
    const uint8_t dirs = planes->marks[cell] & STRAIGHT_DIRECTIONS, side = mark & MARK_SIDES;
    planes->marks[cell] = mark;
    planes->visited++;
    if (bfs_keeps_costs(run)) planes->costs[cell] = bfs_cost(run, level);
    return side == MARK_FROM_START || run->goal_side_spreads
               ? queue_steps(run, cell, dirs, side, level)
               : MAZE_OK;
}

static maze_status plant(bfs *run, maze_point at, uint8_t side) {
    const uint32_t cell = ground_cell(run->planes->ground, at);
    return run->planes->marks[cell] & MARK_ROOT ? MAZE_OK : claim(run, cell, side | MARK_ROOT, 0);
}

static maze_status leave_port(bfs *run, uint32_t port, uint8_t side, uint64_t level) {
    const uint32_t cell = graph_cell(run->planes->ground, port);
    MAZE_TRY(planes_enter_port(run->planes, port));
    return queue_steps(run, cell, run->planes->marks[cell] & STRAIGHT_DIRECTIONS,
                       side | MARK_OFF_PORTAL, level);
}

/* The kernel stopped at this entry, which steps onto a portal cell, a seam or the other side. */
static maze_status take_rare_step(bfs *run, uint64_t entry) {
    const uint32_t cell = bfs_cell(entry);
    const uint8_t side = entry & MARK_SIDES, mark = run->planes->marks[cell];
    const bfs_visit step = {(uint8_t)entry, entry >> BFS_LEVEL_SHIFT};
    if (portals_have(&run->planes->ground->portals, cell))
        return bfs_enter_portal(run, cell, side, step);
    if ((mark & MARK_SIDES) == MARK_SIDES) return claim(run, cell, step.via, step.level);
    /* The other side got here on its latest turn, or the two would have met before. */
    bfs_meet(run, ground_point(run->planes->ground, cell), side, step,
             (bfs_visit){mark, bfs_other_level(run, side, step.level)});
    return MAZE_OK;
}

/* Moves the waiting entries to the front, and says whether the search still has a purpose. */
static bool tidy_queue(bfs_cells *self) {
    entry_list *queue = &self->queue;
    queue->count -= self->head;
    memmove(queue->items, queue->items + self->head, queue->count * sizeof *queue->items);
    self->head = 0;
    if (!self->run.goal_side_spreads) return !bfs_knows_targets(&self->run);
    uint64_t sides = 0;
    for (size_t i = 0; i < queue->count; i++) sides |= queue->items[i];
    return (sides & MARK_SIDES) == MARK_SIDES;
}

static unsigned heading_of(uint64_t entry) {
    return opposite(entry & MARK_DIRECTION);
}

/* How far, up to `span`, every waiting runner has a straight corridor to itself. */
static size_t clear_span(const bfs_cells *self, size_t span) {
    const search_planes *planes = self->run.planes;
    const uint64_t *first = self->queue.items + self->head,
                   *end = self->queue.items + self->queue.count;
    for (const uint64_t *runner = first; runner < end && span; runner++) {
        if (*runner & MARK_OFF_PORTAL) return 0;
        const unsigned ahead = heading_of(*runner);
        const int32_t cell = (int32_t)bfs_cell(*runner),
                      offset = ground_offset(planes->ground, ahead);
        span = stretch_measure(planes, cell, offset, 1 << ahead | 1 << opposite(ahead), span);
        for (const uint64_t *other = first; other < runner; other++) {
            if (heading_of(*other) != opposite(ahead)) continue;
            const int32_t apart = (int32_t)bfs_cell(*other) - cell, steps = apart / offset;
            if (apart % offset == 0 && steps >= 0) span = lesser((int32_t)span, (steps + 1) / 2);
        }
    }
    return span;
}

static void move_runner(bfs_cells *self, uint64_t *runner, size_t steps) {
    search_planes *planes = self->run.planes;
    const unsigned ahead = heading_of(*runner);
    const ptrdiff_t cell = bfs_cell(*runner), offset = ground_offset(planes->ground, ahead);
    const uint64_t level = *runner >> BFS_LEVEL_SHIFT;
    stretch_mark(planes, cell, offset, (uint8_t)*runner, steps);
    if (bfs_keeps_costs(&self->run))
        for (size_t i = 0; i < steps; i++)
            planes->costs[cell + (ptrdiff_t)i * offset] = bfs_cost(&self->run, level + i);
    *runner += steps * (self->steps.of[1 << ahead][0] - opposite(ahead));
    planes->visited += steps;
}

/* In straight corridors a few runners need not wait for the queue. Moves them all equally far,
 * until one meets anything else; returns how far. */
static size_t coast(bfs_cells *self, uint64_t last_level) {
    uint64_t *first = self->queue.items + self->head, *end = self->queue.items + self->queue.count;
    if (first == end || end - first > MOST_RUNNERS) return 0;
    size_t taken = 0;
    /* The span grows, so that one runner is not measured far beyond where another must stop. */
    for (size_t span = FIRST_SPAN; span < ENTRIES_PER_POLL; span *= 2) {
        const uint64_t levels = last_level + 1 - (end[-1] >> BFS_LEVEL_SHIFT);
        const size_t steps = clear_span(self, levels < span ? levels : span);
        for (uint64_t *runner = first; steps && runner < end; runner++)
            move_runner(self, runner, steps);
        taken += steps;
        if (steps < span) break;
    }
    return taken;
}

/* Returns the entries taken. The less coasting has helped, the later it is tried again. */
static size_t advance(bfs_cells *self, size_t budget, uint64_t last_level) {
    const search_planes *planes = self->run.planes;
    if (last_level > (uint64_t)planes->reach) last_level = planes->reach;
    const size_t head = self->head, runners = self->queue.count - head;
    const size_t coasted = coast(self, last_level);
    self->patience = coasted >= LONG_COAST ? 2 * runners : 2 * self->patience;
    if (self->patience > budget) self->patience = budget;
    planes->workspace->kernels->step_cells(self, self->patience, last_level);
    return coasted * runners + self->head - head;
}

static maze_status drain_queue(bfs *run, uint64_t last_level) {
    bfs_cells *self = (bfs_cells *)run;
    search_planes *planes = run->planes;
    const size_t cells = ground_cell_count(planes->ground);
    const size_t budget = cells < ENTRIES_PER_CALL ? cells : ENTRIES_PER_CALL;
    const bool met_before = run->has_met;
    for (size_t unpolled = 0; run->has_met == met_before;) {
        const uint64_t entry =
            self->head < self->queue.count ? self->queue.items[self->head] : UINT64_MAX;
        const uint64_t level = entry >> BFS_LEVEL_SHIFT, landing = bfs_next_landing(run);
        if (landing <= level && landing <= last_level) {
            MAZE_TRY(bfs_land(run, landing));
            continue;
        }
        if (level > last_level) break;
        MAZE_TRY(planes_widen(planes, (int64_t)level));
        if (planes->marks[bfs_cell(entry)] & ~entry & MARK_SIDES) {
            self->head++;
            MAZE_TRY(take_rare_step(run, entry));
            continue;
        }
        const size_t waiting = self->queue.count - self->head;
        const bool may_have_ended = waiting <= MOST_RUNNERS && self->patience < budget;
        if ((may_have_ended || self->head >= 2 * waiting + budget / 2) && !tidy_queue(self)) break;
        if (!LIST_RESERVE(&planes->workspace->scratch, &self->queue, 4 * budget + STRAIGHT_COUNT))
            return MAZE_NO_MEMORY;
        if ((unpolled += advance(self, budget, landing <= last_level ? landing - 1 : last_level)) <
            ENTRIES_PER_POLL)
            continue;
        unpolled = 0;
        MAZE_TRY(workspace_poll(planes->workspace));
    }
    return MAZE_OK;
}

static maze_status spread(bfs *run, uint64_t last_level) {
    /* The goals were planted first, but the start moves first. */
    const entry_list queue = ((bfs_cells *)run)->queue;
    for (size_t first = 0, end = queue.count; first + 1 < end; first++, end--) {
        const uint64_t entry = queue.items[first];
        queue.items[first] = queue.items[end - 1];
        queue.items[end - 1] = entry;
    }
    return drain_queue(run, last_level);
}

static maze_status gather(bfs *run, const bitmap *reached) {
    MAZE_TRY(drain_queue(run, run->from_start.level));
    run->planes->workspace->kernels->gather_marks(run->planes, reached);
    return MAZE_OK;
}

const bfs_backend BFS_BY_CELLS = {begin, plant, leave_port, spread, NULL, gather};

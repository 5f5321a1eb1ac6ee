/* Prioritized planning, where a mover that finds no way sends those in its way back into line. */
#include "solver/fleet/prioritized.h"

#include "solver/fleet/blockers.h"
#include "solver/fleet/sipp.h"

enum {
    PATIENCE = 48, /* the ticks of delay after which a mover would rather have others make way */
    MOST_BLOCKERS = 4,
    SPARE_SETBACKS = 30,
    SETBACKS_PER_MOVER_WITH_NO_PLAN = 20, /* with one, the work is better spent on that */
};

typedef struct {
    arena memory;
    timetable table;
    sipp search;
    fleet_plan fresh; /* so far; a mover in line counts as if it were alone */
    mover_id *line;   /* the next to plan is last */
    uint32_t waiting;
    uint64_t setbacks;
} planning;

static void send_back(planning *self, mover_id mover) {
    if (mover == NOBODY) return;
    timetable_release(&self->table, &self->fresh.paths[mover]);
    self->fresh.total -= plan_delay(self->table.fleet, &self->fresh, mover);
    self->line[self->waiting++] = mover;
    self->setbacks++;
}

static void send_back_blockers(planning *self, mover_id mover) {
    const instance *fleet = self->table.fleet;
    const uint32_t distance = fleet->tables[mover].from_start;
    mover_id found[MOST_BLOCKERS];
    mover_set blockers = {found, 0, MOST_BLOCKERS};
    self->search.work +=
        blockers_add(&self->table, (wished_way){mover, fleet->starts[mover], 0, distance, distance},
                     &self->search.random, &blockers);
    for (uint32_t i = 0; i < blockers.count; i++) send_back(self, found[i]);
}

/* Round all the others; or else through those that are home, who can as well come later; or else it
 * is the first to try again, without its blockers. */
static maze_status plan_next(maze_workspace *workspace, planning *self) {
    const mover_id mover = self->line[--self->waiting];
    timed_path *path = &self->fresh.paths[mover];
    const uint32_t deadline = sipp_earliest_arrival(&self->table, mover) + PATIENCE;
    MAZE_TRY(sipp_find(workspace, &self->search, mover, deadline, path));
    if (!path->count) {
        self->search.ignores_parked = true;
        MAZE_TRY(sipp_find(workspace, &self->search, mover, deadline + PATIENCE, path));
        self->search.ignores_parked = false;
        for (uint32_t tick = 0; tick < path->count; tick++)
            send_back(self, timetable_who(&self->table, path->items[tick], tick));
    }
    if (path->count) {
        self->fresh.total += plan_delay(self->table.fleet, &self->fresh, mover);
        return timetable_reserve(&self->table, mover, path);
    }
    send_back_blockers(self, mover);
    self->line[self->waiting++] = mover;
    self->setbacks++;
    return MAZE_OK;
}

static bool is_in_vain(const planning *self, const fleet_plan *plan) {
    const uint32_t count = self->table.fleet->count;
    const uint32_t per_mover = plan->total == NO_PLAN ? SETBACKS_PER_MOVER_WITH_NO_PLAN : 1;
    /* Later movers go farther, through more traffic: half of them take under a quarter of the work.
     */
    const double done = 1 - 0.8 * self->waiting / count;
    return (double)self->search.work > done * done * (double)self->search.work_limit ||
           self->fresh.total >= plan->total || self->setbacks > SPARE_SETBACKS + per_mover * count;
}

static maze_status plan_in_turn(maze_workspace *workspace, planning *self, const instance *fleet,
                                fleet_plan *plan) {
    MAZE_TRY(timetable_create(&self->memory, fleet, &self->table));
    timed_path *paths = arena_allocate_zeroed(&self->memory, fleet->count, sizeof *paths);
    self->line = arena_allocate(&self->memory, fleet->count, sizeof *self->line);
    if (!paths || !self->line) return MAZE_NO_MEMORY;
    self->fresh = (fleet_plan){paths, fleet->lower_bound};
    for (uint32_t i = fleet->count; i-- > 0;) self->line[self->waiting++] = fleet->nearest_first[i];
    while (self->waiting) {
        if (is_in_vain(self, plan)) return MAZE_OK;
        MAZE_TRY(workspace_poll(workspace));
        MAZE_TRY(plan_next(workspace, self));
    }
    return plan_keep_better(&workspace->scratch, fleet, plan, &self->fresh);
}

maze_status prioritized_plan(maze_workspace *workspace, const instance *fleet, work_meter *meter,
                             fleet_plan *plan) {
    planning self = {
        .memory = {.allocator = workspace->options.allocator},
        .search = {.table = &self.table, .random = {meter->work}, .work_limit = meter_left(meter)}};
    const maze_status status = plan_in_turn(workspace, &self, fleet, plan);
    meter->work += self.search.work;
    meter->visited += self.search.visited;
    arena_free(&self.memory);
    return status;
}

/* Chooses a neighbourhood round a delayed mover, and plans it again. */
#include "solver/fleet/replanner.h"

enum { SPARE_SHEETS = 1 << 18, WALKS = 5, ATTEMPTS_PER_HESITATION = 8, LONGEST_HESITATION = 4 };

static maze_status start_afresh(replanner *self, const instance *fleet) {
    arena_free(&self->memory);
    *self = (replanner){.memory = self->memory, .search.table = &self->table};
    self->held = arena_allocate_zeroed(&self->memory, fleet->count, sizeof *self->held);
    self->versions = arena_allocate_zeroed(&self->memory, fleet->count, sizeof *self->versions);
    if (!self->held || !self->versions) return MAZE_NO_MEMORY;
    return timetable_create(&self->memory, fleet, &self->table);
}

maze_status replanner_catch_up(maze_workspace *workspace, replanner *self,
                               const shared_plan *shared) {
    const instance *fleet = shared->fleet;
    /* On a large ground, the sheets that searches leave behind would pile up. */
    if (!self->held || self->table.sheet_count > SPARE_SHEETS + shared->plan->total)
        MAZE_TRY(start_afresh(self, fleet));
    for (uint32_t i = 0; i < fleet->count; i++)
        if (self->versions[i] && self->versions[i] != shared->versions[i])
            timetable_release(&self->table, &self->held[i]);
    for (uint32_t i = 0, added = 0; i < fleet->count; i++) {
        if (self->versions[i] == shared->versions[i]) continue;
        if (!path_copy(&self->memory, &self->held[i], &shared->plan->paths[i]))
            return MAZE_NO_MEMORY;
        MAZE_TRY(timetable_reserve(&self->table, i, &self->held[i]));
        self->versions[i] = shared->versions[i];
        MAZE_TRY(workspace_poll_every(workspace, POLL_ROWS, added++));
    }
    return MAZE_OK;
}

/* Follows the mover's path for a while, and from there wishes to arrive sooner than it does. */
static wished_way wish_for(const instance *fleet, mover_id mover, const timed_path *path,
                           random_source *random) {
    const distance_table *distances = &fleet->tables[mover];
    const uint32_t ticks = path_ticks(path);
    const uint32_t parting = random_below(random, 4) ? random_below(random, ticks) : 0;
    wished_way way = {.mover = mover, .distance = distances->from_start};
    for (; way.tick < parting; way.tick++) {
        const uint32_t *at = path->items + way.tick;
        const uint32_t distance = way.distance + distance_rise(distances, at[0], at[1]);
        if (way.tick + 1 + distance >= ticks) break;
        way.distance = distance;
    }
    way.vertex = path->items[way.tick];
    way.arrival = way.tick + way.distance;
    way.arrival += random_below(random, ticks - way.arrival);
    return way;
}

/* The delayed mover first, and then in any order those in its way, and in theirs. */
static void choose_neighbourhood(replanner *self, const shared_plan *shared, mover_id first,
                                 mover_set *chosen) {
    random_source *random = &self->search.random;
    mover_set_add(chosen, first);
    for (int walk = 0; walk < WALKS && chosen->count < chosen->capacity; walk++) {
        const mover_id mover = chosen->items[random_below(random, chosen->count)];
        if (!plan_delay(shared->fleet, shared->plan, mover)) continue;
        const wished_way way = wish_for(shared->fleet, mover, &self->held[mover], random);
        self->search.work += blockers_add(&self->table, way, random, chosen);
    }
    for (uint32_t i = random_below(random, 4) > 0; i < chosen->count; i++) {
        const uint32_t other = i + random_below(random, chosen->count - i);
        const mover_id mover = chosen->items[other];
        chosen->items[other] = chosen->items[i];
        chosen->items[i] = mover;
    }
}

static void release_held(replanner *self, const proposal *made) {
    for (uint32_t i = 0; i < made->count; i++)
        timetable_release(&self->table, &self->held[made->movers[i]]);
}

static maze_status reserve_held(replanner *self, const proposal *made) {
    for (uint32_t i = 0; i < made->count; i++)
        MAZE_TRY(timetable_reserve(&self->table, made->movers[i], &self->held[made->movers[i]]));
    return MAZE_OK;
}

/* Each search may use up only the ticks that the movers after it can spare. */
static maze_status plan_again(maze_workspace *workspace, replanner *self, proposal *made,
                              uint32_t *planned) {
    uint32_t earliest[LARGEST_NEIGHBOURHOOD];
    for (uint32_t i = 0; i < made->count; i++) {
        const timed_path *old = &self->held[made->movers[i]];
        earliest[i] = sipp_earliest_arrival(&self->table, made->movers[i]);
        made->gain += path_ticks(old) - earliest[i];
        self->search.work += 4 * WORK_OF_PATH_TICK * old->count;
    }
    for (uint32_t i = 0; i < made->count; *planned = ++i) {
        timed_path *path = &self->fresh[i];
        const uint32_t deadline = earliest[i] + (made->gain < DEAD_END ? made->gain : DEAD_END);
        /* Two may pass best if the first gives way a little, which its quickest path never does. */
        const bool hesitates = !i && !random_below(&self->search.random, ATTEMPTS_PER_HESITATION);
        self->search.hesitation =
            hesitates ? 1 + random_below(&self->search.random, LONGEST_HESITATION) : 0;
        MAZE_TRY(sipp_find(workspace, &self->search, made->movers[i], deadline, path));
        if (!path->count) break;
        made->gain -= path_ticks(path) - earliest[i];
        MAZE_TRY(timetable_reserve(&self->table, made->movers[i], path));
    }
    return MAZE_OK;
}

maze_status replanner_propose(maze_workspace *workspace, replanner *self, const shared_plan *shared,
                              attempt asked, proposal *made) {
    self->search.random = (random_source){asked.seed};
    self->search.work = WORK_OF_EXPANSION;
    self->search.work_limit = asked.work_limit;
    *made = (proposal){0};
    mover_set chosen = {made->movers, 0, asked.size};
    choose_neighbourhood(self, shared, asked.mover, &chosen);
    made->count = chosen.count;

    uint32_t planned = 0;
    release_held(self, made);
    MAZE_TRY(plan_again(workspace, self, made, &planned));
    for (uint32_t i = 0; i < planned; i++) timetable_release(&self->table, &self->fresh[i]);
    MAZE_TRY(reserve_held(self, made));
    made->work = self->search.work;
    if (planned < made->count) made->count = made->gain = 0;
    if (!made->count) return MAZE_OK;

    made->paths = result_take(workspace, made->count, sizeof *made->paths);
    if (!made->paths) return MAZE_NO_MEMORY;
    for (uint32_t i = 0; i < made->count; i++) {
        made->paths[i] = (timed_path){0};
        if (!path_copy(&workspace->results, &made->paths[i], &self->fresh[i]))
            return MAZE_NO_MEMORY;
        made->work += 6 * WORK_OF_PATH_TICK * made->paths[i].count; /* of adopting it */
    }
    return MAZE_OK;
}

maze_status replanner_adopt(replanner *self, const shared_plan *shared, arena *memory,
                            const proposal *made, bool *adopted) {
    int64_t gain = 0;
    release_held(self, made);
    *adopted = true;
    for (uint32_t i = 0; i < made->count; i++) {
        gain += (int64_t)self->held[made->movers[i]].count - (int64_t)made->paths[i].count;
        *adopted = *adopted && timetable_admits(&self->table, &made->paths[i]);
    }
    *adopted &= gain >= 0;
    for (uint32_t i = 0; *adopted && i < made->count; i++) {
        const mover_id mover = made->movers[i];
        if (!path_copy(memory, &shared->plan->paths[mover], &made->paths[i]) ||
            !path_copy(&self->memory, &self->held[mover], &made->paths[i]))
            return MAZE_NO_MEMORY;
        self->versions[mover] = ++shared->versions[mover];
    }
    if (*adopted) shared->plan->total -= gain;
    return reserve_held(self, made);
}

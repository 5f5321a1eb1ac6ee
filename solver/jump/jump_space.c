/* The jump points as a search space. Keys and lengths are exact lengths. */
#include "solver/jump/jump_space.h"

#include "solver/kernels/kernels.h"
#include "solver/search/corners.h"

/* In straight steps. Jumps are long, and so are the gaps between keys. */
enum { USUAL_SHORTEST_JUMP = 4, USUAL_LONGEST_JUMP = 250 };

/* A jump point costs what so many cells do in a search of cells, and so many targets add one. A
 * turn round a speck counts for more: among them fans are wide, while such a search is seldom
 * misled. */
enum { CELLS_PER_TURN = 6, TARGETS_PER_CELL = 3, MOST_TARGETS = 512, SPECK_WEIGHT = 3 };

static maze_status fan_of(jump_graph *met, uint32_t number, jump_fan *room, const jump_fan **fan) {
    *fan = jump_graph_recall(met, &met->points.items[number]);
    if (*fan) return MAZE_OK;
    *fan = room;
    return jump_graph_scan(met, number, room);
}

static void offer_to_targets(jump_space *self, maze_point from, const fan_extent *extent,
                             exact_length so_far) {
    for (jump_target *target = self->targets.items, *end = target + self->awaited; target < end;
         target++)
        if (fan_reaches(from, extent, &target->aim))
            target->best =
                length_min(target->best, so_far + length_between(from, target->aim.at, true));
}

/* A guided search has one target, its goal. */
SPECIALIZED maze_status expand_point(jump_space *self, const frontier_window *window,
                                     uint32_t number, bool is_guided) {
    jump_graph *met = &self->graph;
    jump_point *point = &met->points.items[number];
    if (point->is_expanded) return MAZE_OK;
    point->is_expanded = true;
    jump_target *goal = self->targets.items;
    const maze_point from = jump_point_cell(point), end_point = goal->aim.at;
    const exact_length so_far = point->length,
                       least = so_far + length_between(from, end_point, true);
    if (is_guided && least >= goal->best) return MAZE_OK;
    jump_fan scanned;
    const jump_fan *fan;
    MAZE_TRY(fan_of(met, number, &scanned, &fan));
    if (!is_guided) {
        offer_to_targets(self, from, &fan->extent, so_far);
    } else if (fan_reaches(from, &fan->extent, &goal->aim)) {
        goal->best = least;
        self->last_point = number;
        return MAZE_OK;
    }
    const jump_edge *edge = met->edges.items + fan->first_edge, *end = edge + fan->edge_count;
    for (; edge < end; edge++) {
        jump_point *next = &met->points.items[*edge >> ARRIVAL_BITS];
        const maze_point to = jump_point_cell(next);
        const exact_length length = so_far + length_between(from, to, true);
        const bool is_new = next->search != self->search;
        if (!is_new && next->length <= length) continue;
        *self->visited += is_new;
        next->length = length;
        next->search = self->search;
        next->parent = number;
        next->arrival = *edge & ((1U << ARRIVAL_BITS) - 1);
        next->is_expanded = false;
        const exact_length key = length + (is_guided ? length_between(to, end_point, true) : 0);
        if (!frontier_push(window, (double)(int64_t)key, *edge >> ARRIVAL_BITS))
            return MAZE_NO_MEMORY;
    }
    return MAZE_OK;
}

static maze_status expand(search_space *space, const uint32_t *nodes, size_t count, double floor) {
    (void)floor;
    jump_space *self = (jump_space *)space;
    uint32_t batch[EXPAND_BATCH];
    for (size_t i = 0; i < count; i++) batch[i] = nodes[i];
    const frontier_window window = frontier_window_of(&space->open);
    while (count--)
        MAZE_TRY(space->is_guided ? expand_point(self, &window, batch[count], true)
                                  : expand_point(self, &window, batch[count], false));
    return MAZE_OK;
}

/* Moves the targets whose length is final behind those that are still awaited. */
static bool is_finished(search_space *space, double floor) {
    jump_space *self = (jump_space *)space;
    jump_target *targets = self->targets.items;
    for (size_t i = self->awaited; i-- > 0;) {
        if (floor <= (double)(int64_t)targets[i].best) continue;
        const jump_target known = targets[i];
        targets[i] = targets[--self->awaited];
        targets[self->awaited] = known;
    }
    return !self->awaited;
}

static maze_status plant(jump_space *self, maze_point at, double key) {
    uint32_t root;
    if (!jump_graph_number(&self->graph, at, &root)) return MAZE_NO_MEMORY;
    jump_point *start = &self->graph.points.items[root];
    *start = (jump_point){start->x, start->y, start->first_fan, .search = self->search,
                          .arrival = AT_START};
    ++*self->visited;
    const frontier_window window = frontier_window_of(&self->space.open);
    return frontier_push(&window, key, root) ? MAZE_OK : MAZE_NO_MEMORY;
}

static maze_status run(jump_space *self, maze_workspace *workspace, const mover_ground *mover,
                       maze_points roots, maze_points targets) {
    const maze_ground *ground = &mover->ground;
    MAZE_TRY(jump_graph_prepare(&self->graph, workspace, &ground->open, ground->diagonal,
                                mover->lifted));
    self->search++;
    self->targets.count = 0;
    if (!LIST_RESERVE(&workspace->scratch, &self->targets, targets.count)) return MAZE_NO_MEMORY;
    self->targets.count = self->awaited = targets.count;
    for (size_t i = 0; i < targets.count; i++) {
        self->targets.items[i] = (jump_target){.aim.at = targets.items[i], .best = NO_LENGTH};
        workspace->kernels->aim_fans(&self->graph.grid, &self->targets.items[i].aim);
    }
    search_space *space = &self->space;
    space->expand = expand;
    space->is_finished = is_finished;
    space->is_guided = roots.count == 1 && targets.count == 1;
    space->check_interval = space->is_guided ? 0 : EXPAND_BATCH;
    space->visited = self->visited;
    const double key =
        space->is_guided ? (double)length_between(*roots.items, *targets.items, true) : 0;
    MAZE_TRY(best_first_begin(workspace, space, key, USUAL_SHORTEST_JUMP * STRAIGHT_LENGTH,
                              USUAL_LONGEST_JUMP * STRAIGHT_LENGTH));
    for (size_t i = 0; i < roots.count; i++) {
        MAZE_TRY(workspace_poll_every(workspace, POLL_NODES, i));
        if (ground_is_open(ground, roots.items[i])) MAZE_TRY(plant(self, roots.items[i], key));
    }
    return best_first_run(workspace, space);
}

static bool trace(jump_space *self, arena *memory) {
    const jump_point *points = self->graph.points.items;
    point_list *corners = &self->corners;
    corners->count = 0;
    maze_point to = self->targets.items->aim.at;
    if (!corners_extend(memory, corners, to)) return false;
    for (const jump_point *point = &points[self->last_point];; point = &points[point->parent]) {
        const maze_point from = jump_point_cell(point);
        if (!corners_extend(memory, corners, point_bend(from, to, true)) ||
            !corners_extend(memory, corners, from))
            return false;
        if (point->arrival == AT_START) break;
        to = from;
    }
    path_reverse(&(path_buffer){.points = *corners});
    return true;
}

/* Corridors have many turns, but fans of one or two jumps. Where corners are cut, ground that
 * looks like corridors may be dense noise. With no estimate, every wide fan would be scanned. */
bool jump_space_suits(jump_space *self, const maze_ground *ground, size_t target_count) {
    if (target_count == 1 && !ground->is_roomy && !diagonal_cuts_corners(ground->diagonal))
        return true;
    if (!self->sample.cells) self->sample = jump_grid_sample(&ground->open);
    const turn_sample seen = self->sample;
    if (target_count > MOST_TARGETS || (target_count > 1 && 2 * seen.by_specks > seen.turns))
        return false;
    const size_t weight = seen.turns + (SPECK_WEIGHT - 1) * seen.by_specks;
    return weight * (CELLS_PER_TURN + target_count / TARGETS_PER_CELL) < seen.cells;
}

maze_status jump_space_route(jump_space *self, maze_workspace *workspace, const mover_ground *mover,
                             const route_query *query, search_result *result) {
    MAZE_TRY(run(self, workspace, mover, (maze_points){&query->start, 1}, query->goals));
    const exact_length best = self->targets.items->best;
    result->distance = length_in_steps(best) * mover->ground.cheapest;
    if (!query->path || best == NO_LENGTH) return MAZE_OK;
    if (!trace(self, &workspace->scratch)) return MAZE_NO_MEMORY;
    result->corners = (maze_points){self->corners.items, self->corners.count};
    return MAZE_OK;
}

maze_status jump_space_one_to_many(jump_space *self, search_planes *planes,
                                   const mover_ground *mover, one_to_many query) {
    const maze_ground *ground = &mover->ground;
    MAZE_TRY(planes_begin(planes, query.sense, PLANE_COSTS));
    planes->ready = ground_box(ground);
    MAZE_TRY(run(self, planes->workspace, mover, query.roots, query.targets));
    for (size_t i = 0; i < query.targets.count; i++) {
        const jump_target *target = &self->targets.items[i];
        planes->costs[ground_cell(ground, target->aim.at)] =
            length_in_steps(target->best) * ground->cheapest;
    }
    return MAZE_OK;
}

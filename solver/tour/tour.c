/* A tour is a matrix, an order found from it, and a route for each leg. */
#include "solver/grid/checks.h"
#include "solver/grid/site.h"
#include "solver/index/index.h"
#include "solver/routing/route.h"
#include "solver/tour/held_karp.h"
#include "solver/tour/population.h"
#include "solver/tour/precedence.h"

#include <maze/tour.h>
#include <stdlib.h>

typedef struct {
    uint32_t cell, stop;
} placed_stop;

/* A line is a row and a column of the matrix: the start's, one for each cell with stops, and the
 * goal's if there is one. */
typedef struct {
    const maze_tour_query *query;
    maze_site site;      /* with nothing blocked under the start */
    placed_stop *placed; /* all stops, by line */
    uint32_t *firsts;    /* where each line's stops begin in `placed`, and so the last one's end */
    maze_point *points;  /* of each line */
    uint32_t *line_of;   /* each stop */
    uint32_t stop_lines;
    uint32_t *order, *skipped;
    maze_tour *tour;
} itinerary;

static maze_route_options leg_options(const maze_tour_query *query) {
    return (maze_route_options){.path = query->path, .fewest_turns = query->fewest_turns};
}

static maze_status check_query(maze_workspace *workspace, const maze_site *site,
                               const maze_tour_query *query) {
    const bitmap *grid = &site->ground->open;
    if (query->stops.count > MAZE_MAX_STOPS)
        return workspace_fail(workspace, MAZE_TOO_LARGE, "stops", -1,
                              "A tour can have up to %d stops", MAZE_MAX_STOPS);
    MAZE_TRY(check_effort(workspace, query->effort));
    MAZE_TRY(check_point(workspace, grid, query->start, "start", -1));
    MAZE_TRY(check_points(workspace, grid, query->stops, "stops"));
    if (query->end == MAZE_END_AT_GOAL)
        MAZE_TRY(check_point(workspace, grid, query->goal, "goal", -1));
    MAZE_TRY(check_route_options(workspace, site->ground, leg_options(query)));
    MAZE_TRY(check_no_memory(workspace, site, "a tour"));
    return check_mover(workspace, site);
}

static maze_status unblock_start(maze_workspace *workspace, maze_point start, maze_mover *mover) {
    maze_point *kept = scratch_take(workspace, mover->block.count, sizeof *kept);
    if (!kept) return MAZE_NO_MEMORY;
    const uint32_t size = greater(mover->size, 1);
    size_t count = 0;
    for (size_t i = 0; i < mover->block.count; i++) {
        const maze_point at = mover->block.items[i];
        if ((uint32_t)(at.x - start.x) >= size || (uint32_t)(at.y - start.y) >= size)
            kept[count++] = at;
    }
    mover->block = (maze_points){kept, count};
    return MAZE_OK;
}

static int by_cell(const void *left, const void *right) {
    const placed_stop *a = left, *b = right;
    return a->cell != b->cell ? (int)(a->cell - b->cell) : (int)(a->stop - b->stop);
}

/* Stops in one cell are made in one go. Only on a forced portal can it pay to stop twice, because
 * a leg that begins there does not fire it. */
static void find_lines(itinerary *self) {
    const maze_ground *ground = self->site.ground;
    const maze_points stops = self->query->stops;
    for (uint32_t i = 0; i < stops.count; i++)
        self->placed[i] = (placed_stop){ground_cell(ground, stops.items[i]), i};
    qsort(self->placed, stops.count, sizeof *self->placed, by_cell);
    uint32_t line = 0;
    self->points[0] = self->query->start;
    for (uint32_t i = 0; i < stops.count; i++) {
        const placed_stop here = self->placed[i];
        if (!i || here.cell != self->placed[i - 1].cell ||
            ground_has(ground, FEATURE_FORCED_PORTALS)) {
            self->firsts[++line] = i;
            self->points[line] = stops.items[here.stop];
        }
        self->line_of[here.stop] = line;
    }
    self->stop_lines = line;
    self->firsts[line + 1] = stops.count;
    self->points[line + 1] =
        self->query->end == MAZE_END_AT_GOAL ? self->query->goal : self->query->start;
}

/* With diagonal steps, an index takes about as long to build as this many searches, or far less. */
static bool index_pays(const maze_site *site, size_t searches) {
    enum { SEARCHES_WORTH_AN_INDEX = 300 };
    return searches >= SEARCHES_WORTH_AN_INDEX && !site->index && mover_changes_nothing(site) &&
           ground_has_only(site->ground, HIERARCHY_FEATURES) &&
           ground_has(site->ground, FEATURE_DIAGONALS);
}

static maze_status find_matrix(maze_workspace *workspace, maze_site site, maze_points points,
                               maze_matrix *matrix) {
    maze_index *own = NULL;
    if (index_pays(&site, points.count)) {
        MAZE_TRY(maze_index_create(workspace, site.ground, &own));
        site.index = own;
    }
    const maze_status status = maze_matrix_find(workspace, &site, points, points, matrix);
    maze_index_destroy(own);
    return status;
}

static bool can_visit(const leg_table *table, uint32_t line, uint32_t end_line) {
    return table->matrix[line] < INFINITY &&
           (table->free_end || table->matrix[line * table->side + end_line] < INFINITY);
}

static maze_status order_nodes(maze_workspace *workspace, const leg_table *table, double effort,
                               uint32_t *order, bool *found, bool *optimal) {
    *optimal = table->count - 2 <= MAZE_EXACT_STOPS;
    if (*optimal) return held_karp_order(workspace, table, order, found);
    uint32_t *stages = scratch_take(workspace, table->count, sizeof *stages),
             *first_order = scratch_take(workspace, table->count, sizeof *first_order);
    if (!stages || !first_order) return MAZE_NO_MEMORY;
    MAZE_TRY(precedence_order(workspace, table, first_order, stages, found));
    if (!*found) return MAZE_OK;
    *optimal = stages[table->count - 1] == table->count - 1; /* there is no other order */
    salesman problem;
    MAZE_TRY(salesman_create(workspace, table, first_order, stages, &problem));
    return population_order(workspace, &problem, *optimal ? 0 : effort, order);
}

/* Gives the tour its outcome, its order and its skipped stops. */
static maze_status order_stops(maze_workspace *workspace, itinerary *self) {
    const maze_tour_query *query = self->query;
    maze_tour *tour = self->tour;
    const uint32_t end_line = query->end == MAZE_END_AT_GOAL ? self->stop_lines + 1 : 0;
    const maze_points points = {self->points, 1 + greater(self->stop_lines, end_line)};
    maze_matrix matrix;
    MAZE_TRY(find_matrix(workspace, self->site, points, &matrix));
    tour->visited = matrix.visited;
    if (matrix.distances[0] == INFINITY) return MAZE_OK;

    uint32_t *lines = scratch_take(workspace, self->stop_lines + 2, sizeof *lines),
             *nodes = scratch_take(workspace, self->stop_lines + 2, sizeof *nodes);
    if (!lines || !nodes) return MAZE_NO_MEMORY;
    leg_table table = {matrix.distances, points.count, lines,
                       .free_end = query->end == MAZE_END_AT_LAST_STOP};
    lines[table.count++] = 0;
    for (uint32_t line = 1; line <= self->stop_lines; line++)
        if (can_visit(&table, line, end_line)) lines[table.count++] = line;
    lines[table.count++] = end_line;
    bool found, optimal;
    MAZE_TRY(order_nodes(workspace, &table, query->effort, nodes, &found, &optimal));
    if (!found) return MAZE_OK;

    for (uint32_t place = 1; place + 1 < table.count; place++) {
        const uint32_t line = lines[nodes[place]];
        for (uint32_t i = self->firsts[line]; i < self->firsts[line + 1]; i++)
            self->order[tour->order_count++] = self->placed[i].stop;
    }
    for (uint32_t stop = 0; stop < query->stops.count; stop++)
        if (!can_visit(&table, self->line_of[stop], end_line))
            self->skipped[tour->skipped_count++] = stop;
    tour->outcome = tour->skipped_count ? MAZE_PARTIAL : MAZE_SOLVED;
    tour->optimal = optimal;
    return MAZE_OK;
}

/* The matrix and the costs are large, so they get a workspace that ends before the legs begin. */
static maze_status order_stops_apart(maze_workspace *workspace, itinerary *self) {
    maze_workspace *apart = maze_workspace_create(&workspace->options);
    if (!apart) return MAZE_NO_MEMORY;
    const maze_status status = order_stops(apart, self);
    if (status != MAZE_OK) workspace->error = apart->error;
    maze_workspace_destroy(apart);
    return status;
}

static maze_status find_reason(maze_workspace *workspace, const itinerary *self) {
    maze_route direct;
    MAZE_TRY(maze_route_find(workspace, &self->site, self->query->start,
                             (maze_points){&self->points[self->stop_lines + 1], 1},
                             (maze_route_options){.path = MAZE_PATH_NONE}, &direct));
    self->tour->reason = direct.outcome == MAZE_SOLVED ? MAZE_NO_ORDER : direct.reason;
    return MAZE_OK;
}

static maze_status find_legs(maze_workspace *workspace, const itinerary *self) {
    const maze_tour_query *query = self->query;
    maze_tour *tour = self->tour;
    tour->leg_count = tour->order_count + (query->end != MAZE_END_AT_LAST_STOP);
    maze_pair *pairs = scratch_take(workspace, tour->leg_count, sizeof *pairs);
    if (!pairs) return MAZE_NO_MEMORY;
    for (size_t i = 0; i < tour->leg_count; i++)
        pairs[i] = (maze_pair){i ? pairs[i - 1].goal : query->start,
                               i < tour->order_count ? query->stops.items[tour->order[i]]
                                                     : self->points[self->stop_lines + 1]};
    maze_routes legs;
    MAZE_TRY(maze_routes_find(workspace, &self->site, pairs, tour->leg_count, leg_options(query),
                              &legs));
    tour->legs = legs.items;
    tour->visited += legs.visited;
    tour->distance = 0;
    for (size_t i = 0; i < tour->leg_count; i++) tour->distance += legs.items[i].distance;
    return MAZE_OK;
}

static maze_status find_tour(maze_workspace *workspace, const maze_site *site,
                             const maze_tour_query *query, maze_tour *tour) {
    MAZE_TRY(check_query(workspace, site, query));
    const size_t stops = query->stops.count;
    itinerary self = {query,
                      *site,
                      .placed = scratch_take(workspace, stops, sizeof *self.placed),
                      .firsts = scratch_take(workspace, stops + 2, sizeof *self.firsts),
                      .points = scratch_take(workspace, stops + 2, sizeof *self.points),
                      .line_of = scratch_take(workspace, stops, sizeof *self.line_of),
                      .order = result_take(workspace, stops, sizeof *self.order),
                      .skipped = result_take(workspace, stops, sizeof *self.skipped),
                      .tour = tour};
    if (!self.placed || !self.firsts || !self.points || !self.line_of || !self.order ||
        !self.skipped)
        return MAZE_NO_MEMORY;
    *tour = (maze_tour){MAZE_UNREACHABLE, .distance = INFINITY, .order = self.order,
                        .skipped = self.skipped};
    MAZE_TRY(unblock_start(workspace, query->start, &self.site.mover));
    find_lines(&self);
    MAZE_TRY(order_stops_apart(workspace, &self));
    /* Either ends the scratch, as any public call does. */
    return tour->outcome == MAZE_UNREACHABLE ? find_reason(workspace, &self)
                                             : find_legs(workspace, &self);
}

maze_status maze_tour_find(maze_workspace *workspace, const maze_site *site,
                           const maze_tour_query *query, maze_tour *tour) {
    return workspace_finish(workspace, find_tour(workspace, site, query, tour));
}

/* Estimates the work of the hierarchy from samples, and that of a search from the area it covers.
 */
#include "solver/index/payoff.h"

#include "solver/grid/box.h"
#include "solver/index/upward_search.h"

enum { SAMPLES = 16, MOST_TRIES = 4096 };

/* Measured on game maps, halls of pillars and noise. Each pair is for 4-way and for 8-way ground.
 */
static const double SEARCH_SETUP[] = {1500, 3000}, ROUTE_CELL[] = {1, 10}, PATH_CELL[] = {10, 30};
static const double ONE_TO_MANY_CELL[] = {0.5, 6}, ONE_TO_MANY_TARGET = 20;
static const double POINT_SETUP = 100, PER_NODE = 10, PER_ARC = 2, PER_HUB = 1;

static double upward_work(const upward_search *up) {
    double work = POINT_SETUP + PER_NODE * (double)up->seeds.count;
    for (unsigned dir = 0; dir < DIRECTION_COUNT; dir++)
        if (dir != EAST && dir != WEST) work += up->from.reach[dir];
    for (size_t i = 0; i < up->below.count; i++) {
        const arc_range ups = arcs_of(up->graph, up->below.items[i]);
        work += 2 * PER_ARC * (double)(ups.end - ups.begin);
    }
    for (size_t i = 0; i < up->access.count; i++) {
        const hub_label hubs = up->graph->labels[up->access.items[i]];
        work += PER_HUB * (double)(hubs.end - hubs.begin);
    }
    return work + PER_NODE * (double)upward_size(up);
}

static size_t spread_samples(const bitmap *open, maze_point cells[SAMPLES]) {
    size_t count = 0;
    for (uint32_t try = 1; try <= MOST_TRIES && count < SAMPLES; try++) {
        cells[count] = box_spread((box){0, 0, open->width, open->height}, try);
        count += bitmap_get(open, cells[count]);
    }
    return count;
}

static double direct_length(const payoff *model, maze_point from, maze_point to) {
    return (double)length_between(from, to, model->has_diagonals) / STRAIGHT_LENGTH;
}

maze_status payoff_sample(maze_workspace *workspace, const hierarchy *graph, payoff *sampled) {
    const bitmap *open = &graph->map.open;
    *sampled = (payoff){.open_cells = (double)bitmap_count(open),
                        .has_diagonals = subgoals_have_diagonals(&graph->map)};
    sampled->open_share = sampled->open_cells / open->width / open->height;
    upward_search up;
    hierarchy_search *search;
    if (!upward_create(workspace, graph, &up)) return MAZE_NO_MEMORY;
    MAZE_TRY(hierarchy_search_create(workspace, graph, &search));
    maze_point cells[SAMPLES] = {{0}};
    const size_t count = spread_samples(open, cells);
    double walked = 1, direct = 1;
    for (size_t i = 0; i < count; i++) {
        up.from = reach_from(&graph->map, cells[i]);
        if (!upward_seed(&up, reach_turns) || !upward_run(&up)) return MAZE_NO_MEMORY;
        sampled->point_work += upward_work(&up) / (double)count;
        hierarchy_way found;
        MAZE_TRY(hierarchy_route(search, cells[i], cells[(i + 1) % count], false, &found));
        if (found.length == INFINITY) continue;
        walked += found.length;
        direct += direct_length(sampled, cells[i], cells[(i + 1) % count]);
    }
    sampled->detour = walked / direct;
    return MAZE_OK;
}

static double open_within(const payoff *model, double area) {
    return fmin(area * model->open_share, model->open_cells);
}

/* A* covers the ellipse round both ends through which a way is no longer than the best. */
bool payoff_favours_route(const payoff *model, maze_point start, maze_points goals) {
    const double indexed = 2 * model->point_work * (double)goals.count;
    const bool eight = model->has_diagonals;
    if (indexed < SEARCH_SETUP[eight]) return true;
    double direct = INFINITY;
    for (size_t i = 0; i < goals.count; i++)
        direct = fmin(direct, direct_length(model, start, goals.items[i]));
    const double length = direct * model->detour;
    const double ellipse = M_PI_4 * length * sqrt(fmax(length * length - direct * direct, 0));
    return indexed < SEARCH_SETUP[eight] + PATH_CELL[eight] * length +
                         ROUTE_CELL[eight] * open_within(model, ellipse);
}

/* A one-to-many search covers the diamond that holds its farthest target. */
bool payoff_favours_matrix(const payoff *model, maze_points sources, maze_points targets) {
    const maze_points roots = sources.count <= targets.count ? sources : targets;
    const maze_points ends = sources.count <= targets.count ? targets : sources;
    const box span = box_holding(ends);
    const bool eight = model->has_diagonals;
    double searched = 0;
    for (const maze_point *root = roots.items; root < roots.items + roots.count; root++) {
        const double reach = greater(greater(root->x - span.left, span.right - root->x),
                                     greater(root->y - span.top, span.bottom - root->y));
        searched += SEARCH_SETUP[eight] + ONE_TO_MANY_TARGET * (double)ends.count +
                    ONE_TO_MANY_CELL[eight] * open_within(model, 2 * reach * reach * model->detour);
    }
    /* Beside its upward search, each point reads or fills the buckets of its hubs. */
    return 2 * model->point_work * (double)(roots.count + ends.count) < searched;
}

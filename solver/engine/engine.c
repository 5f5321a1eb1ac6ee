/* Runs the chosen method, and the next if it gives up. */
#include "solver/engine/engine.h"

#include "solver/index/index.h"
#include "solver/search/plain.h"
#include "solver/search/slack.h"

#include <string.h>

maze_status engine_init(engine *self, maze_workspace *workspace, const maze_site *site) {
    search_planes *planes = &self->planes;
    const maze_ground *ground = &self->mover.ground;
    *planes = (search_planes){workspace, ground, .cost_memory = &workspace->scratch};
    self->index = index_for_hierarchy(site);
    self->older = index_for_repair(site);
    self->batch_work = 0;
    self->terrain = index_terrain(site);
    self->hierarchy = NULL;
    self->repair =
        (path_repair){workspace, ground, &planes->visited, .has_openings = !index_for_mover(site)};
    self->climbs = NULL;
    self->staircase = (staircase_search){workspace, ground, .visited = &planes->visited};
    self->jumps = (jump_space){.visited = &planes->visited};
    self->far = NULL;
    self->plain_path = (path_buffer){0};
    memset(&self->is_set, 0, sizeof self->is_set);
    return index_mover_ground(workspace, site, &self->mover);
}

/* A search covers about the square of the span between its ends. A few pairs tell enough. */
void engine_expect(engine *self, const maze_pair *pairs, size_t count) {
    enum { SAMPLES = 16 };
    const maze_index *index = self->index ? self->index : self->older;
    if (index) hierarchy_prefetch(index->graph, count);
    for (size_t i = 0; i < count; i += 1 + count / SAMPLES) {
        const uint64_t span = (uint64_t)abs(pairs[i].goal.x - pairs[i].start.x) +
                              (uint64_t)abs(pairs[i].goal.y - pairs[i].start.y);
        if (span * span > self->batch_work) self->batch_work = span * span;
    }
}

static bool is_first_use(bool *is_set) {
    const bool is_first = !*is_set;
    *is_set = true;
    return is_first;
}

static detour_search *detour_of(engine *self) {
    if (is_first_use(&self->is_set.detour)) self->detour = (detour_search){.planes = &self->planes};
    return &self->detour;
}

static dial_search *dial_of(engine *self) {
    if (is_first_use(&self->is_set.dial)) self->dial = (dial_search){.planes = &self->planes};
    return &self->dial;
}

static bfs *bfs_for(engine *self, search_method method) {
    if (method == METHOD_BFS_TILES) {
        if (is_first_use(&self->is_set.tiles))
            self->tiles = (bfs_tiles){.run = {&self->planes, .backend = &BFS_BY_TILES}};
        return &self->tiles.run;
    }
    if (is_first_use(&self->is_set.cells))
        self->cells = (bfs_cells){.run = {&self->planes, .backend = &BFS_BY_CELLS}};
    return &self->cells.run;
}

static grid_space *grid_for(engine *self, search_method method) {
    if (is_first_use(&self->is_set.grid)) self->grid = (grid_space){.planes = &self->planes};
    self->grid.in_vectors = method == METHOD_VECTOR;
    return &self->grid;
}

static maze_status route_by_hierarchy(engine *self, const route_query *query,
                                      search_result *result) {
    maze_workspace *workspace = self->planes.workspace;
    if (!self->hierarchy)
        MAZE_TRY(hierarchy_search_create(workspace, self->index->graph, &self->hierarchy));
    hierarchy_way way;
    for (size_t i = 0; query->goals.count > 1 && i < query->goals.count; i++) {
        MAZE_TRY(workspace_poll_every(workspace, POLL_ROWS, i));
        MAZE_TRY(
            hierarchy_route(self->hierarchy, query->start, query->goals.items[i], false, &way));
        self->planes.visited += way.visited;
        if (way.length < result->distance)
            result->distance = way.length, result->goal = query->goals.items[i];
    }
    MAZE_TRY(hierarchy_route(self->hierarchy, query->start, result->goal, query->path, &way));
    self->planes.visited += way.visited;
    result->distance = way.length * self->mover.ground.cheapest;
    result->corners = way.corners;
    return MAZE_OK;
}

static maze_status route_by_terrain(engine *self, const route_query *query, search_result *result) {
    if (!self->climbs)
        MAZE_TRY(terrain_search_create(self->planes.workspace, self->terrain, &self->climbs));
    return terrain_route(self->climbs, query, result, &self->planes.visited);
}

static bool route_directly(engine *self, maze_point start, search_result *result) {
    const maze_ground *ground = &self->mover.ground;
    direct_way_plan(ground, start, result->goal, &self->direct);
    const double least = self->direct.length * ground->cheapest / ground->scale;
    if (!direct_way_serves(ground, &self->direct, least)) return false;
    self->planes.visited += (uint64_t)self->direct.length + 1;
    result->distance = least;
    result->corners = (maze_points){self->direct.corners, self->direct.count};
    return true;
}

/* Searches break ties as suits them, which on open ground leaves needless kinks. */
static void straighten(engine *self, maze_point start, search_result *result) {
    direct_way *way = &self->direct;
    if (result->corners.items == way->corners) return;
    direct_way_plan(&self->mover.ground, start, result->goal, way);
    if (direct_way_serves(&self->mover.ground, way, result->distance))
        result->corners = (maze_points){way->corners, way->count};
}

static question_kind kind_of(const route_query *query) {
    if (query->within || query->all_ties) return query->within ? ASK_WITHIN : ASK_ALL_TIES;
    return query->goals.count == 1 ? ASK_ONE_GOAL : ASK_GOALS;
}

static maze_status route_from_both_ends(engine *self, const route_query *query,
                                        search_result *result) {
    if (!self->far) self->far = scratch_take_zeroed(self->planes.workspace, 1, sizeof *self->far);
    return self->far ? both_ends_route(grid_for(self, METHOD_VECTOR), self->far, query, result)
                     : MAZE_NO_MEMORY;
}

/* A method that gives up leaves *finished false. */
static maze_status route_by(engine *self, search_method method, const question *asked,
                            const route_query *query, search_result *result, bool *finished) {
    *finished = true;
    switch (method) {
    case METHOD_HIERARCHY:
        return route_by_hierarchy(self, query, result);
    case METHOD_REPAIR:
        return repair_route(&self->repair, self->older->graph, query, result, finished);
    case METHOD_DIRECT:
        *finished = route_directly(self, query->start, result);
        return MAZE_OK;
    case METHOD_STAIRCASE:
        return staircase_route(&self->staircase, query, result, finished);
    case METHOD_TERRAIN:
        return route_by_terrain(self, query, result);
    case METHOD_SMALL:
        return small_route(self->planes.workspace, asked->ground, query, result,
                           &self->planes.visited);
    case METHOD_DETOUR:
        return detour_route(detour_of(self), query, method_detour_allowance(asked), result,
                            finished);
    case METHOD_JUMP:
        return jump_space_route(&self->jumps, self->planes.workspace, &self->mover, query, result);
    case METHOD_SLACK:
        return slack_route(self->planes.workspace, asked->ground, query, result,
                           &self->planes.visited, finished);
    case METHOD_BFS_TILES:
    case METHOD_BFS_CELLS:
        return bfs_route(bfs_for(self, method), query, result);
    case METHOD_DIAL:
        return dial_route(dial_of(self), query, result);
    case METHOD_BOTH_ENDS:
        return route_from_both_ends(self, query, result);
    default: {
        const uint64_t visited = self->planes.visited;
        MAZE_TRY(grid_space_route(grid_for(self, method), query, result));
        self->batch_work += self->planes.visited - visited;
        return MAZE_OK;
    }
    }
}

static bool is_bfs(search_method method) {
    return method == METHOD_BFS_TILES || method == METHOD_BFS_CELLS;
}

/* The searches see the plain ground for a while. A BFS that takes the real one has no need of it.
 */
static maze_status route_plainly(engine *self, const question *asked, const route_query *query,
                                 search_result *result, bool *finished) {
    maze_workspace *workspace = self->planes.workspace;
    const maze_ground real = self->mover.ground;
    bargain_survey survey;
    bargains_survey(&real, query->start, query->goals, &survey);
    if (!workspace->only_method && !plain_is_promising(&real, query->start, &survey))
        return MAZE_OK;
    const bool has_bfs = is_bfs(method_choose(workspace, asked, METHOD_PLAIN));
    route_query traced = *query;
    if (!traced.path) traced.path = &self->plain_path;
    search_result found = *result;
    self->mover.ground = plain_ground_of(&real);
    for (search_method method = METHOD_REPAIR; !*finished;) {
        method = method_choose(workspace, asked, method);
        if (method == METHOD_TERRAIN) continue;
        if (has_bfs && is_bfs(method)) break;
        MAZE_TRY(route_by(self, method, asked, &traced, &found, finished));
    }
    self->mover.ground = real;
    *finished = *finished && plain_way_stands(&real, &survey, &found, traced.path);
    if (*finished) *result = found;
    return MAZE_OK;
}

static maze_status route_by_methods(engine *self, const route_query *query, search_result *result) {
    const question asked = {kind_of(query),     &self->mover.ground, self->index,
                            {&query->start, 1}, query->goals,        self->older,
                            &self->jumps,       self->batch_work,    self->terrain};
    bool finished = false;
    for (search_method method = 0; !finished;) {
        method = method_choose(self->planes.workspace, &asked, method);
        MAZE_TRY(method == METHOD_PLAIN ? route_plainly(self, &asked, query, result, &finished)
                                        : route_by(self, method, &asked, query, result, &finished));
    }
    return MAZE_OK;
}

maze_status engine_route(engine *self, const route_query *query, search_result *result) {
    *result = (search_result){.distance = INFINITY, query->goals.items[0]};
    for (size_t i = 0; i < query->goals.count; i++)
        if (point_equal(query->start, query->goals.items[i])) result->goal = query->start;
    if (!point_equal(query->start, result->goal) || !route_directly(self, query->start, result))
        MAZE_TRY(route_by_methods(self, query, result));
    if (query->path && !query->within && result->distance < INFINITY)
        straighten(self, query->start, result);
    return MAZE_OK;
}

maze_status engine_one_to_many(engine *self, one_to_many query) {
    const question asked = {query.is_dense ? ASK_FIELD : ASK_ONE_TO_MANY,
                            &self->mover.ground,
                            self->index,
                            .sources = query.roots,
                            query.targets,
                            .jumps = query.keeps_ground ? &self->jumps : NULL};
    const search_method method = method_choose(self->planes.workspace, &asked, 0);
    if (method == METHOD_JUMP)
        return jump_space_one_to_many(&self->jumps, &self->planes, &self->mover, query);
    if (method == METHOD_DIAL) return dial_one_to_many(dial_of(self), query);
    return is_bfs(method) ? bfs_one_to_many(bfs_for(self, method), query)
                          : grid_space_one_to_many(grid_for(self, method), query);
}

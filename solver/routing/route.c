/* Routes and batches of them: which ends count, who finds the way, and what the answer says. */
#include "solver/routing/route.h"

#include "solver/grid/checks.h"
#include "solver/index/index.h"
#include "solver/routing/nearest.h"
#include "solver/routing/shape.h"
#include "solver/routing/turns.h"
#include "solver/rules/rules.h"
#include "solver/team.h"

#include <string.h>

/* Pairs that are worth waking a thread for. */
enum { INDEXED_GRAIN = 64, SEARCHED_CELLS_GRAIN = 1 << 17 };

/* One thread's means for any number of routes on a site. */
typedef struct {
    maze_workspace *workspace;
    maze_route_options options;
    LIST_OF(maze_point) goals; /* those that may be reachable */
    path_buffer path;
    turn_counter turns;
    nearest_finder nearest;
    rulebook rules; /* rules_init sets these two, which are too large to clear as well */
    engine searches;
} router;

static maze_status router_init(router *self, maze_workspace *workspace, const maze_site *site,
                               maze_route_options options) {
    memset(self, 0, offsetof(router, rules));
    self->workspace = workspace;
    self->options = options;
    return rules_init(&self->rules, &self->searches, workspace, site, options);
}

/* Finds the way to the cheapest of some open goals, and gives the route its path. */
static maze_status lead(router *self, maze_point start, maze_points goals, search_result *found,
                        maze_route *route) {
    const maze_route_options options = self->options;
    rulebook *rules = &self->rules;
    const bool needs_path =
        options.path != MAZE_PATH_NONE || options.fewest_turns || rules->recounts;
    const route_query query = {start, goals, .path = needs_path ? &self->path : NULL};
    if (options.fewest_turns)
        MAZE_TRY(turns_route(&self->turns, &self->searches, &query, rules->facing, found,
                             &route->turns));
    else if (rules->has_memory)
        MAZE_TRY(rules_route(rules, &query, found));
    else
        MAZE_TRY(engine_route(&self->searches, &query, found));
    if (rules->recounts && found->distance < INFINITY) {
        if (!path_follow(&self->workspace->scratch, &self->path, found->corners))
            return MAZE_NO_MEMORY;
        found->corners.count = 0;
        MAZE_TRY(rules_recount(rules, &self->path, route));
    }
    return shape_path(self->workspace, &self->searches.mover.ground, found, &self->path,
                      options.path, route);
}

/* Lists the goals worth searching for, and gives the reason to report if none is reached. */
static maze_status sift_goals(router *self, maze_point start, maze_points goals,
                              maze_reason *reason) {
    const maze_site *site = &self->rules.plain;
    *reason = goals.count ? MAZE_GOAL_BLOCKED : MAZE_NO_ROUTE;
    self->goals.count = 0;
    const uint32_t island = site_island(site, start);
    for (const maze_point *goal = goals.items; goal < goals.items + goals.count; goal++) {
        if (!ground_is_open(&self->searches.mover.ground, *goal)) continue;
        *reason = MAZE_NO_ROUTE;
        if (site_island(site, *goal) == island &&
            !LIST_PUSH(&self->workspace->scratch, &self->goals, *goal))
            return MAZE_NO_MEMORY;
    }
    return MAZE_OK;
}

static maze_status answer(router *self, maze_point start, maze_points goals, maze_route *route) {
    *route = (maze_route){MAZE_UNREACHABLE, MAZE_START_BLOCKED, .distance = INFINITY};
    if (!rules_allow_start(&self->rules, start)) return MAZE_OK;
    MAZE_TRY(sift_goals(self, start, goals, &route->reason));
    search_result found = {.distance = INFINITY};
    if (self->goals.count || !goals.count)
        MAZE_TRY(
            lead(self, start, (maze_points){self->goals.items, self->goals.count}, &found, route));
    if (found.distance < INFINITY) {
        route->outcome = MAZE_SOLVED;
        route->reason = MAZE_NO_REASON;
        while (goals.count && !point_equal(goals.items[route->goal_index], found.goal))
            route->goal_index++;
    } else if (self->options.nearest) {
        maze_point fallback;
        MAZE_TRY(nearest_find(&self->nearest, &self->searches, start, goals, &fallback));
        MAZE_TRY(lead(self, start, (maze_points){&fallback, 1}, &found, route));
        route->outcome = MAZE_PARTIAL;
    }
    route->distance = found.distance;
    return MAZE_OK;
}

static maze_status router_find(router *self, maze_point start, maze_points goals,
                               maze_route *route) {
    self->searches.planes.visited = 0;
    MAZE_TRY(mover_ground_lift(&self->searches.mover, (maze_points){&start, 1}, true));
    MAZE_TRY(answer(self, start, goals, route));
    route->visited = self->searches.planes.visited;
    return mover_ground_lift(&self->searches.mover, (maze_points){&start, 1}, false);
}

maze_status check_route_options(maze_workspace *workspace, const maze_ground *ground,
                                maze_route_options options) {
    const feature_set curved = FEATURE_HEXAGONS | FEATURE_WRAP;
    if (options.path == MAZE_PATH_SMOOTH)
        MAZE_TRY(check_combination(workspace, ground->features, "path", "a smooth path", curved));
    if (options.nearest)
        MAZE_TRY(check_combination(workspace, ground->features, "fallback", NULL,
                                   curved | FEATURE_FLOORS));
    return check_combination(workspace, ground->features, "fewest_turns", NULL,
                             options.fewest_turns ? FEATURE_HEXAGONS : 0);
}

maze_status route_find(maze_workspace *workspace, const maze_site *site, maze_point start,
                       maze_points goals, maze_route_options options, maze_route *route) {
    MAZE_TRY(check_point(workspace, &site->ground->open, start, "start", -1));
    if (goals.count || !options.collect)
        MAZE_TRY(check_some_points(workspace, &site->ground->open, goals, "goals"));
    MAZE_TRY(check_route_options(workspace, site->ground, options));
    router self;
    MAZE_TRY(router_init(&self, workspace, site, options));
    return router_find(&self, start, goals, route);
}

maze_status maze_route_find(maze_workspace *workspace, const maze_site *site, maze_point start,
                            maze_points goals, maze_route_options options, maze_route *route) {
    return workspace_finish(workspace, route_find(workspace, site, start, goals, options, route));
}

typedef struct {
    const maze_site *site;
    const maze_pair *pairs;
    maze_route_options options;
    maze_route *routes;
} pairs_job;

static maze_status route_pairs(maze_workspace *workspace, team_tasks *tasks, void *context,
                               uint64_t *visited) {
    const pairs_job *job = context;
    router self;
    MAZE_TRY(router_init(&self, workspace, job->site, job->options));
    engine_expect(&self.searches, job->pairs, tasks->count);
    for (size_t i, end; team_claim(tasks, &i, &end);) {
        for (; i < end; i++) {
            if (self.searches.planes.visited > POLL_ROWS || i % 8 == 0)
                MAZE_TRY(workspace_poll(workspace));
            const maze_pair *pair = &job->pairs[i];
            MAZE_TRY(
                router_find(&self, pair->start, (maze_points){&pair->goal, 1}, &job->routes[i]));
            *visited += job->routes[i].visited;
        }
    }
    return MAZE_OK;
}

static maze_status find_routes(maze_workspace *workspace, pairs_job *job, size_t count,
                               maze_routes *routes) {
    const maze_ground *ground = job->site->ground;
    MAZE_TRY(check_mover(workspace, job->site));
    MAZE_TRY(check_rules(workspace, job->site, job->options));
    MAZE_TRY(check_route_options(workspace, ground, job->options));
    for (size_t i = 0; i < count; i++) {
        MAZE_TRY(check_point(workspace, &ground->open, job->pairs[i].start, "pairs", (int64_t)i));
        MAZE_TRY(check_point(workspace, &ground->open, job->pairs[i].goal, "pairs", (int64_t)i));
    }
    job->routes = result_take(workspace, count, sizeof *job->routes);
    if (!job->routes) return MAZE_NO_MEMORY;
    *routes = (maze_routes){job->routes, 0};
    const size_t grain =
        index_for_hierarchy(job->site) && !job->options.fewest_turns && !site_has_memory(job->site)
            ? INDEXED_GRAIN
            : 1 + SEARCHED_CELLS_GRAIN / (ground_cell_count(ground) + 256);
    return team_run(workspace, count, grain, route_pairs, job, &routes->visited);
}

maze_status maze_routes_find(maze_workspace *workspace, const maze_site *site,
                             const maze_pair *pairs, size_t pair_count, maze_route_options options,
                             maze_routes *routes) {
    pairs_job job = {site, pairs, options, NULL};
    return workspace_finish(workspace, find_routes(workspace, &job, pair_count, routes));
}

/* POST /v1/route and /v1/routes: the cheapest way for one start, or for each of many pairs. */
#include "api/decode/query.h"
#include "api/endpoints/site.h"

static const char *const path_names[] = {[MAZE_PATH_CELLS] = "cells",
                                         [MAZE_PATH_CORNERS] = "corners",
                                         [MAZE_PATH_SMOOTH] = "smooth",
                                         [MAZE_PATH_NONE] = "none",
                                         NULL};
static const char *const fallback_names[] = {"none", "nearest", NULL};

typedef struct {
    json_choice path, fallback;
    maze_route_options options;
    maze_point start, goal;
    maze_points goals; /* empty when there is one `goal` */
    pair_list pairs;
} route_job;

#define OPTION_FIELDS(job)                                                                         \
    JSON_OPTIONAL("path", json_read_choice, &(job)->path),                                         \
        JSON_OPTIONAL("fallback", json_read_choice, &(job)->fallback),                             \
        JSON_OPTIONAL("fewest_turns", json_read_bool, &(job)->options.fewest_turns)

static api_code read_job(api_call *call, site_request *site, route_job *job, json_field *fields) {
    *job = (route_job){.path.names = path_names, .fallback.names = fallback_names};
    API_TRY(site_read(call, site, fields));
    API_TRY(query_read_choice(call, "path", &job->path));
    job->options.path = (maze_path_form)job->path.value;
    job->options.nearest = job->fallback.value;
    return API_OK;
}

static void write_route(buffer *out, const maze_route *route, maze_route_options options) {
    answer_write_search(out, route, options.path);
    if (options.fewest_turns && route->outcome != MAZE_UNREACHABLE)
        json_write_whole(json_key(out, "turns"), route->turns);
}

/* The solver knows only of a list of goals. */
static api_code refuse_lone_goal(api_call *call) {
    maze_error fault = *maze_workspace_error(call->workspace);
    if (fault.field && strcmp(fault.field, "goals") == 0) {
        fault.field = "goal";
        fault.index = -1;
    }
    return api_call_refuse(call, &fault);
}

static api_code find_route(site_request *site, void *context) {
    const route_job *job = context;
    api_call *call = site->call;
    maze_points goals = job->goals.count ? job->goals : (maze_points){&job->goal, 1};
    maze_route route;
    maze_status status =
        maze_route_find(call->workspace, &site->site, job->start, goals, job->options, &route);
    if (status == MAZE_OUT_OF_BOUNDS && !job->goals.count) return refuse_lone_goal(call);
    API_TRY(site_check(site, status));
    if (api_format_is_drawing(call->format))
        return site_draw(site,
                         (scene){.starts = {&job->start, 1}, .goals = goals, .route = &route});
    buffer *out = answer_open(call);
    write_route(out, &route, job->options);
    if (job->goals.count && route.outcome == MAZE_SOLVED)
        json_write_whole(json_key(out, "goal_index"), route.goal_index);
    return site_close(site, route.visited);
}

api_code endpoint_route(api_call *call) {
    site_request site;
    route_job job;
    json_field fields[] = {SITE_FIELDS(&site),
                           JSON_REQUIRED("start", point_read, &job.start),
                           JSON_OPTIONAL("goal", point_read, &job.goal),
                           JSON_OPTIONAL("goals", points_read_some, &job.goals),
                           OPTION_FIELDS(&job),
                           JSON_END};
    API_TRY(read_job(call, &site, &job, fields));
    API_TRY(json_require_one(call, fields, "goal", "goals"));
    return site_run(&site, find_route, &job);
}

static size_t likely_size(const maze_route *routes, size_t count) {
    size_t cells = 0;
    for (size_t i = 0; i < count; i++) cells += routes[i].path.count;
    return count * strlen("{'status':'solved','distance':123.456789,'path':[],'jumps':[]},") +
           cells * strlen("[123,456],");
}

static api_code find_routes(site_request *site, void *context) {
    const route_job *job = context;
    maze_routes routes;
    API_TRY(site_check(site, maze_routes_find(site->call->workspace, &site->site, job->pairs.items,
                                              job->pairs.count, job->options, &routes)));
    buffer *out = answer_open(site->call);
    json_expect_size(out, likely_size(routes.items, job->pairs.count));
    json_put(json_key(out, "routes"), "[");
    for (size_t i = 0; i < job->pairs.count; i++) {
        json_put(json_item(out), "{");
        write_route(out, &routes.items[i], job->options);
        json_put(out, "}");
    }
    json_put(out, "]");
    return site_close(site, routes.visited);
}

api_code endpoint_routes(api_call *call) {
    site_request site;
    route_job job;
    json_field fields[] = {SITE_FIELDS(&site), JSON_REQUIRED("pairs", pairs_read, &job.pairs),
                           OPTION_FIELDS(&job), JSON_END};
    API_TRY(read_job(call, &site, &job, fields));
    return site_run(&site, find_routes, &job);
}

/* POST /v1/route and /v1/routes: the cheapest way for one start, or for each of many pairs. */
#include "api/endpoints/endpoints.h"
#include "api/endpoints/searches.h"

enum { MOST_DRAWN_PAIRS = 10000 };

static const char *const fallback_names[] = {"none", "nearest", NULL};

typedef struct {
    json_choice path, fallback;
    maze_route_options options;
    maze_point start, goal;
    bool has_goal;
    maze_points goals; /* empty when there is one `goal` */
    maze_route route;
    pair_list pairs;
    maze_routes routes;
} route_job;

#define OPTION_FIELDS(job)                                                                         \
    FIELD_OPTIONAL("path", choice_type, &(job)->path),                                             \
        FIELD_OPTIONAL("fallback", choice_type, &(job)->fallback),                                 \
        FIELD_OPTIONAL("fewest_turns", bool_type, &(job)->options.fewest_turns)

static void complete_options(const question *asked) {
    route_job *job = asked->job;
    job->options.path = search_path_form(asked, job->path);
    job->options.nearest = job->fallback.value;
    job->options.count_turns = fields_given(asked->fields, "turn_cost") || asked->mover.facing;
}

static maze_points goals_of(const route_job *job) {
    return job->has_goal ? (maze_points){&job->goal, 1} : job->goals;
}

static api_code check(question *asked) {
    route_job *job = asked->job;
    complete_options(asked);
    job->has_goal = fields_given(asked->fields, "goal");
    asked->ends.seeks_goals = !job->has_goal && !job->goals.count && !job->options.collect;
    return job->goals.count ? fields_refuse_both(asked->call, asked->fields, "goal", "goals")
                            : API_OK;
}

static maze_status find_route(const question *asked, maze_workspace *workspace) {
    route_job *job = asked->job;
    return maze_route_find(workspace, &asked->site, job->start, goals_of(job), job->options,
                           &job->route);
}

static api_code write_route(question *asked) {
    const route_job *job = asked->job;
    buffer *out = reply_open(asked);
    search_write(out, asked, &job->route, job->options);
    if (job->goals.count && job->route.outcome == MAZE_SOLVED)
        json_write_whole(json_key(out, "goal_index"), job->route.goal_index);
    return reply_close(asked, job->route.visited);
}

static api_code draw(question *asked) {
    const route_job *job = asked->job;
    return reply_draw(
        asked,
        (scene){.starts = {&job->start, 1}, .goals = goals_of(job), .routes = {&job->route, 1}});
}

api_code endpoint_route(api_call *call) {
    static const endpoint_steps steps = {
        .check = check, .solve = find_route, .write_json = write_route, .draw = draw};
    question asked;
    route_job job = {.path.names = search_path_names, .fallback.names = fallback_names};
    api_field fields[] = {ANY_GRID_FIELDS(&asked),
                          FIELD_REQUIRED("start", start_type, &job.start),
                          FIELD_OPTIONAL("goal", goal_type, &job.goal),
                          FIELD_OPTIONAL("goals", goals_type, &job.goals),
                          FIELD_OPTIONAL("collect", bool_type, &job.options.collect),
                          OPTION_FIELDS(&job),
                          FIELDS_END};
    return pipeline_run(call, &asked, fields, &steps, &job);
}

static api_code check_routes(question *asked) {
    const route_job *job = asked->job;
    complete_options(asked);
    if (!api_format_is_drawing(asked->call->format) || job->pairs.count <= MOST_DRAWN_PAIRS)
        return API_OK;
    return api_fail_at(asked->call->error, API_TOO_LARGE, "/pairs",
                       "A drawing holds at most %d routes, and there are %zu pairs.",
                       MOST_DRAWN_PAIRS, job->pairs.count);
}

static maze_status find_routes(const question *asked, maze_workspace *workspace) {
    route_job *job = asked->job;
    return maze_routes_find(workspace, &asked->site, job->pairs.items, job->pairs.count,
                            job->options, &job->routes);
}

static api_code write_routes(question *asked) {
    const route_job *job = asked->job;
    buffer *out = reply_open(asked);
    search_write_list(json_key(out, "routes"), asked, job->routes.items, job->pairs.count,
                      job->options);
    return reply_close(asked, job->routes.visited);
}

static api_code draw_routes(question *asked) {
    const route_job *job = asked->job;
    return search_draw_pairs(asked, job->pairs,
                             (scene){.routes = {job->routes.items, job->pairs.count}});
}

api_code endpoint_routes(api_call *call) {
    static const endpoint_steps steps = {.check = check_routes,
                                         .solve = find_routes,
                                         .write_json = write_routes,
                                         .draw = draw_routes};
    question asked;
    route_job job = {.path.names = search_path_names, .fallback.names = fallback_names};
    api_field fields[] = {ANY_GRID_FIELDS(&asked), FIELD_REQUIRED("pairs", pairs_type, &job.pairs),
                          OPTION_FIELDS(&job), FIELDS_END};
    return pipeline_run(call, &asked, fields, &steps, &job);
}

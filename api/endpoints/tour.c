/* POST /v1/tour: the cheapest order of many stops, and the way between them. */
#include "api/endpoints/endpoints.h"
#include "api/endpoints/searches.h"

typedef struct {
    maze_tour_query query;
    bool returns;
    json_number effort;
    json_choice path;
    maze_tour tour;
} tour_job;

static api_code check_stop_count(question *asked) {
    const tour_job *job = asked->job;
    size_t limit = asked->call->service->limits.stops;
    if (job->query.stops.count <= limit) return API_OK;
    return api_fail_at(asked->call->error, API_TOO_LARGE, "/stops",
                       "A tour of %zu stops is past the limit of %zu (--max-stops).",
                       job->query.stops.count, limit);
}

static api_code check(question *asked) {
    const tour_job *job = asked->job;
    if (job->returns && fields_given(asked->fields, "return") &&
        fields_given(asked->fields, "goal"))
        return api_fail_at(asked->call->error, API_INVALID_VALUE, "/return",
                           "A tour with a goal ends there. Give goal or return, not both.");
    return check_stop_count(asked);
}

static maze_status solve(const question *asked, maze_workspace *workspace) {
    tour_job *job = asked->job;
    job->query.effort = job->effort.value;
    job->query.path = search_path_form(asked, job->path);
    job->query.end = fields_given(asked->fields, "goal") ? MAZE_END_AT_GOAL
                     : job->returns                      ? MAZE_END_AT_START
                                                         : MAZE_END_AT_LAST_STOP;
    return maze_tour_find(workspace, &asked->site, &job->query, &job->tour);
}

static api_code write_json(question *asked) {
    const tour_job *job = asked->job;
    const maze_tour *tour = &job->tour;
    const maze_route_options options = {.path = job->query.path,
                                        .fewest_turns = job->query.fewest_turns};
    buffer *out = reply_open(asked);
    answer_write_outcome(out, tour->outcome, tour->reason);
    json_write_wholes(json_key(out, "order"), tour->order, tour->order_count);
    json_write_wholes(json_key(out, "skipped"), tour->skipped, tour->skipped_count);
    answer_write_distance(json_key(out, "distance"), &asked->map, tour->distance);
    json_write_bool(json_key(out, "optimal"), tour->optimal);
    search_write_list(json_key(out, "legs"), asked, tour->legs, tour->leg_count, options);
    return reply_close(asked, tour->visited);
}

static api_code draw(question *asked) {
    const tour_job *job = asked->job;
    const maze_tour *tour = &job->tour;
    const maze_points stops = job->query.stops;
    maze_point *visited = arena_allocate(&asked->call->scratch, stops.count, sizeof *visited);
    if (!visited) return api_call_out_of_memory(asked->call);
    maze_point *skipped = visited + tour->order_count;
    for (size_t i = 0; i < tour->order_count; i++) visited[i] = stops.items[tour->order[i]];
    for (size_t i = 0; i < tour->skipped_count; i++) skipped[i] = stops.items[tour->skipped[i]];
    return reply_draw(asked,
                      (scene){.starts = {&job->query.start, 1},
                              .goals = {&job->query.goal, job->query.end == MAZE_END_AT_GOAL},
                              .stops = {visited, tour->order_count},
                              .marked = tour->outcome == MAZE_UNREACHABLE
                                            ? stops
                                            : (maze_points){skipped, tour->skipped_count},
                              .routes = {tour->legs, tour->leg_count}});
}

api_code endpoint_tour(api_call *call) {
    static const endpoint_steps steps = {.check = check,
                                         .check_cells = check_stop_count,
                                         .solve = solve,
                                         .write_json = write_json,
                                         .draw = draw};
    question asked;
    tour_job job = {.returns = true, .effort = DEFAULT_EFFORT, .path.names = search_path_names};
    api_field fields[] = {ANY_GRID_FIELDS(&asked),
                          FIELD_REQUIRED("start", start_type, &job.query.start),
                          FIELD_REQUIRED("stops", stops_type, &job.query.stops),
                          FIELD_OPTIONAL("goal", goal_type, &job.query.goal),
                          FIELD_OPTIONAL("return", bool_type, &job.returns),
                          FIELD_OPTIONAL("effort", number_type, &job.effort),
                          FIELD_OPTIONAL("path", choice_type, &job.path),
                          FIELD_OPTIONAL("fewest_turns", bool_type, &job.query.fewest_turns),
                          FIELDS_END};
    return pipeline_run(call, &asked, fields, &steps, &job);
}

/* POST /v1/binary-maze: how far one can get when each move goes between a 0 and a 1. */
#include "api/endpoints/endpoints.h"
#include "api/pipeline/pipeline.h"

static const maze_terrain terrains[] = {['0'] = GRID_OPEN(1), ['1'] = GRID_OPEN(1)};

static const grid_alphabet alphabet = PROBLEM_ALPHABET(terrains, MAZE_BINARY_ALPHABET);

typedef struct {
    maze_binary_problem problem;
    bool with_queries;
    maze_binary_answer answer;
} binary_job;

static api_code read_text(question *asked) {
    binary_job *job = asked->job;
    judge_text text;
    uint64_t size[2];
    API_TRY(judge_open(asked->call, "side queries", &alphabet, &text, size));
    API_TRY(judge_read_grid(&text, size[0], size[0], &alphabet, &asked->input.grid));
    judge_list list = {"query", 1, size[1], asked->call->service->limits.points, "--max-points"};
    API_TRY(judge_read_cells(&text, list, &job->problem.queries.items));
    job->problem.queries.count = list.count;
    job->with_queries = true;
    return judge_close(&text);
}

static api_code write_queries(question *asked) {
    const binary_job *job = asked->job;
    json_write_points(json_key(&asked->call->reply->body, "queries"), job->problem.queries);
    return API_OK;
}

static api_code check(question *asked) {
    binary_job *job = asked->job;
    job->with_queries |= fields_given(asked->fields, "queries");
    job->problem.with_route = fields_given(asked->fields, "start");
    if (job->problem.with_route != fields_given(asked->fields, "goal"))
        return api_fail_at(asked->call->error, API_MISSING_FIELD,
                           job->problem.with_route ? "/goal" : "/start",
                           "A search needs both \"start\" and \"goal\".");
    if (job->with_queries || job->problem.with_route) return API_OK;
    return api_fail_at(asked->call->error, API_MISSING_FIELD, "/queries",
                       "The request needs \"queries\", or \"start\" and \"goal\".");
}

static maze_status solve(const question *asked, maze_workspace *workspace) {
    binary_job *job = asked->job;
    job->problem.grid = asked->map.spec.grid;
    job->problem.path = problem_path_form(asked);
    job->problem.with_labels = api_format_is_drawing(asked->call->format);
    return maze_binary_solve(workspace, &job->problem, &job->answer);
}

static api_code write_json(question *asked) {
    const binary_job *job = asked->job;
    buffer *out = reply_open(asked);
    if (job->problem.with_route)
        answer_write_search(out, &asked->map, &job->answer.route, job->problem.path);
    if (job->with_queries)
        json_write_wholes(json_key(out, "sizes"), job->answer.sizes, job->problem.queries.count);
    return reply_close(asked, job->answer.visited);
}

static api_code draw(question *asked) {
    const binary_job *job = asked->job;
    scene picture = {.marked = job->problem.queries, .labels = job->answer.labels};
    if (job->problem.with_route) {
        picture.starts = (maze_points){&job->problem.start, 1};
        picture.goals = (maze_points){&job->problem.goal, 1};
        picture.routes = (route_list){&job->answer.route, 1};
    }
    return reply_draw(asked, picture);
}

static api_code write_text(question *asked) {
    const binary_job *job = asked->job;
    const maze_route *route = &job->answer.route;
    if (!job->with_queries) return problem_write_verdict(asked->call, route, route->distance);
    return problem_write_lines(asked->call, job->answer.sizes, job->problem.queries.count);
}

api_code endpoint_binary_maze(api_call *call) {
    static const endpoint_steps steps = {.alphabet = &alphabet,
                                         .read_judge_text = read_text,
                                         .check = check,
                                         .solve = solve,
                                         .write_json = write_json,
                                         .draw = draw,
                                         .write_raw = write_text,
                                         .write_judge_fields = write_queries};
    question asked;
    binary_job job = {0};
    api_field fields[] = {PROBLEM_FIELDS(&asked, grid_type),
                          FIELD_OPTIONAL("queries", whole_points_type, &job.problem.queries),
                          FIELD_OPTIONAL("start", whole_point_type, &job.problem.start),
                          FIELD_OPTIONAL("goal", whole_point_type, &job.problem.goal), FIELDS_END};
    return pipeline_run(call, &asked, fields, &steps, &job);
}

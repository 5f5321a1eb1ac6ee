/* POST /v1/portal-maze: the shortest way to a goal, through one-way portals that always fire. */
#include "api/endpoints/endpoints.h"
#include "api/pipeline/pipeline.h"

static const maze_terrain terrains[] = {['*'] = GRID_WALL, ['.'] = GRID_OPEN(1)};

static const grid_alphabet alphabet = PROBLEM_ALPHABET(terrains, MAZE_PORTAL_ALPHABET);

typedef struct {
    maze_route route;
    maze_portal_problem problem;
} portal_job;

static api_code read_text_portals(question *asked, judge_text *text, maze_portals *portals) {
    judge_list list = {"portal", 2, 0, asked->call->service->limits.portals, "--max-portals"};
    const maze_point *ends;
    API_TRY(judge_read_count(text, "the number of portals", &list.count));
    asked->list = *text;
    API_TRY(judge_read_cells(text, list, &ends));
    maze_portal *items = arena_allocate(&asked->call->scratch, list.count, sizeof *items);
    if (!items) return api_call_out_of_memory(asked->call);
    for (size_t i = 0; i < list.count; i++)
        items[i] = (maze_portal){ends[2 * i], ends[2 * i + 1], .forced = true};
    *portals = (maze_portals){items, list.count};
    return API_OK;
}

static api_code read_text(question *asked) {
    portal_job *job = asked->job;
    judge_text text;
    const maze_point *goal;
    API_TRY(judge_open_grid(asked->call, &alphabet, &text, &asked->input.grid));
    API_TRY(read_text_portals(asked, &text, &job->problem.portals));
    API_TRY(judge_read_cells(&text, (judge_list){"goal", 1, 1, 1, NULL}, &goal));
    job->problem.goal = *goal;
    return judge_close(&text);
}

static api_code write_portals_and_goal(question *asked) {
    const maze_portal_problem *problem = &((const portal_job *)asked->job)->problem;
    buffer *out = &asked->call->reply->body;
    answer_write_plain_portals(json_key(out, "portals"), &asked->map, problem->portals);
    json_write_point(json_key(out, "goal"), problem->goal);
    return API_OK;
}

static maze_status solve(const question *asked, maze_workspace *workspace) {
    portal_job *job = asked->job;
    job->problem.grid = asked->map.spec.grid;
    job->problem.path = problem_path_form(asked);
    return maze_portal_solve(workspace, &job->problem, &job->route);
}

static api_code draw(question *asked) {
    const portal_job *job = asked->job;
    asked->map.spec.portals = job->problem.portals;
    scene picture = {.starts = {&job->problem.start, 1},
                     .goals = {&job->problem.goal, 1},
                     .routes = {&job->route, 1}};
    return reply_draw(asked, picture);
}

api_code endpoint_portal_maze(api_call *call) {
    static const endpoint_steps steps = {.alphabet = &alphabet,
                                         .read_judge_text = read_text,
                                         .solve = solve,
                                         .write_json = problem_write_route,
                                         .draw = draw,
                                         .write_raw = problem_write_distance,
                                         .write_judge_fields = write_portals_and_goal};
    question asked;
    portal_job job = {0};
    api_field fields[] = {PROBLEM_FIELDS(&asked, text_grid_type),
                          FIELD_OPTIONAL("portals", plain_portals_type, &job.problem.portals),
                          FIELD_OPTIONAL("start", whole_point_type, &job.problem.start),
                          FIELD_REQUIRED("goal", whole_point_type, &job.problem.goal), FIELDS_END};
    return pipeline_run(call, &asked, fields, &steps, &job);
}

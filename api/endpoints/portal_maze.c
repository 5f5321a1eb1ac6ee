/* POST /v1/portal-maze: the shortest way to a goal, through one-way portals that always fire. */
#include "api/decode/points.h"
#include "api/endpoints/problem.h"

static const maze_terrain terrains[] = {['*'] = GRID_WALL, ['.'] = GRID_OPEN(1)};

static const grid_alphabet alphabet = PROBLEM_ALPHABET(terrains, MAZE_PORTAL_ALPHABET);

typedef struct {
    maze_portal_problem asked;
    maze_route route;
} portal_job;

static api_code read_text_portals(problem *maze, judge_text *text, maze_portals *portals) {
    judge_list list = {"portal", 2, 0, maze->call->service->limits.portals, "--max-portals"};
    const maze_point *ends;
    API_TRY(judge_read_count(text, "the number of portals", &list.count));
    maze->list = *text;
    API_TRY(judge_read_cells(text, list, &ends));
    maze_portal *items = arena_allocate(&maze->call->scratch, list.count, sizeof *items);
    if (!items) return api_call_out_of_memory(maze->call);
    for (size_t i = 0; i < list.count; i++)
        items[i] = (maze_portal){ends[2 * i], ends[2 * i + 1], .forced = true};
    *portals = (maze_portals){items, list.count};
    return API_OK;
}

static api_code read_text(problem *maze, maze_portal_problem *asked) {
    judge_text text;
    const maze_point *goal;
    API_TRY(problem_open_text(maze, &text));
    API_TRY(read_text_portals(maze, &text, &asked->portals));
    API_TRY(judge_read_cells(&text, (judge_list){"goal", 1, 1, 1, NULL}, &goal));
    asked->goal = *goal;
    return judge_close(&text);
}

static api_code read_json(problem *maze, maze_portal_problem *asked) {
    json_field fields[] = {PROBLEM_FIELDS(maze, grid_read_strings),
                           JSON_OPTIONAL("portals", portals_read_plain, &asked->portals),
                           JSON_OPTIONAL("start", point_read, &asked->start),
                           JSON_REQUIRED("goal", point_read, &asked->goal), JSON_END};
    return json_read_document(maze->call, fields);
}

static maze_status solve(const problem *maze, maze_workspace *workspace, void *context) {
    portal_job *job = context;
    job->asked.grid = maze->grid.rows;
    job->asked.path = maze->path;
    return maze_portal_solve(workspace, &job->asked, &job->route);
}

api_code endpoint_portal_maze(api_call *call) {
    problem maze = {.call = call, .alphabet = &alphabet};
    portal_job job = {0};
    API_TRY(json_is_document(call) ? read_json(&maze, &job.asked) : read_text(&maze, &job.asked));
    API_TRY(problem_solve(&maze, solve, &job));
    if (!api_format_is_drawing(call->format)) return problem_write_route(&maze, &job.route);
    scene picture = {
        .starts = {&job.asked.start, 1}, .goals = {&job.asked.goal, 1}, .route = &job.route};
    return problem_draw(&maze, job.asked.portals, picture);
}

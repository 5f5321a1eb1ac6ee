/* POST /v1/duel-maze: the way to the exit, and the rivals who can get there in time to duel. */
#include "api/decode/query.h"
#include "api/endpoints/problem.h"

#define GROUND GRID_OPEN(1)

/* clang-format off */
static const maze_terrain terrains[] = {
    ['0'] = GROUND, GROUND, GROUND, GROUND, GROUND, GROUND, GROUND, GROUND, GROUND, GROUND,
    ['E'] = GROUND, ['S'] = GROUND, ['T'] = GRID_WALL,
};
/* clang-format on */

static const grid_alphabet alphabet = PROBLEM_ALPHABET(terrains, MAZE_DUEL_ALPHABET);

typedef struct {
    bool explain;
    maze_duel_answer answer;
} duel_job;

static maze_status solve(const problem *duel, maze_workspace *workspace, void *context) {
    duel_job *job = context;
    maze_duel_problem asked = {duel->grid.rows, duel->path, job->explain};
    return maze_duel_solve(workspace, &asked, &job->answer);
}

static api_code draw(const problem *duel, const maze_duel_answer *answer) {
    maze_point *rivals = arena_allocate(&duel->call->scratch, answer->rival_count, sizeof *rivals);
    if (!rivals) return api_call_out_of_memory(duel->call);
    for (size_t i = 0; i < answer->rival_count; i++) rivals[i] = answer->rivals[i].at;
    scene picture = {.marked = {rivals, answer->rival_count}, .route = &answer->route};
    API_TRY(problem_find(duel, 'S', &picture.starts));
    API_TRY(problem_find(duel, 'E', &picture.goals));
    return problem_draw(duel, (maze_portals){0}, picture);
}

static void write_rivals(buffer *out, const maze_duel_answer *answer) {
    json_put(out, "[");
    for (size_t i = 0; i < answer->rival_count; i++) {
        json_put(json_item(out), "{");
        json_write_point(json_key(out, "at"), answer->rivals[i].at);
        json_write_whole(json_key(out, "count"), answer->rivals[i].count);
        json_write_whole(json_key(out, "distance"), answer->rivals[i].distance);
        json_put(out, "}");
    }
    json_put(out, "]");
}

static api_code write_json(const problem *duel, const duel_job *job) {
    const maze_duel_answer *answer = &job->answer;
    buffer *out = answer_open(duel->call);
    answer_write_search(out, &answer->route, duel->path);
    if (answer->route.outcome == MAZE_SOLVED)
        json_write_whole(json_key(out, "duels"), answer->duels);
    else
        json_put(json_key(out, "duels"), "null");
    if (job->explain) write_rivals(json_key(out, "rivals"), answer);
    return problem_close(duel, answer->route.visited);
}

api_code endpoint_duel_maze(api_call *call) {
    problem duel = {.call = call, .alphabet = &alphabet};
    duel_job job = {0};
    json_field fields[] = {PROBLEM_FIELDS(&duel, grid_read_strings),
                           JSON_OPTIONAL("explain", json_read_bool, &job.explain), JSON_END};
    API_TRY(problem_read(&duel, fields));
    API_TRY(query_read_bool(call, "explain", json_given(fields, "explain"), &job.explain));
    if (call->format != API_FORMAT_JSON) job.explain = api_format_is_drawing(call->format);
    API_TRY(problem_solve(&duel, solve, &job));
    if (call->format == API_FORMAT_JSON) return write_json(&duel, &job);
    if (api_format_is_drawing(call->format)) return draw(&duel, &job.answer);
    return answer_write_verdict(call, &job.answer.route, job.answer.duels);
}

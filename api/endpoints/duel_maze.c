/* POST /v1/duel-maze: the way to the exit, and the rivals who can get there in time to duel. */
#include "api/endpoints/endpoints.h"
#include "api/pipeline/pipeline.h"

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

static maze_status solve(const question *asked, maze_workspace *workspace) {
    duel_job *job = asked->job;
    api_format format = asked->call->format;
    bool explain = format == API_FORMAT_JSON ? job->explain : api_format_is_drawing(format);
    maze_duel_problem problem = {asked->map.spec.grid, problem_path_form(asked), explain};
    return maze_duel_solve(workspace, &problem, &job->answer);
}

static void write_rivals(buffer *out, const map_description *map, const maze_duel_answer *answer) {
    json_put(out, "[");
    for (size_t i = 0; i < answer->rival_count; i++) {
        json_put(json_item(out), "{");
        answer_write_point(json_key(out, "at"), map, answer->rivals[i].at);
        json_write_whole(json_key(out, "count"), answer->rivals[i].count);
        json_write_whole(json_key(out, "distance"), answer->rivals[i].distance);
        json_put(out, "}");
    }
    json_put(out, "]");
}

static api_code write_json(question *asked) {
    duel_job *job = asked->job;
    buffer *out = reply_open(asked);
    answer_write_search(out, &asked->map, &job->answer.route, problem_path_form(asked));
    if (job->answer.route.outcome == MAZE_SOLVED)
        json_write_whole(json_key(out, "duels"), job->answer.duels);
    else
        json_put(json_key(out, "duels"), "null");
    if (job->explain) write_rivals(json_key(out, "rivals"), &asked->map, &job->answer);
    return reply_close(asked, job->answer.route.visited);
}

static api_code draw(question *asked) {
    const maze_duel_answer *answer = &((duel_job *)asked->job)->answer;
    maze_point *rivals = arena_allocate(&asked->call->scratch, answer->rival_count, sizeof *rivals);
    if (!rivals) return api_call_out_of_memory(asked->call);
    for (size_t i = 0; i < answer->rival_count; i++) rivals[i] = answer->rivals[i].at;
    scene picture = {.marked = {rivals, answer->rival_count}, .routes = {&answer->route, 1}};
    API_TRY(map_find_symbol(asked->call, &asked->map, "S", &picture.starts));
    API_TRY(map_find_symbol(asked->call, &asked->map, "E", &picture.goals));
    return reply_draw(asked, picture);
}

static api_code write_text(question *asked) {
    const duel_job *job = asked->job;
    return problem_write_verdict(asked->call, &job->answer.route, (double)job->answer.duels);
}

api_code endpoint_duel_maze(api_call *call) {
    static const endpoint_steps steps = {.alphabet = &alphabet,
                                         .solve = solve,
                                         .write_json = write_json,
                                         .draw = draw,
                                         .write_raw = write_text};
    question asked;
    duel_job job = {0};
    api_field fields[] = {PROBLEM_FIELDS(&asked, text_grid_type),
                          FIELD_OPTIONAL("explain", bool_type, &job.explain), FIELDS_END};
    return pipeline_run(call, &asked, fields, &steps, &job);
}

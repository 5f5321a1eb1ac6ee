/* Reads a question, finds its map, has it solved and writes the reply. */
#include "api/pipeline/pipeline.h"

#include "api/decode/names.h"
#include "api/maps/maps.h"
#include "api/pipeline/request.h"
#include "api/symbols/paint.h"

static api_code read_problem(question *asked) {
    const endpoint_steps *steps = asked->steps;
    if (json_is_document(asked->call))
        API_TRY(json_read_document(asked->call, asked->fields));
    else if (steps->read_judge_text)
        API_TRY(steps->read_judge_text(asked));
    else
        API_TRY(judge_read_lone_grid(asked->call, steps->alphabet, &asked->input.grid));
    return fields_read_query(asked->call, asked->fields);
}

static api_code check_map_fields(const question *asked) {
    api_call *call = asked->call;
    const char *own = asked->input.floors.count ? "floors" : "grid";
    API_TRY(fields_refuse_both(call, asked->fields, "grid", "floors"));
    API_TRY(fields_require_one(call, asked->fields, own, "map"));
    return fields_refuse_both(call, asked->fields, own, "min_version");
}

/* A missing start is looked for on the map. */
static api_code read_any_grid(question *asked) {
    API_TRY(map_file_read_fields(asked->call, &asked->fields, &asked->file));
    for (api_field *field = asked->fields; field->name; field++) {
        if (!field->required || field->given) continue;
        if (field->type->role == ROLE_START) {
            asked->ends.seeks_start = true;
            continue;
        }
        fields_check_required(asked->call->error, field);
        return api_error_state_pointer(asked->call->error);
    }
    return asked->file.format ? API_OK : check_map_fields(asked);
}

/* A fault in the rows, or in a judge's list, gets its place in the text that was sent. */
static api_code refuse(const question *asked, maze_status status) {
    api_call *call = asked->call;
    const maze_error *fault = maze_workspace_error(call->workspace);
    bool in_grid = status == MAZE_INVALID_GRID || status == MAZE_UNKNOWN_SYMBOL;
    bool in_list = status == MAZE_INVALID_VALUE && asked->list.call && fault->index >= 0;
    if (!in_grid && !in_list) return api_call_check(call, status);
    api_call_explain(call, fault);
    return in_grid ? grid_place_error(call, &asked->input.grid, fault->at)
                   : judge_place_error(asked->list, (size_t)fault->index);
}

static api_code find_ends(question *asked) {
    maze_ends *ends = &asked->ends;
    api_field *start = fields_find(asked->fields, text_of("start"));
    api_field *goal = fields_find(asked->fields, text_of("goal"));
    api_field *goals = fields_find(asked->fields, text_of("goals"));
    if (start->given) ends->start = *(maze_point *)start->target;
    if (goals)
        ends->goals = goal->given ? (maze_points){goal->target, 1} : *(maze_points *)goals->target;
    ends->shown = asked->file.format ? &asked->file.found : NULL;
    API_TRY(ends_find(asked->call, &asked->map, ends));
    start->given = true;
    *(maze_point *)start->target = ends->start;
    if (goals && ends->seeks_goals) {
        goals->given = true;
        *(maze_points *)goals->target = ends->goals;
    }
    if (!ends->fence.count || !asked->mover.break_walls) return API_OK;
    return api_fail_at(asked->call->error, API_MISSING_FIELD, "/start",
                       "This maze has an outside, and break_walls could lead round it. Give "
                       "both \"start\" and \"goal\", and put in \"block\" what must stay shut.");
}

/* Packs the map unless its ground is at hand. The fence stays out of the map, for drawings. */
static api_code settle_ground(question *asked) {
    if (asked->ends.fence.count) asked->site = (maze_site){0};
    if (asked->site.ground) return API_OK;
    map_description fenced = asked->map;
    API_TRY(map_paint(asked->call, &fenced, asked->ends.fence));
    maze_ground_destroy(asked->own_ground);
    asked->own_ground = NULL;
    API_TRY(map_pack(asked->call, &fenced, &asked->own_ground));
    asked->site.ground = asked->own_ground;
    return API_OK;
}

/* From here on, all that the question holds is in cells. */
static api_code resolve_question(question *asked) {
    names_forget_symbols(asked->call);
    API_TRY(fields_resolve(asked->call, asked->fields, &asked->map));
    if (asked->ends.seeks_start || asked->ends.seeks_goals) API_TRY(find_ends(asked));
    if (!asked->steps->alphabet) API_TRY(settle_ground(asked));
    if (asked->steps->check_cells) API_TRY(asked->steps->check_cells(asked));
    mover_take(&asked->mover, &asked->map.frame, &asked->site.mover);
    if (asked->snap < 0) return API_OK;
    return snap_fields(asked->call, &asked->map, &asked->site, asked->fields,
                       question_length(asked, asked->snap), &asked->snapped);
}

static api_code solve(question *asked) {
    API_TRY(resolve_question(asked));
    if (asked->call->format == API_FORMAT_REQUEST) return API_OK;
    maze_status status = asked->steps->solve(asked, asked->call->workspace);
    asked->nanoseconds = api_call_nanoseconds(asked->call);
    return status == MAZE_OK ? API_OK : refuse(asked, status);
}

/* With the best index that the stored map has for this question's mover and legend. */
static api_code solve_on_snapshot(question *asked, map_snapshot *snapshot) {
    const bool keeps_ground = map_keeps_ground(&snapshot->map, &asked->map);
    const bool keeps_cells = map_keeps_cells(&snapshot->map, &asked->map);
    mover_take(&asked->mover, &asked->map.frame, &asked->site.mover);
    mover_kind kind = {.mover = maze_mover_kind(snapshot->ground, asked->site.mover)};
    if (keeps_cells && !keeps_ground) {
        kind.legend = asked->map.spec.legend;
        kind.legend_size = asked->map.spec.legend_size;
    }
    const index_loan loan = api_map_borrow_index(snapshot, &kind);
    asked->borrowed_index = loan.index;
    const maze_index *index = loan.index ? loan.index->index : snapshot->index;
    if (loan.is_current && keeps_cells) {
        if (loan.index && loan.index->ground) asked->site.ground = loan.index->ground;
        asked->site.index = index;
        return solve(asked);
    }
    if (!keeps_ground) asked->site = (maze_site){0};
    asked->site.older = index; /* a question's own cells are edits like any other */
    API_TRY(solve(asked));
    if (keeps_cells) api_map_want_index(asked->call, snapshot, &kind);
    return API_OK;
}

static api_code solve_on_stored_map(question *asked) {
    API_TRY(api_map_acquire(asked->call, asked->map_name, (uint64_t)asked->min_version.value,
                            &asked->snapshot));
    const map_snapshot *snapshot = asked->snapshot;
    asked->map = snapshot->map;
    asked->site = (maze_site){snapshot->ground, snapshot->index,
                              .mover = {.has_diagonal = asked->input.diagonal.given,
                                        .diagonal = (maze_diagonal)asked->input.diagonal.value}};
    api_call_start_clock(asked->call);
    API_TRY(map_overlay(asked->call, &asked->input, &asked->map));
    return solve_on_snapshot(asked, asked->snapshot);
}

static api_code solve_on_grid(question *asked) {
    api_call_start_clock(asked->call);
    API_TRY(map_build(asked->call, &asked->input, &asked->map, &asked->own_ground));
    asked->site.ground = asked->own_ground;
    return solve(asked);
}

static api_code solve_on_file(question *asked) {
    asked->file.options.seeks_start = asked->ends.seeks_start;
    asked->file.options.seeks_goals = asked->ends.seeks_goals;
    API_TRY(map_file_read(asked->call, &asked->file, asked->input.legend, &asked->map));
    api_call_start_clock(asked->call);
    API_TRY(map_overlay(asked->call, &asked->input, &asked->map));
    return solve(asked);
}

static api_code solve_on_rows(question *asked) {
    const grid_alphabet *alphabet = asked->steps->alphabet;
    asked->map = (map_description){.spec = {.grid = asked->input.grid.rows,
                                            .legend = alphabet->legend,
                                            .legend_size = alphabet->legend_size},
                                   .lettered = true};
    api_call_start_clock(asked->call);
    return solve(asked);
}

/* The rows go to the solver unseen. Whatever is refused then may be the fault of their blanks. */
static api_code solve_problem(question *asked) {
    api_call *call = asked->call;
    grid_input *grid = &asked->input.grid;
    bool ready;
    API_TRY(grid_try_rows(call, grid, &ready));
    ready &= call->format != API_FORMAT_REQUEST; /* no solver will look at them */
    api_code code = ready ? solve_on_rows(asked) : API_INVALID_GRID;
    if (code != API_INVALID_GRID && code != API_INVALID_VALUE && code != API_OUT_OF_BOUNDS)
        return code;
    API_TRY(grid_tidy(call, grid, asked->steps->alphabet));
    maze_workspace_reset(call->workspace);
    return solve_on_rows(asked);
}

static api_code run_steps(question *asked) {
    const endpoint_steps *steps = asked->steps;
    API_TRY(steps->alphabet ? read_problem(asked) : read_any_grid(asked));
    if (asked->mover.size)
        API_TRY(fields_refuse_both(asked->call, asked->fields, "size", "radius"));
    if (steps->check) API_TRY(steps->check(asked));
    API_TRY(steps->alphabet      ? solve_problem(asked)
            : asked->file.format ? solve_on_file(asked)
            : asked->map_name    ? solve_on_stored_map(asked)
                                 : solve_on_grid(asked));
    if (asked->call->format == API_FORMAT_JSON) return steps->write_json(asked);
    if (asked->call->format == API_FORMAT_REQUEST) return request_write(asked);
    return api_format_is_drawing(asked->call->format) ? steps->draw(asked)
                                                      : steps->write_raw(asked);
}

api_code pipeline_run(api_call *call, question *asked, api_field *fields,
                      const endpoint_steps *steps, void *job) {
    *asked = (question){.call = call,
                        .fields = fields,
                        .steps = steps,
                        .job = job,
                        .min_version = {.least = 0, .most = INT64_MAX},
                        .snap = -1,
                        .path.names = problem_path_names};
    api_code code = run_steps(asked);
    maze_ground_destroy(asked->own_ground);
    map_index_release(asked->borrowed_index);
    snapshot_release(asked->snapshot);
    return code;
}

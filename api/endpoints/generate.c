/* POST /v1/generate: a solvable request for another endpoint, as JSON or as the judge's input. */
#include "api/endpoints/endpoints.h"
#include "api/json/values.h"
#include "api/pipeline/answer.h"

#include <maze/generate.h>

#define LARGEST_SEED (((int64_t)1 << 53) - 1) /* the last that JavaScript holds exactly */

enum { DEFAULT_SIDE = 21 };

static const char *const kind_names[] = {
    [MAZE_KIND_CORN] = "corn-maze", [MAZE_KIND_PORTAL] = "portal-maze",
    [MAZE_KIND_DUEL] = "duel-maze", [MAZE_KIND_BINARY] = "binary-maze",
    [MAZE_KIND_ROUTE] = "route",    NULL};

static const char *const style_names[] = {[MAZE_STYLE_MAZE] = "maze",
                                          [MAZE_STYLE_ROOMS] = "rooms",
                                          [MAZE_STYLE_SCATTER] = "scatter",
                                          NULL};

static api_code read_recipe(api_call *call, maze_recipe *recipe) {
    json_choice kind = {.names = kind_names, .value = MAZE_KIND_ROUTE};
    json_choice style = {.names = style_names, .value = MAZE_STYLE_MAZE};
    json_whole width = {.least = 1, .most = INT32_MAX}, height = width;
    json_whole seed = {.least = -LARGEST_SEED, .most = LARGEST_SEED};
    api_field fields[] = {
        FIELD_OPTIONAL("kind", choice_type, &kind),  FIELD_OPTIONAL("style", choice_type, &style),
        FIELD_OPTIONAL("width", whole_type, &width), FIELD_OPTIONAL("height", whole_type, &height),
        FIELD_OPTIONAL("seed", whole_type, &seed),   FIELDS_END};
    API_TRY(json_read_document(call, fields));
    if (!width.value) width.value = height.value ? height.value : DEFAULT_SIDE;
    if (!height.value) height.value = width.value;
    API_TRY(api_call_check_size(call, width.value, height.value));
    *recipe = (maze_recipe){kind.value, style.value, (int32_t)width.value, (int32_t)height.value,
                            (uint64_t)seed.value};
    return API_OK;
}

static api_code check_text_form(api_call *call, const maze_recipe *recipe) {
    if (recipe->kind == MAZE_KIND_ROUTE)
        return api_fail_at(call->error, API_INVALID_VALUE, "/kind",
                           "A route has no judge's text. Leave out ?format=text, or set \"kind\" "
                           "to one of the four problems, such as \"corn-maze\".");
    if (recipe->kind == MAZE_KIND_BINARY && recipe->width != recipe->height)
        return api_fail_at(call->error, API_INVALID_VALUE, "/height",
                           "The judge's binary maze is square. Make \"height\" equal to \"width\", "
                           "or leave out ?format=text.");
    return API_OK;
}

static void write_json(buffer *out, maze_kind kind, const maze_generated *maze) {
    const map_description map = {.spec.grid = maze->grid};
    json_put(out, "{");
    answer_write_rows(json_key(out, "grid"), maze->grid);
    if (kind == MAZE_KIND_PORTAL)
        answer_write_plain_portals(json_key(out, "portals"), &map, maze->portals);
    if (kind == MAZE_KIND_BINARY)
        answer_write_points(json_key(out, "queries"), &map, maze->queries);
    if (kind != MAZE_KIND_CORN && kind != MAZE_KIND_DUEL) {
        answer_write_point(json_key(out, "start"), &map, maze->start);
        answer_write_point(json_key(out, "goal"), &map, maze->goal);
    }
    json_put(out, "}\n");
}

static void write_judge_point(buffer *out, maze_point point, char after) {
    buffer_print(out, "%d %d%c", point.y + 1, point.x + 1, after);
}

static void write_judge_input(buffer *out, maze_kind kind, const maze_generated *maze) {
    maze_rows grid = maze->grid;
    buffer_print(out, "%d %d\n", grid.height,
                 kind == MAZE_KIND_BINARY ? (int32_t)maze->queries.count : grid.width);
    for (int32_t y = 0; y < grid.height; y++) {
        buffer_append(out, grid.rows[y], grid.width);
        buffer_append_text(out, "\n");
    }
    for (size_t i = 0; i < maze->queries.count; i++)
        write_judge_point(out, maze->queries.items[i], '\n');
    if (kind != MAZE_KIND_PORTAL) return;
    buffer_print(out, "%zu\n", maze->portals.count);
    for (size_t i = 0; i < maze->portals.count; i++) {
        write_judge_point(out, maze->portals.items[i].from, ' ');
        write_judge_point(out, maze->portals.items[i].to, '\n');
    }
    write_judge_point(out, maze->goal, '\n');
}

api_code endpoint_generate(api_call *call) {
    maze_recipe recipe;
    API_TRY(read_recipe(call, &recipe));
    bool as_text = call->format == API_FORMAT_TEXT;
    if (as_text) API_TRY(check_text_form(call, &recipe));
    maze_generated maze;
    API_TRY(api_call_check(call, maze_generate(call->workspace, &recipe, &maze)));
    (as_text ? write_judge_input : write_json)(&call->reply->body, recipe.kind, &maze);
    return API_OK;
}

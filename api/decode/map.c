/* Joins cells, legend, shape and points into a map description. */
#include "api/decode/map.h"

#include "api/decode/grid_symbols.h"
#include "api/decode/names.h"
#include "api/frame.h"
#include "api/symbols/paint.h"
#include "api/text/glyph.h"
#include "solver/grid/ground.h"

const char *const diagonal_names[] = {"never", "no_walls", "one_wall", "always", NULL};
const char *const wrap_names[] = {"none", "x", "y", "both", NULL};
const char *const layout_names[] = {"square", "odd-r", "even-r", "odd-q", "even-q", NULL};

enum { UNITS_FRAME, UNITS_CELLS };

static api_code read_choice(json_input *in, json_choice *choice, const char *const *names) {
    choice->names = names;
    return json_read_choice(in, choice);
}

static api_code read_diagonal(json_input *in, void *target) {
    return read_choice(in, target, diagonal_names);
}

static api_code read_wrap(json_input *in, void *target) {
    return read_choice(in, target, wrap_names);
}

static api_code read_layout(json_input *in, void *target) {
    return read_choice(in, target, layout_names);
}

static api_code read_units(json_input *in, void *target) {
    static const char *const names[] = {"frame", "cells", NULL};
    return read_choice(in, target, names);
}

const field_type units_type = {read_units, QUERY_TEXT, .size = sizeof(json_choice)};
const field_type diagonal_type = {read_diagonal, QUERY_TEXT, .size = sizeof(json_choice)};
const field_type wrap_type = {read_wrap, QUERY_TEXT, .size = sizeof(json_choice)};
const field_type layout_type = {read_layout, QUERY_TEXT, .size = sizeof(json_choice)};

/* On rows of text, walls=#T would match no cell and leave all of them open. */
static api_code check_walls_are_apart(api_call *call, const map_description *map,
                                      const map_legend *walls) {
    if (!walls || walls->count != 1 || map->in_arrays || map->keys.are_fixed) return API_OK;
    const legend_entry *wall = walls->entries;
    if (glyph_size(text_of(wall->key)) == strlen(wall->key)) return API_OK;
    maze_points cells;
    API_TRY(map_find_symbol(call, map, wall->name, &cells));
    if (cells.count) return API_OK;
    api_fail_at(call->error, API_INVALID_VALUE, "/walls",
                "each cell of this map is one character, so none is \"%.40s\". List the "
                "symbols one by one, as in [\"X\", \"T\"] or ?walls=X,T.",
                wall->name);
    return api_error_state_pointer(call->error);
}

api_code map_resolve_parts(api_call *call, map_input *input, map_description *map) {
    map_frame asked_in = input->frame.is_set ? input->frame : map->frame;
    asked_in.is_set &= input->units.value != UNITS_CELLS;
    map->frame = input->frame.is_set ? input->frame : asked_in;
    names_forget_symbols(call);
    API_TRY(places_add(call, map, input->places));
    API_TRY(portals_add(call, map, input->portals));
    API_TRY(edits_resolve(call, map, &input->cells));
    map->frame = asked_in;
    return API_OK;
}

/* All but the legend. Points name symbols as they stand before `cells`. */
static api_code add_features(api_call *call, map_input *input, map_description *map) {
    if (input->diagonal.given) map->spec.diagonal = (maze_diagonal)input->diagonal.value;
    if (input->wrap.given) map->spec.wrap = (maze_wrap)input->wrap.value;
    if (input->layout.given) map->spec.layout = (maze_layout)input->layout.value;
    API_TRY(map_resolve_parts(call, input, map));
    API_TRY(map_paint(call, map, input->cells));
    return check_walls_are_apart(call, map, input->legend.walls);
}

api_code map_overlay(api_call *call, map_input *input, map_description *map) {
    if (legend_is_given(input->legend)) {
        map_legend top;
        API_TRY(legend_join(call, input->legend, &top));
        API_TRY(map_overlay_legend(call, map, &top));
    }
    return add_features(call, input, map);
}

bool map_keeps_cells(const map_description *before, const map_description *after) {
    const maze_ground_spec *was = &before->spec, *is = &after->spec;
    return was->grid.rows == is->grid.rows && was->wide_cells == is->wide_cells &&
           was->portals.count == is->portals.count && was->wrap == is->wrap &&
           was->layout == is->layout;
}

bool map_keeps_ground(const map_description *before, const map_description *after) {
    const maze_ground_spec *was = &before->spec, *is = &after->spec;
    if (!map_keeps_cells(before, after)) return false;
    for (size_t symbol = 0; was->legend != is->legend && symbol < was->legend_size; symbol++)
        if (!terrains_match(was->legend[symbol], map_terrain_of(after, symbol))) return false;
    return true;
}

api_code map_pack(api_call *call, const map_description *map, maze_ground **ground) {
    maze_status status = ground_create_in(&call->scratch, call->workspace, &map->spec, ground);
    if (status != MAZE_UNKNOWN_SYMBOL) return api_call_check(call, status);
    return map_refuse_symbol(map, maze_workspace_error(call->workspace)->at, call->error);
}

/* Leaves `ground` unset where the rows need a look: whatever is refused of a point or a symbol here
 * may be right once they are tidied. */
static api_code try_unseen(api_call *call, map_input *input, map_description *map,
                           maze_ground **ground) {
    bool ready = false;
    if (input->cells.count) return API_OK;
    API_TRY(input->floors.count ? floors_describe_unseen(call, input->floors, map, &ready)
                                : grid_describe_unseen(call, &input->grid, map, &ready));
    if (!ready) return API_OK;
    api_code code = add_features(call, input, map);
    if (code != API_OK) return code == API_OVERLOADED ? code : API_OK;
    maze_status status = ground_create_in(&call->scratch, call->workspace, &map->spec, ground);
    return status == MAZE_UNKNOWN_SYMBOL ? API_OK : api_call_check(call, status);
}

api_code map_build(api_call *call, map_input *input, map_description *map, maze_ground **ground) {
    API_TRY(legend_join(call, input->legend, &map->legend));
    const map_description begun = *map;
    *ground = NULL;
    API_TRY(try_unseen(call, input, map, ground));
    if (*ground) return API_OK;
    *map = begun;
    API_TRY(input->floors.count ? floors_describe(call, input->floors, map)
                                : grid_describe(call, &input->grid, map));
    API_TRY(add_features(call, input, map));
    return map_pack(call, map, ground);
}

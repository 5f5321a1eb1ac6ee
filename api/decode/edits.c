/* Reads edits, and holds them against their map. */
#include "api/decode/edits.h"

#include "api/decode/fields.h"
#include "api/decode/legend.h"
#include "api/decode/points.h"
#include "api/frame.h"

static api_code note_walls(json_input *in, void *edit) {
    text_span name, value;
    API_TRY(fields_skip_member(in, &name, &value));
    if (name.size == strlen("walls") && text_begins_with(name, "walls") && *value.start == '[')
        ((map_edit *)edit)->names_walls = true;
    return API_OK;
}

static api_code read_set(json_input *in, void *edit) {
    json_input again = *in;
    API_TRY(setting_type.read(in, edit));
    return *again.at == '{' ? json_read_members(&again, note_walls, edit) : API_OK;
}

static api_code read_edit(json_input *in, void *target) {
    static const field_type set_type = {.read = read_set};
    map_edit *edit = target;
    *edit = (map_edit){0};
    api_field fields[] = {FIELD_REQUIRED("at", point_type, &edit->at),
                          FIELD_REQUIRED("set", set_type, edit),
                          FIELD_OPTIONAL("to", point_type, &edit->to), FIELDS_END};
    API_TRY(json_read_object(in, fields));
    if (!fields_given(fields, "to")) edit->to = edit->at;
    return API_OK;
}

static api_code read_edits(json_input *in, void *target) {
    json_list_rule rule = {read_edit, sizeof(map_edit), in->call->service->limits.points,
                           "--max-points"};
    untyped_list list;
    API_TRY(json_read_list(in, rule, &list));
    *(map_edits *)target = (map_edits){list.items, list.count};
    return API_OK;
}

const field_type edits_type = {.read = read_edits};

static void put_in_order(int32_t *low, int32_t *high) {
    int32_t was_low = *low;
    if (was_low <= *high) return;
    *low = *high;
    *high = was_low;
}

static api_code resolve_corners(api_call *call, const map_description *map, map_edit *edit) {
    if (point_resolve(call, map, &edit->at) != API_OK) return api_error_in_field(call->error, "at");
    if (point_resolve(call, map, &edit->to) != API_OK) return api_error_in_field(call->error, "to");
    put_in_order(&edit->at.x, &edit->to.x);
    put_in_order(&edit->at.y, &edit->to.y);
    if (edit->at.y / map_floor_height(map) == edit->to.y / map_floor_height(map)) return API_OK;
    api_fail(call->error, API_INVALID_VALUE,
             "\"at\" and \"to\" are on different floors. Give a rectangle for each floor.");
    return api_error_in_field(call->error, "to");
}

static api_code resolve_symbol(api_call *call, const map_description *map, map_edit *edit) {
    const char *key = symbol_key(&call->scratch, edit->name);
    if (!key) return api_call_out_of_memory(call);
    edit->terrain = legend_meaning(&map->legend, key);
    if (edit->terrain.kind != MAZE_UNDEFINED) return API_OK;
    api_fail(call->error, API_INVALID_VALUE,
             "the symbol \"%.40s\" has no meaning. Give it one in \"legend\".", edit->name);
    api_error_in_field(call->error, "symbol");
    return api_error_in_field(call->error, "set");
}

static api_code resolve_each(api_call *call, const map_description *map, map_edits edits) {
    size_t rows = 0, limit = call->service->limits.cells;
    for (size_t i = 0; i < edits.count; i++) {
        map_edit *edit = (map_edit *)&edits.items[i];
        if (resolve_corners(call, map, edit) != API_OK ||
            (edit->name && resolve_symbol(call, map, edit) != API_OK))
            return api_error_in_item(call->error, i);
        rows += (size_t)(edit->to.y - edit->at.y);
    }
    if (rows <= limit) return API_OK;
    return api_fail(call->error, API_TOO_LARGE,
                    "the heights of the rectangles add up to more than %zu (--max-cells).", limit);
}

static unsigned thin_walls_at(const map_description *map, int32_t x, int32_t y) {
    return map_terrain_of(map, map_symbol_at(map, x, y)).thin_walls;
}

static api_code add_thin_walls(api_call *call, const map_description *map, map_edit *edit,
                               unsigned walls) {
    edit->terrain.thin_walls |= walls;
    if (!edit->name || !walls) return API_OK;
    const char *key = symbol_key(&call->scratch, edit->name);
    char *name = key ? arena_allocate(&call->scratch, strlen(key) + SYMBOL_WALLS_ROOM, 1) : NULL;
    if (!name) return api_call_out_of_memory(call);
    symbol_put_walls(stpcpy(name, key), walls);
    edit->name = name;
    return resolve_symbol(call, map, edit);
}

static bool replaces_lines(const map_edit *edit) {
    size_t size;
    return edit->terrain.kind == MAZE_WALL || edit->names_walls ||
           (edit->name && symbol_walls(edit->name, &size));
}

typedef LIST_OF(map_edit) edit_list;

/* An edit for each run of rooms with the same lines, which it sets again. */
static api_code split_by_lines(api_call *call, const map_description *map, const map_edit *edit,
                               edit_list *runs) {
    for (int32_t y = edit->at.y; y <= edit->to.y; y++) {
        API_TRY(api_call_check_time(call));
        for (int32_t x = edit->at.x; x <= edit->to.x; x++) {
            const unsigned walls = thin_walls_at(map, x, y);
            map_edit run = *edit;
            run.at = (maze_point){x, y};
            while (x < edit->to.x && thin_walls_at(map, x + 1, y) == walls) x++;
            run.to = (maze_point){x, y};
            API_TRY(add_thin_walls(call, map, &run, walls));
            if (!LIST_PUSH(&call->scratch, runs, run)) return api_call_out_of_memory(call);
        }
    }
    return API_OK;
}

static api_code keep_lines(api_call *call, const map_description *map, map_edits *edits) {
    edit_list kept = {0};
    for (const map_edit *edit = edits->items; edit < edits->items + edits->count; edit++) {
        if (!replaces_lines(edit))
            API_TRY(split_by_lines(call, map, edit, &kept));
        else if (!LIST_PUSH(&call->scratch, &kept, *edit))
            return api_call_out_of_memory(call);
    }
    *edits = (map_edits){kept.items, kept.count};
    return API_OK;
}

api_code edits_resolve(api_call *call, const map_description *map, map_edits *edits) {
    if (resolve_each(call, map, *edits) == API_OK)
        return map->has_lines && edits->count ? keep_lines(call, map, edits) : API_OK;
    api_error_in_field(call->error, "cells");
    return api_error_state_pointer(call->error);
}

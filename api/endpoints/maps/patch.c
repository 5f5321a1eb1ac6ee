/* PATCH /v1/maps/{name}. */
#include "api/decode/map.h"
#include "api/decode/mover.h"
#include "api/endpoints/endpoints.h"
#include "api/endpoints/maps/summary.h"
#include "api/maps/connection.h"

typedef struct {
    const api_field *fields;
    map_input input;
    map_connection kept; /* with no starts when none was asked for */
} patch;

static api_code read_connection(json_input *in, void *target) {
    map_connection *kept = target;
    api_field fields[] = {FIELD_REQUIRED("starts", starts_type, &kept->starts),
                          FIELD_REQUIRED("goals", goals_type, &kept->goals),
                          FIELD_OPTIONAL("size", size_type, &kept->size), FIELDS_END};
    return json_read_object(in, fields);
}

static api_code resolve_connection(api_call *call, const map_description *map, void *target) {
    map_connection *kept = target;
    if (starts_type.resolve(call, map, &kept->starts) != API_OK)
        return api_error_in_field(call->error, "starts");
    if (goals_type.resolve(call, map, &kept->goals) != API_OK)
        return api_error_in_field(call->error, "goals");
    return API_OK;
}

static const field_type connection_type = {.read = read_connection, .resolve = resolve_connection};

/* `size` may stand inside keep_connected or, as in a query, at the top. */
static api_code take_size(api_call *call, map_connection *kept, int32_t size) {
    if (!size) return API_OK;
    if (!kept->starts.count || (kept->size && kept->size != size))
        return api_fail_at(call->error, API_INVALID_VALUE, "/size",
                           "\"size\" is that of the mover in \"keep_connected\". Give it once, "
                           "and only together with that field.");
    kept->size = size;
    return API_OK;
}

static bool changes_more_than_cells(const patch *asked) {
    return legend_is_given(asked->input.legend) || fields_given(asked->fields, "portals") ||
           fields_given(asked->fields, "places");
}

/* Makes `map` what the patch says, but for its cells, and resolves the patch's points. */
static api_code replace_parts(api_call *call, patch *asked, map_description *map) {
    map_input *input = &asked->input;
    if (legend_is_given(input->legend)) {
        map_legend legend;
        API_TRY(legend_join(call, input->legend, &legend));
        API_TRY(map_set_legend(call, map, legend));
    }
    if (fields_given(asked->fields, "places")) map->places.count = 0;
    if (fields_given(asked->fields, "portals")) map->spec.portals.count = 0;
    const map_frame frame = map->frame;
    API_TRY(map_resolve_parts(call, input, map));
    API_TRY(fields_resolve(call, asked->fields, map));
    map->frame = frame;
    return API_OK;
}

static api_code apply(map_change *change, void *context) {
    patch *asked = context;
    api_call *call = change->call;
    API_TRY(map_change_load(change));
    map_description map = change->before->map;
    API_TRY(replace_parts(call, asked, &map));
    API_TRY(
        map_change_edit(change, changes_more_than_cells(asked) ? &map : NULL, asked->input.cells));
    API_TRY(map_connection_check(call, &asked->kept, change->before, change->after));
    return summary_reply(call, &change->head, false);
}

api_code endpoint_map_patch(api_call *call) {
    patch asked = {0};
    int32_t size = 0;
    api_field fields[] = {FIELD_OPTIONAL("cells", edits_type, &asked.input.cells),
                          LEGEND_FIELDS(&asked.input.legend),
                          FIELD_OPTIONAL("portals", portals_type, &asked.input.portals),
                          FIELD_OPTIONAL("places", places_type, &asked.input.places),
                          FIELD_OPTIONAL("units", units_type, &asked.input.units),
                          FIELD_OPTIONAL("keep_connected", connection_type, &asked.kept),
                          FIELD_OPTIONAL("size", size_type, &size),
                          FIELDS_END};
    asked.fields = fields;
    API_TRY(json_read_document(call, fields));
    if (!fields_given(fields, "cells") && !changes_more_than_cells(&asked))
        return api_fail_at(call->error, API_MISSING_FIELD, "/cells",
                           "The request changes nothing. Give \"cells\", \"legend\", \"walls\", "
                           "\"portals\" or \"places\".");
    API_TRY(take_size(call, &asked.kept, size));
    return map_change_run(call, false, apply, &asked);
}

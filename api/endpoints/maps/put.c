/* PUT /v1/maps/{name}. The map is read and packed before other writers are made to wait. */
#include "api/decode/map.h"
#include "api/endpoints/endpoints.h"
#include "api/endpoints/maps/summary.h"
#include "api/formats/map_file.h"

static api_code read_map(api_call *call, map_description *map) {
    map_input input = {0};
    maze_point origin;
    api_field own[] = {MAP_FIELDS(&input), FIELD_OPTIONAL("origin", whole_point_type, &origin),
                       FIELDS_END};
    api_field *fields = own;
    map_file file;
    API_TRY(map_file_read_fields(call, &fields, &file));
    if (file.format) {
        API_TRY(map_file_read(call, &file, input.legend, map));
        API_TRY(map_overlay(call, &input, map));
    } else {
        /* The ground is built for its refusals alone, which point into the request. */
        maze_ground *ground;
        API_TRY(fields_require_one(call, fields, "grid", "floors"));
        API_TRY(map_build(call, &input, map, &ground));
        maze_ground_destroy(ground);
    }
    if (!fields_given(fields, "origin")) return API_OK;
    map->has_origin = true;
    map->origin = origin;
    return API_OK;
}

static api_code replace(map_change *change, void *snapshot) {
    if (!change->head.exists) change->call->reply->status = 201;
    API_TRY(map_change_replace(change, snapshot));
    return summary_reply(change->call, &change->head, false);
}

api_code endpoint_map_put(api_call *call) {
    map_description map = {0};
    map_snapshot *snapshot;
    API_TRY(read_map(call, &map));
    API_TRY(
        snapshot_create(&map, (map_edits){NULL, 0}, call->request->memory, &snapshot, call->error));
    api_code code = map_change_run(call, true, replace, snapshot);
    snapshot_release(snapshot);
    return code;
}

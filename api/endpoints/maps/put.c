/* PUT /v1/maps/{name}. The map is read and packed before other writers are made to wait. */
#include "api/decode/ground.h"
#include "api/decode/query.h"
#include "api/endpoints/endpoints.h"
#include "api/endpoints/maps/summary.h"
#include "api/formats/map_file.h"

typedef struct {
    map_file map;
    map_snapshot *snapshot;
} upload;

/* The ground is built for its refusals alone, which point into the request. */
static api_code read_description(api_call *call, map_file *map) {
    ground_input input = {0};
    json_field fields[] = {GROUND_FIELDS(&input, JSON_REQUIRED),
                           JSON_OPTIONAL("origin", point_read, &map->origin), JSON_END};
    API_TRY(json_read_document(call, fields));
    map->has_origin = json_given(fields, "origin");
    input.diagonal.names = ground_diagonal_names;
    API_TRY(query_read_choice(call, "diagonal", &input.diagonal));
    API_TRY(map_file_refuse_options(call));
    maze_ground *ground;
    API_TRY(ground_create(call, &input, &map->spec, &ground));
    maze_ground_destroy(ground);
    return API_OK;
}

static api_code replace(map_change *change, void *context) {
    const upload *sent = context;
    if (!change->head.exists) change->call->reply->status = 201;
    change->head.has_origin = sent->map.has_origin;
    change->head.origin = sent->map.origin;
    API_TRY(map_change_replace(change, sent->snapshot));
    return summary_reply(change->call, &change->head, false);
}

api_code endpoint_map_put(api_call *call) {
    upload sent = {.snapshot = NULL};
    API_TRY(map_file_recognize(call) ? map_file_read(call, &sent.map)
                                     : read_description(call, &sent.map));
    API_TRY(snapshot_create(&sent.map.spec, (map_edits){NULL, 0}, call->request->memory,
                            &sent.snapshot, call->error));
    api_code code = map_change_run(call, true, replace, &sent);
    snapshot_release(sent.snapshot);
    return code;
}

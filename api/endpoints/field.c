/* POST /v1/field: every cell's distance to the goals, with its next move, or from the starts. */
#include "api/endpoints/site.h"

#include <math.h>

static api_code write_floats(api_call *call, const double *distances, size_t count) {
    char *at = buffer_reserve(&call->reply->body, count * sizeof(float));
    if (!at) return api_call_out_of_memory(call);
    for (size_t i = 0; i < count; i++) {
        float distance = (float)distances[i];
        memcpy(at + i * sizeof distance, &distance, sizeof distance);
    }
    call->reply->body.size += count * sizeof(float);
    return API_OK;
}

static void write_flow(buffer *out, const char *flow, size_t width, size_t height) {
    json_put(out, "[");
    for (size_t y = 0; y < height; y++) {
        json_put(json_item(out), "\"");
        buffer_append(out, flow + y * width, width);
        json_put(out, "\"");
    }
    json_put(out, "]");
}

static void write_jumps(buffer *out, const maze_flow_jump *jumps, size_t count) {
    json_put(out, "[");
    for (size_t i = 0; i < count; i++) {
        answer_open_portal(out, jumps[i].from, jumps[i].to);
        if (jumps[i].on_entry) json_write_bool(json_key(out, "on_entry"), true);
        json_put(out, "}");
    }
    json_put(out, "]");
}

static api_code draw(const site_request *site, const maze_field_query *query,
                     const maze_field *field) {
    scene picture = {.distances = field->distances, .flow = query->to_goals ? field->flow : NULL};
    *(query->to_goals ? &picture.goals : &picture.starts) = query->points;
    return site_draw(site, picture);
}

static api_code find_field(site_request *site, void *context) {
    const maze_field_query *query = context;
    api_call *call = site->call;
    size_t width = (size_t)site->spec->grid.width, height = (size_t)site->spec->grid.height;
    maze_field field;
    API_TRY(site_check(site, maze_field_find(call->workspace, &site->site, *query, &field)));
    API_TRY(api_call_check_time(call));
    if (api_format_is_drawing(call->format)) return draw(site, query, &field);
    if (call->format == API_FORMAT_FLOAT32)
        return write_floats(call, field.distances, width * height);
    buffer *out = answer_open(call);
    json_write_distance_table(json_key(out, "distances"), field.distances, width, height);
    if (query->to_goals) {
        write_flow(json_key(out, "flow"), field.flow, width, height);
        write_jumps(json_key(out, "portals"), field.jumps, field.jump_count);
    }
    return site_close(site, field.visited);
}

api_code endpoint_field(api_call *call) {
    site_request site;
    maze_field_query query = {0};
    json_number max_distance = {.least = 0, .most = INFINITY, .value = INFINITY};
    json_field fields[] = {
        SITE_FIELDS(&site), JSON_OPTIONAL("goals", points_read_some, &query.points),
        JSON_OPTIONAL("starts", points_read_some, &query.points),
        JSON_OPTIONAL("max_distance", json_read_number, &max_distance), JSON_END};
    API_TRY(site_read(call, &site, fields));
    API_TRY(json_require_one(call, fields, "goals", "starts"));
    query.to_goals = json_given(fields, "goals");
    query.max_distance = max_distance.value;
    return site_run(&site, find_field, &query);
}

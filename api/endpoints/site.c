/* Runs a query on the request's own grid or on a stored map. */
#include "api/endpoints/site.h"

#include "api/maps/maps.h"

api_code site_read(api_call *call, site_request *self, json_field *fields) {
    *self = (site_request){.call = call,
                           .min_version = {.least = 0, .most = INT64_MAX},
                           .size = {.least = 1, .most = MAZE_MAX_SIZE, .value = 1}};
    API_TRY(json_read_document(call, fields));
    API_TRY(json_require_one(call, fields, "grid", "map"));
    if (!self->map) return json_refuse_both(call, fields, "grid", "min_version");
    API_TRY(json_refuse_both(call, fields, "map", "legend"));
    return json_refuse_both(call, fields, "map", "portals");
}

static api_code run_on_map(site_request *self, site_query *query, void *job) {
    api_map_view map;
    API_TRY(api_map_acquire(self->call, self->map, (uint64_t)self->min_version.value, &map));
    self->site.ground = map.ground;
    self->site.index = map.index;
    self->site.mover.has_diagonal = self->input.diagonal.given;
    self->site.mover.diagonal = (maze_diagonal)self->input.diagonal.value;
    self->spec = map.spec;
    self->map_version = map.version;
    api_call_start_clock(self->call);
    api_code code = query(self, job);
    api_map_release(&map);
    return code;
}

static api_code run_on_grid(site_request *self, site_query *query, void *job) {
    maze_ground_spec spec;
    maze_ground *ground;
    api_call_start_clock(self->call);
    API_TRY(ground_create(self->call, &self->input, &spec, &ground));
    self->site.ground = ground;
    self->spec = &spec;
    api_code code = query(self, job);
    self->spec = NULL;
    maze_ground_destroy(ground);
    return code;
}

api_code site_run(site_request *self, site_query *query, void *job) {
    self->site.mover = (maze_mover){.block = self->block, .size = (int32_t)self->size.value};
    return self->map ? run_on_map(self, query, job) : run_on_grid(self, query, job);
}

api_code site_check(site_request *self, maze_status status) {
    self->nanoseconds = api_call_nanoseconds(self->call);
    return api_call_check(self->call, status);
}

api_code site_draw(const site_request *self, scene picture) {
    picture.ground = self->spec;
    picture.blocked = self->block;
    return scene_draw(self->call, &picture);
}

api_code site_close(const site_request *self, uint64_t visited) {
    if (self->map)
        json_write_whole(json_key(&self->call->reply->body, "map_version"), self->map_version);
    return answer_close(self->call, self->spec->grid, visited, self->nanoseconds);
}

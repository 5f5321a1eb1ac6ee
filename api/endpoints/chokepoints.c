/* POST /v1/chokepoints: the cells where one wall would cut a start off from every goal. */
#include "api/endpoints/site.h"

typedef struct {
    maze_points starts, goals;
} chokepoints_job;

static api_code find_chokepoints(site_request *site, void *context) {
    const chokepoints_job *job = context;
    api_call *call = site->call;
    maze_chokepoints found;
    API_TRY(site_check(site, maze_chokepoints_find(call->workspace, &site->site, job->starts,
                                                   job->goals, &found)));
    if (api_format_is_drawing(call->format))
        return site_draw(
            site, (scene){.starts = job->starts, .goals = job->goals, .marked = found.cells});
    buffer *out = answer_open(call);
    json_write_points(json_key(out, "cells"), found.cells);
    json_write_wholes(json_key(out, "cut_off"), found.cut_off, found.cut_off_count);
    return site_close(site, found.visited);
}

api_code endpoint_chokepoints(api_call *call) {
    site_request site;
    chokepoints_job job;
    json_field fields[] = {SITE_FIELDS(&site),
                           JSON_REQUIRED("starts", points_read_some, &job.starts),
                           JSON_REQUIRED("goals", points_read_some, &job.goals), JSON_END};
    API_TRY(site_read(call, &site, fields));
    return site_run(&site, find_chokepoints, &job);
}

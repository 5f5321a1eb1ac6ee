/* POST /v1/matrix: the distance from each source to each target. */
#include "api/endpoints/site.h"

typedef struct {
    maze_points sources, targets;
} matrix_job;

static api_code find_matrix(site_request *site, void *context) {
    const matrix_job *job = context;
    maze_matrix matrix;
    API_TRY(site_check(site, maze_matrix_find(site->call->workspace, &site->site, job->sources,
                                              job->targets, &matrix)));
    API_TRY(api_call_check_time(site->call));
    json_write_distance_table(json_key(answer_open(site->call), "distances"), matrix.distances,
                              job->targets.count, job->sources.count);
    return site_close(site, matrix.visited);
}

api_code endpoint_matrix(api_call *call) {
    site_request site;
    matrix_job job = {0};
    json_field fields[] = {SITE_FIELDS(&site), JSON_REQUIRED("sources", points_read, &job.sources),
                           JSON_OPTIONAL("targets", points_read, &job.targets), JSON_END};
    API_TRY(site_read(call, &site, fields));
    if (!json_given(fields, "targets")) job.targets = job.sources;
    size_t limit = call->service->limits.matrix;
    if (job.targets.count && job.sources.count > limit / job.targets.count)
        return api_fail_at(call->error, API_TOO_LARGE, "/sources",
                           "A matrix of %zu x %zu is past the limit of %zu entries (--max-matrix).",
                           job.sources.count, job.targets.count, limit);
    return site_run(&site, find_matrix, &job);
}

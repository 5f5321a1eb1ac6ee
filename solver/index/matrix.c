/* Lengths between many points, by buckets.
 *
 * Lengths are symmetric, so the shorter list serves as the targets. Each leaves an entry in the
 * bucket of every node where a way from it could peak. Each source then searches upwards once, and
 * scans the buckets at its own peaks. */
#include "solver/index/hierarchy.h"
#include "solver/index/upward_search.h"
#include "solver/team.h"

enum { POINTS_PER_CLAIM = 16 };

typedef struct {
    exact_length length;
    uint32_t node, target;
} bucket_entry;

typedef LIST_OF(bucket_entry) bucket_list;

typedef struct {
    uint32_t first, count;
} target_bucket;

typedef struct {
    const hierarchy *graph;
    maze_points targets, sources;
    bucket_list *entries_of; /* each target */
    target_bucket *buckets;  /* by node, into `sorted` */
    bucket_entry *sorted;
    double *lengths;
    size_t target_stride, source_stride;
} matrix;

/* One thread's search for the peaks of a point: the nodes under the core, and the hubs. */
typedef struct {
    upward_search up;
    hub_table hubs;
} peak_search;

static bool peaks_create(maze_workspace *workspace, const hierarchy *graph, peak_search *created) {
    return upward_create(workspace, graph, &created->up) &&
           hub_table_create(workspace, graph->core_count, &created->hubs);
}

static maze_status find_peaks(maze_workspace *workspace, peak_search *self, maze_point origin,
                              reach_scan *scan, uint64_t *visited) {
    self->up.from = reach_from(&self->up.graph->map, origin);
    if (!upward_seed(&self->up, scan) || !upward_run(&self->up)) return MAZE_NO_MEMORY;
    upward_gather_hubs(&self->up, &self->hubs);
    *visited += upward_size(&self->up);
    return workspace_poll(workspace);
}

static bool is_open(const matrix *job, maze_point at) {
    return bitmap_get(&job->graph->map.open, at);
}

static void list_entries(const peak_search *peaks, uint32_t target, bucket_list *list) {
    for (size_t i = 0; i < peaks->up.below.count; i++) {
        uint32_t node = peaks->up.below.items[i];
        list->items[list->count++] = (bucket_entry){peaks->up.nodes[node].length, node, target};
    }
    for (size_t i = 0; i < peaks->hubs.count; i++) {
        uint32_t hub = peaks->hubs.hubs[i];
        if (!hub_table_can_spare(&peaks->hubs, peaks->up.graph, hub))
            list->items[list->count++] = (bucket_entry){peaks->hubs.lengths[hub], hub, target};
    }
}

static maze_status scan_targets(maze_workspace *workspace, team_tasks *tasks, void *context,
                                uint64_t *visited) {
    const matrix *job = context;
    peak_search peaks;
    if (!peaks_create(workspace, job->graph, &peaks)) return MAZE_NO_MEMORY;
    for (size_t target, end; team_claim(tasks, &target, &end);) {
        for (; target < end; target++) {
            if (!is_open(job, job->targets.items[target])) continue;
            MAZE_TRY(
                find_peaks(workspace, &peaks, job->targets.items[target], reach_subgoals, visited));
            bucket_list *list = &job->entries_of[target];
            list->items = result_take(workspace, peaks.up.below.count + peaks.hubs.count,
                                      sizeof(bucket_entry));
            if (!list->items) return MAZE_NO_MEMORY;
            list_entries(&peaks, target, list);
        }
    }
    return MAZE_OK;
}

/* A counting sort that touches only the buckets in use. Each is filled from its end, and place 0
 * stays empty so that a `first` of 0 means a bucket with no room yet. */
static maze_status fill_buckets(maze_workspace *workspace, matrix *job) {
    const bucket_list *last = job->entries_of + job->targets.count;
    size_t total = 0;
    for (const bucket_list *list = job->entries_of; list < last; list++) {
        for (size_t i = 0; i < list->count; i++) job->buckets[list->items[i].node].count++;
        total += list->count;
    }
    job->sorted =
        total < UINT32_MAX ? scratch_take(workspace, total + 1, sizeof(bucket_entry)) : NULL;
    if (!job->sorted) return MAZE_NO_MEMORY;
    uint32_t given = 1;
    for (const bucket_list *list = job->entries_of; list < last; list++) {
        for (size_t i = 0; i < list->count; i++) {
            target_bucket *into = &job->buckets[list->items[i].node];
            if (!into->first) into->first = given += into->count;
            job->sorted[--into->first] = list->items[i];
        }
    }
    return MAZE_OK;
}

static void scan_bucket(const matrix *job, uint32_t node, exact_length so_far, exact_length *best) {
    const bucket_entry *read = job->sorted + job->buckets[node].first;
    for (const bucket_entry *end = read + job->buckets[node].count; read < end; read++)
        best[read->target] = length_min(best[read->target], so_far + read->length);
}

static void scan_buckets(const matrix *job, const peak_search *peaks, exact_length *best) {
    for (size_t i = 0; i < peaks->up.below.count; i++) {
        uint32_t node = peaks->up.below.items[i];
        scan_bucket(job, node, peaks->up.nodes[node].length, best);
    }
    for (size_t i = 0; i < peaks->hubs.count; i++) {
        uint32_t hub = peaks->hubs.hubs[i];
        hub_label own = job->graph->labels[hub];
        bool worth_asking = job->buckets[hub].count > own.end - own.begin;
        if (!worth_asking || !hub_table_can_spare(&peaks->hubs, job->graph, hub))
            scan_bucket(job, hub, peaks->hubs.lengths[hub], best);
    }
}

/* A way of two legs may pass no subgoal, and then no bucket tells of it. */
static void try_direct_ways(const matrix *job, const direct_reach *from, exact_length *best) {
    const subgoals *map = &job->graph->map;
    for (size_t target = 0; target < job->targets.count; target++) {
        maze_point cell = job->targets.items[target];
        exact_length direct = length_between(from->origin, cell, subgoals_have_diagonals(map));
        if (direct < best[target] && reaches_directly(map, from, cell)) best[target] = direct;
    }
}

static maze_status scan_sources(maze_workspace *workspace, team_tasks *tasks, void *context,
                                uint64_t *visited) {
    const matrix *job = context;
    peak_search peaks;
    exact_length *best = scratch_take(workspace, job->targets.count, sizeof *best);
    if (!best || !peaks_create(workspace, job->graph, &peaks)) return MAZE_NO_MEMORY;
    for (size_t source, end; team_claim(tasks, &source, &end);) {
        for (; source < end; source++) {
            for (size_t target = 0; target < job->targets.count; target++) best[target] = NO_LENGTH;
            if (is_open(job, job->sources.items[source])) {
                MAZE_TRY(find_peaks(workspace, &peaks, job->sources.items[source], reach_turns,
                                    visited));
                scan_buckets(job, &peaks, best);
                try_direct_ways(job, &peaks.up.from, best);
            }
            double *line = job->lengths + source * job->source_stride;
            for (size_t target = 0; target < job->targets.count; target++)
                line[target * job->target_stride] = length_in_steps(best[target]);
        }
    }
    return MAZE_OK;
}

maze_status hierarchy_matrix(maze_workspace *workspace, const hierarchy *graph, maze_points sources,
                             maze_points targets, double *lengths, uint64_t *visited) {
    if (!sources.count || !targets.count) return MAZE_OK;
    bool in_order = sources.count >= targets.count;
    matrix job = {.graph = graph,
                  .targets = in_order ? targets : sources,
                  .sources = in_order ? sources : targets,
                  .lengths = lengths,
                  .target_stride = in_order ? 1 : targets.count,
                  .source_stride = in_order ? targets.count : 1};
    job.entries_of = scratch_take_zeroed(workspace, job.targets.count, sizeof *job.entries_of);
    job.buckets = scratch_take_zeroed(workspace, graph->map.count, sizeof *job.buckets);
    if (!job.entries_of || !job.buckets) return MAZE_NO_MEMORY;
    MAZE_TRY(team_run(workspace, job.targets.count, POINTS_PER_CLAIM, scan_targets, &job, visited));
    MAZE_TRY(fill_buckets(workspace, &job));
    return team_run(workspace, job.sources.count, POINTS_PER_CLAIM, scan_sources, &job, visited);
}

/* Lengths between many points, by buckets.
 *
 * Each point of the shorter list, a post, leaves a note at every node where a way from it could
 * peak. Each point of the longer list then climbs once, and reads the notes at its own peaks. */
#include "solver/index/climb.h"
#include "solver/team.h"

enum { POINTS_PER_CLAIM = 16 };

typedef struct {
    exact_length length;
    uint32_t node, post;
} note;

typedef struct {
    note *items;
    size_t count;
} notes;

typedef struct {
    uint32_t first, count;
} bucket;

typedef struct {
    const hierarchy *graph;
    maze_points posts, readers;
    notes *left_by;  /* each post */
    bucket *buckets; /* by node, into `sorted` */
    note *sorted;
    double *lengths;
    size_t post_stride, reader_stride;
} matrix;

/* One thread's search for the peaks of a point: the nodes under the core, and the hubs. */
typedef struct {
    climb up;
    hub_table hubs;
} survey;

static bool survey_create(maze_workspace *workspace, const hierarchy *graph, survey *created) {
    return climb_create(workspace, graph, &created->up) &&
           hub_table_create(workspace, graph->core_count, &created->hubs);
}

static maze_status survey_from(maze_workspace *workspace, survey *self, maze_point origin,
                               view_scan *scan, uint64_t *visited) {
    self->up.from = view_from(&self->up.graph->map, origin);
    if (!climb_enter(&self->up, scan) || !climb_run(&self->up)) return MAZE_NO_MEMORY;
    climb_gather_hubs(&self->up, &self->hubs);
    *visited += climb_size(&self->up);
    return workspace_poll(workspace);
}

static bool is_open(const matrix *job, maze_point at) {
    return bitmap_get(&job->graph->map.open, at);
}

static void write_notes(const survey *peaks, uint32_t post, notes *left) {
    for (size_t i = 0; i < peaks->up.below.count; i++) {
        uint32_t node = peaks->up.below.items[i];
        left->items[left->count++] = (note){peaks->up.arrivals[node].length, node, post};
    }
    for (size_t i = 0; i < peaks->hubs.count; i++) {
        uint32_t hub = peaks->hubs.hubs[i];
        if (!hub_table_can_spare(&peaks->hubs, peaks->up.graph, hub))
            left->items[left->count++] = (note){peaks->hubs.lengths[hub], hub, post};
    }
}

static maze_status leave_notes(maze_workspace *workspace, team_tasks *tasks, void *context,
                               uint64_t *visited) {
    const matrix *job = context;
    survey peaks;
    if (!survey_create(workspace, job->graph, &peaks)) return MAZE_NO_MEMORY;
    for (size_t post, end; team_claim(tasks, &post, &end);) {
        for (; post < end; post++) {
            if (!is_open(job, job->posts.items[post])) continue;
            MAZE_TRY(
                survey_from(workspace, &peaks, job->posts.items[post], view_subgoals, visited));
            notes *left = &job->left_by[post];
            left->items =
                result_take(workspace, peaks.up.below.count + peaks.hubs.count, sizeof(note));
            if (!left->items) return MAZE_NO_MEMORY;
            write_notes(&peaks, post, left);
        }
    }
    return MAZE_OK;
}

/* A counting sort that touches only the buckets in use. Each is filled from its end, and place 0
 * stays empty so that a `first` of 0 means a bucket with no room yet. */
static maze_status sort_notes(maze_workspace *workspace, matrix *job) {
    const notes *last = job->left_by + job->posts.count;
    size_t total = 0;
    for (const notes *left = job->left_by; left < last; left++) {
        for (size_t i = 0; i < left->count; i++) job->buckets[left->items[i].node].count++;
        total += left->count;
    }
    job->sorted = total < UINT32_MAX ? scratch_take(workspace, total + 1, sizeof(note)) : NULL;
    if (!job->sorted) return MAZE_NO_MEMORY;
    uint32_t given = 1;
    for (const notes *left = job->left_by; left < last; left++) {
        for (size_t i = 0; i < left->count; i++) {
            bucket *into = &job->buckets[left->items[i].node];
            if (!into->first) into->first = given += into->count;
            job->sorted[--into->first] = left->items[i];
        }
    }
    return MAZE_OK;
}

static void read_bucket(const matrix *job, uint32_t node, exact_length so_far, exact_length *best) {
    const note *read = job->sorted + job->buckets[node].first;
    for (const note *end = read + job->buckets[node].count; read < end; read++)
        best[read->post] = length_min(best[read->post], so_far + read->length);
}

static void read_buckets(const matrix *job, const survey *peaks, exact_length *best) {
    for (size_t i = 0; i < peaks->up.below.count; i++) {
        uint32_t node = peaks->up.below.items[i];
        read_bucket(job, node, peaks->up.arrivals[node].length, best);
    }
    for (size_t i = 0; i < peaks->hubs.count; i++) {
        uint32_t hub = peaks->hubs.hubs[i];
        label own = job->graph->labels[hub];
        bool worth_asking = job->buckets[hub].count > own.end - own.begin;
        if (!worth_asking || !hub_table_can_spare(&peaks->hubs, job->graph, hub))
            read_bucket(job, hub, peaks->hubs.lengths[hub], best);
    }
}

/* A way of two legs may pass no subgoal, and then no note tells of it. */
static void try_direct_ways(const matrix *job, const view *from, exact_length *best) {
    const subgoals *map = &job->graph->map;
    for (size_t post = 0; post < job->posts.count; post++) {
        maze_point target = job->posts.items[post];
        exact_length direct = length_between(from->origin, target, subgoals_have_diagonals(map));
        if (direct < best[post] && view_reaches(map, from, target)) best[post] = direct;
    }
}

static maze_status read_notes(maze_workspace *workspace, team_tasks *tasks, void *context,
                              uint64_t *visited) {
    const matrix *job = context;
    survey peaks;
    exact_length *best = scratch_take(workspace, job->posts.count, sizeof *best);
    if (!best || !survey_create(workspace, job->graph, &peaks)) return MAZE_NO_MEMORY;
    for (size_t reader, end; team_claim(tasks, &reader, &end);) {
        for (; reader < end; reader++) {
            for (size_t post = 0; post < job->posts.count; post++) best[post] = NO_LENGTH;
            if (is_open(job, job->readers.items[reader])) {
                MAZE_TRY(survey_from(workspace, &peaks, job->readers.items[reader], view_turns,
                                     visited));
                read_buckets(job, &peaks, best);
                try_direct_ways(job, &peaks.up.from, best);
            }
            double *line = job->lengths + reader * job->reader_stride;
            for (size_t post = 0; post < job->posts.count; post++)
                line[post * job->post_stride] = length_in_steps(best[post]);
        }
    }
    return MAZE_OK;
}

maze_status hierarchy_matrix(maze_workspace *workspace, const hierarchy *graph, maze_points sources,
                             maze_points targets, double *lengths, uint64_t *visited) {
    if (!sources.count || !targets.count) return MAZE_OK;
    bool sources_read = sources.count >= targets.count;
    matrix job = {.graph = graph,
                  .posts = sources_read ? targets : sources,
                  .readers = sources_read ? sources : targets,
                  .lengths = lengths,
                  .post_stride = sources_read ? 1 : targets.count,
                  .reader_stride = sources_read ? targets.count : 1};
    job.left_by = scratch_take_zeroed(workspace, job.posts.count, sizeof *job.left_by);
    job.buckets = scratch_take_zeroed(workspace, graph->map.count, sizeof *job.buckets);
    if (!job.left_by || !job.buckets) return MAZE_NO_MEMORY;
    MAZE_TRY(team_run(workspace, job.posts.count, POINTS_PER_CLAIM, leave_notes, &job, visited));
    MAZE_TRY(sort_notes(workspace, &job));
    return team_run(workspace, job.readers.count, POINTS_PER_CLAIM, read_notes, &job, visited);
}

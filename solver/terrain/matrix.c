/* Climbs once from each source and each target. The targets leave their costs in buckets at the
 * nodes below the core, where the sources find them; the core's table joins the rest. */
#include "solver/team.h"
#include "solver/terrain/climb.h"
#include "solver/terrain/core.h"

/* The targets are taken so many at a time, which bounds the buckets' memory. */
enum { TARGETS_PER_ROUND = 2048, SOURCES_PER_THREAD = 32 };

typedef struct {
    double cost;
    uint32_t target, next; /* in the same bucket, or NO_VISIT */
} bucket_entry;

typedef struct {
    const terrain *ranked;
    maze_points sources;
    double *distances; /* from the round's first target on */
    size_t stride, target_count;
    visit_table buckets; /* a link is the first entry */
    LIST_OF(bucket_entry) entries;
    keyed_list exits; /* from the core, target by target */
    size_t *first_exit;
} matrix_job;

static maze_status climb_from(climb *search, maze_point at, uint64_t *visited) {
    MAZE_TRY(climb_begin(search));
    MAZE_TRY(climb_plant(search, at));
    MAZE_TRY(climb_finish(search, INFINITY));
    *visited += search->visits.taken.count;
    return workspace_poll(search->workspace);
}

static bool post_target(matrix_job *job, const climb *search) {
    arena *memory = &search->workspace->scratch;
    if (!visits_reserve(memory, &job->buckets, search->below.count) ||
        !LIST_RESERVE(memory, &job->entries, search->below.count) ||
        !LIST_RESERVE(memory, &job->exits, search->in_core.count))
        return false;
    for (size_t i = 0; i < search->below.count; i++) {
        const keyed_node settled = search->below.items[i];
        node_visit *first = visits_find(&job->buckets, settled.node);
        job->entries.items[job->entries.count] =
            (bucket_entry){settled.key, job->target_count, first->link};
        visits_put(&job->buckets, first, (node_visit){0, settled.node, job->entries.count++});
    }
    for (size_t i = 0; i < search->in_core.count; i++)
        job->exits.items[job->exits.count++] = search->in_core.items[i];
    job->first_exit[++job->target_count] = job->exits.count;
    return true;
}

/* An entry that an earlier one leads to as cheaply adds nothing. */
static void cross_core(const climb *search, double *restrict costs) {
    const uint32_t count = search->ranked->core_count;
    for (uint32_t node = 0; node < count; node++) costs[node] = INFINITY;
    for (size_t i = 0; i < search->in_core.count; i++) {
        const keyed_node in = search->in_core.items[i];
        if (costs[in.node] <= in.key) continue;
        const double *across = core_costs_from(search->ranked, in.node);
        for (uint32_t node = 0; node < count; node++)
            costs[node] = cheaper(costs[node], in.key + across[node]);
    }
}

static void fill_row(const matrix_job *job, const climb *search, const double *core_costs,
                     double *restrict row) {
    for (size_t target = 0; target < job->target_count; target++) {
        double best = INFINITY;
        for (size_t i = job->first_exit[target]; i < job->first_exit[target + 1]; i++)
            best = cheaper(best, core_costs[job->exits.items[i].node] + job->exits.items[i].key);
        row[target] = best;
    }
    for (size_t i = 0; i < search->below.count; i++) {
        const keyed_node settled = search->below.items[i];
        for (uint32_t next = visits_find(&job->buckets, settled.node)->link; next != NO_VISIT;) {
            const bucket_entry entry = job->entries.items[next];
            row[entry.target] = cheaper(row[entry.target], settled.key + entry.cost);
            next = entry.next;
        }
    }
    for (size_t target = 0; target < job->target_count; target++)
        row[target] /= job->ranked->ground->scale;
}

static maze_status fill_rows(maze_workspace *workspace, team_tasks *tasks, void *context,
                             uint64_t *visited) {
    const matrix_job *job = context;
    climb search = {.workspace = workspace, job->ranked, FORWARD};
    double *core_costs = scratch_take(workspace, job->ranked->core_count, sizeof *core_costs);
    if (!core_costs) return MAZE_NO_MEMORY;
    for (size_t i, end; team_claim(tasks, &i, &end);) {
        for (; i < end; i++) {
            MAZE_TRY(climb_from(&search, job->sources.items[i], visited));
            cross_core(&search, core_costs);
            fill_row(job, &search, core_costs, job->distances + i * job->stride);
        }
    }
    return MAZE_OK;
}

maze_status terrain_matrix(maze_workspace *workspace, const terrain *ranked, maze_points sources,
                           maze_points targets, double *distances, uint64_t *visited) {
    matrix_job job = {.ranked = ranked, .sources = sources, .stride = targets.count};
    job.first_exit = scratch_take(workspace, TARGETS_PER_ROUND + 1, sizeof *job.first_exit);
    if (!job.first_exit) return MAZE_NO_MEMORY;
    climb search = {.workspace = workspace, ranked, BACKWARD};
    for (size_t first = 0; first < targets.count; first += TARGETS_PER_ROUND) {
        visits_clear(&job.buckets);
        job.first_exit[0] = job.target_count = job.entries.count = job.exits.count = 0;
        job.distances = distances + first;
        for (size_t i = first; i < targets.count && i < first + TARGETS_PER_ROUND; i++) {
            MAZE_TRY(climb_from(&search, targets.items[i], visited));
            if (!post_target(&job, &search)) return MAZE_NO_MEMORY;
        }
        MAZE_TRY(team_run(workspace, sources.count, SOURCES_PER_THREAD, fill_rows, &job, visited));
    }
    return MAZE_OK;
}

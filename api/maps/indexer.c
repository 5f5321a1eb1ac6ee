/* Builds indexes in the background, one at a time, and only for the latest version of a map. */
#include "api/maps/internal.h"

#include <poll.h>
#include <time.h>

#define SETTLE_MILLISECONDS 20 /* under a stream of edits, no build is even begun */
#define RETRY_MILLISECONDS 30000
#define GIVE_WAY_MILLISECONDS 3000

typedef struct {
    api_maps *maps;
    map_snapshot *snapshot;
} index_job;

static int64_t now_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t indexer_first_due(void) {
    return now_milliseconds() + SETTLE_MILLISECONDS;
}

void indexer_retry(api_maps *maps, const map_snapshot *snapshot) {
    int64_t due = snapshot->index_due;
    if (due && due <= now_milliseconds()) chores_ask(&maps->indexer, snapshot->head.name);
}

static bool is_pointless(const index_job *job) {
    return job->snapshot->retired || job->maps->indexer.stopping;
}

static bool should_stop(void *context) {
    const index_job *job = context;
    return is_pointless(job) || job->maps->memory_wanted;
}

/* An index is a luxury: a map may not grow past half of the budget for it. */
static void *allocate_modestly(void *context, size_t size) {
    memory_account *memory = context;
    size_t share = memory_budget_limit(memory->budget) / 2;
    return size <= share && memory->held <= share - size ? memory_allocate(memory, size) : NULL;
}

static void build(index_job *job) {
    map_snapshot *snapshot = job->snapshot;
    maze_workspace_options options = {.allocator = memory_allocator(&snapshot->memory),
                                      .should_stop = should_stop,
                                      .stop_context = job};
    options.allocator.allocate = allocate_modestly;
    snapshot->index_due = 0;
    maze_workspace *workspace = maze_workspace_create(&options);
    maze_index *index = NULL;
    bool built = workspace && maze_index_create(workspace, snapshot->ground, &index) == MAZE_OK;
    if (workspace) maze_workspace_destroy(workspace);
    if (built)
        snapshot->index = index;
    else
        snapshot->index_due = now_milliseconds() + RETRY_MILLISECONDS;
    if (!is_pointless(job)) catalog_mark_indexed(&job->maps->catalog, &snapshot->head);
}

/* False when no build is due: one has been done, or failed a short while ago. */
static bool await_turn(const map_snapshot *snapshot) {
    int64_t due = snapshot->index_due, wait = due - now_milliseconds();
    if (!due || wait > SETTLE_MILLISECONDS) return false;
    if (wait > 0) poll(NULL, 0, (int)wait);
    return true;
}

void indexer_run(void *context, const char *name) {
    index_job job = {context, NULL};
    memory_account memory = {.budget = job.maps->budget};
    api_error error; /* whoever queries the map meets it too, and is told */
    if (catalog_is_at_rest(&job.maps->catalog, name)) return;
    job.maps->memory_wanted = false;
    job.maps->index_turns++;
    if (maps_obtain(job.maps, name, 0, &memory, &job.snapshot, &error) == API_OK) {
        if (await_turn(job.snapshot) && !is_pointless(&job)) build(&job);
        snapshot_release(job.snapshot);
    }
    job.maps->index_turns++;
}

bool indexer_give_way(api_maps *maps) {
    unsigned turn = maps->index_turns;
    if (turn % 2 == 0 || pthread_equal(pthread_self(), maps->indexer.thread)) return false;
    maps->memory_wanted = true;
    int64_t deadline = now_milliseconds() + GIVE_WAY_MILLISECONDS;
    while (maps->index_turns == turn && now_milliseconds() < deadline) poll(NULL, 0, 1);
    return maps->index_turns != turn;
}

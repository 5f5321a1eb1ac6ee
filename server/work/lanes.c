/* Picks a request's lane, and starts it over in a slower one when it needs more. */
#include "server/work/lanes.h"

#include "api/clock.h"

#include <pthread.h>
#include <stdlib.h>

#define SLICE (10 * MILLISECOND)          /* of CPU time, which a busy machine cannot eat */
#define EXPRESS_MEMORY ((size_t)16 << 20) /* setting up more cannot be stopped in time */
#define STORE_THREADS 4

/* A try in place. The sizes bound what can be done between two looks at the clock. */
#define MOMENT (MILLISECOND / 10)
#define MOMENT_MEMORY ((size_t)1 << 20)
#define MOMENT_MEMORY_PER_BYTE 8
#define MOMENT_MAP_CELLS ((size_t)1 << 20)
#define FIRST_TRY_BODY 512 /* a longer one is likely a batch, whose try would be wasted */
#define TRIES_SKIPPED 7    /* after a failed one, which helpers may have made look brief */

struct lanes {
    const api_service *service;
    size_t most_waiting;
    workers *threads[LANE_COUNT];
    /* Large jobs share it. One that ran short of memory takes it alone for a second try, so that
     * jobs which fit one at a time never all fail together. */
    pthread_rwlock_t memory_turn;
};

const char *lane_name(lane which) {
    static const char *const names[LANE_COUNT] = {"solver", "patient", "express", "store"};
    return names[which];
}

static bool is_abandoned(void *context) {
    return atomic_load_explicit(&((job *)context)->abandoned, memory_order_relaxed);
}

/* The slice begins at the first poll, so that loading a map does not use it up. */
static bool is_past_slice(void *context) {
    job *work = context;
    int64_t now = clock_read(CLOCK_THREAD_CPUTIME_ID);
    if (!work->slice_end) work->slice_end = now + SLICE;
    work->outran_slice = now > work->slice_end;
    return work->outran_slice;
}

static bool is_past_moment(void *context) {
    job *work = context;
    return work->outran_slice = clock_now() > work->slice_end;
}

static bool ran_short_of_memory(const job *work) {
    return work->reply.error.code == API_OVERLOADED;
}

static void answer(job *work, bool (*should_stop)(void *), maze_team team) {
    buffer_free(&work->reply.body);
    work->request.memory->refused = 0;
    work->request.team = team;
    work->request.should_stop = should_stop;
    work->request.stop_context = work;
    const int64_t began = clock_now();
    if (work->answer)
        work->answer(work);
    else
        api_answer(work->owner->service, &work->request, &work->reply);
    if (work->load != API_LOAD_STORE) work->last_took = clock_now() - began;
}

static void solve(job *work) {
    if (!is_abandoned(work))
        answer(work, is_abandoned, workers_team(work->owner->threads[LANE_SOLVER]));
}

static void solve_in_turn(job *work, int (*take_turn)(pthread_rwlock_t *)) {
    take_turn(&work->owner->memory_turn);
    solve(work);
    pthread_rwlock_unlock(&work->owner->memory_turn);
}

static void run_on_solver(worker_task *task) {
    job *work = (job *)task;
    if (work->load == API_LOAD_LARGE)
        solve_in_turn(work, pthread_rwlock_rdlock);
    else
        solve(work);
    if (ran_short_of_memory(work)) solve_in_turn(work, pthread_rwlock_wrlock);
}

static void run_on_patient(worker_task *task) {
    job *work = (job *)task;
    work->outran_slice = false;
    work->slice_end = 0;
    answer(work, is_past_slice, (maze_team){0});
}

static void run_on_express(worker_task *task) {
    api_request *request = &((job *)task)->request;
    request->cannot_wait = true;
    request->memory->ceiling = EXPRESS_MEMORY;
    run_on_patient(task);
    request->cannot_wait = false;
    request->memory->ceiling = 0;
}

/* A client that is alone keeps nobody waiting, and takes no core that others need. */
static int64_t moment_for(const job *work, bool is_alone) {
    return is_alone ? 4 * MOMENT + (int64_t)work->request.body_size : MOMENT;
}

static bool is_worth_a_try(job *work, int64_t moment) {
    if (work->tries_to_skip) {
        work->tries_to_skip--;
        return false;
    }
    return work->last_took ? work->last_took <= moment : work->request.body_size <= FIRST_TRY_BODY;
}

/* An answer that was denied anything is dropped even if it succeeded: it may have made do. */
bool lanes_try_in_place(lanes *all, job *work, bool is_alone) {
    api_request *request = &work->request;
    const int64_t moment = moment_for(work, is_alone);
    if (!is_worth_a_try(work, moment)) return false;
    work->slice_end = clock_now() + moment;
    work->owner = all;
    work->outran_slice = false;
    request->cannot_wait = true;
    request->most_map_cells = MOMENT_MAP_CELLS;
    request->memory->ceiling = MOMENT_MEMORY + MOMENT_MEMORY_PER_BYTE * request->body_size;
    answer(work, is_past_moment, (maze_team){0});
    request->cannot_wait = false;
    request->most_map_cells = request->memory->ceiling = 0;
    if (!work->outran_slice && !request->memory->refused &&
        work->reply.error.code != API_STORE_UNAVAILABLE)
        return true;
    buffer_free(&work->reply.body);
    work->reply.status = 0;
    work->tries_to_skip = TRIES_SKIPPED;
    return false;
}

/* A change to a map is carried through, whether or not its client stays. */
static void run_on_store(worker_task *task) {
    answer((job *)task, NULL, (maze_team){0});
}

static void deliver(worker_task *task) {
    job *work = (job *)task;
    work->deliver(work);
}

static void start_over(job *work, api_load load) {
    if (!lanes_submit(work->owner, work, load)) work->deliver(work);
}

static void leave_patient(worker_task *task) {
    job *work = (job *)task;
    bool cut_short = work->outran_slice && work->reply.error.code != API_OK;
    if (cut_short || ran_short_of_memory(work))
        start_over(work, API_LOAD_LARGE);
    else
        deliver(task);
}

static void leave_express(worker_task *task) {
    job *work = (job *)task;
    if (ran_short_of_memory(work) || work->reply.error.code == API_STORE_UNAVAILABLE)
        start_over(work, API_LOAD_LOOKUP);
    else
        leave_patient(task);
}

static bool enter(job *work, lane which, size_t most_waiting) {
    static const worker_task steps[LANE_COUNT] = {
        [LANE_SOLVER] = {.run = run_on_solver, .finish = deliver},
        [LANE_PATIENT] = {.run = run_on_patient, .finish = leave_patient},
        [LANE_EXPRESS] = {.run = run_on_express, .finish = leave_express},
        [LANE_STORE] = {.run = run_on_store, .finish = deliver},
    };
    work->task = steps[which];
    return workers_submit(work->owner->threads[which], &work->task, most_waiting);
}

bool lanes_submit(lanes *all, job *work, api_load load) {
    static const lane lane_for[] = {
        [API_LOAD_TINY] = LANE_EXPRESS,  [API_LOAD_UNKNOWN] = LANE_EXPRESS,
        [API_LOAD_BRIEF] = LANE_EXPRESS, [API_LOAD_LOOKUP] = LANE_PATIENT,
        [API_LOAD_LARGE] = LANE_SOLVER,  [API_LOAD_STORE] = LANE_STORE,
    };
    if (load == API_LOAD_BRIEF && work->request.body_size > API_SMALL_BODY) load = API_LOAD_LARGE;
    work->owner = all;
    work->load = load;
    if (lane_for[load] == LANE_EXPRESS && enter(work, LANE_SOLVER, 0)) return true;
    if (enter(work, lane_for[load], all->most_waiting)) return true;

    api_error error;
    api_fail(&error, API_OVERLOADED,
             "The server is busy, and its queue of %zu requests (--max-queue) is full. "
             "Try again shortly.",
             all->most_waiting);
    buffer_free(&work->reply.body);
    api_refuse(&error, &work->reply);
    return false;
}

lanes *lanes_open(const api_service *service, size_t solver_threads, size_t most_waiting) {
    lanes *all = malloc(sizeof *all);
    if (!all) return NULL;
    *all = (lanes){service, most_waiting, {0}, PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP};
    size_t counts[LANE_COUNT] = {
        [LANE_SOLVER] = solver_threads,
        [LANE_PATIENT] = service->maps ? STORE_THREADS : 1,
        [LANE_EXPRESS] = (solver_threads + 1) / 2,
        [LANE_STORE] = service->maps ? STORE_THREADS : 1,
    };
    for (lane which = 0; which < LANE_COUNT; which++) {
        all->threads[which] = workers_open(lane_name(which), counts[which]);
        if (all->threads[which]) continue;
        lanes_close(all);
        return NULL;
    }
    return all;
}

/* A lane feeds only those before it, so the last closes first. */
void lanes_close(lanes *all) {
    if (!all) return;
    for (lane which = LANE_COUNT; which-- > 0;) workers_close(all->threads[which]);
    free(all);
}

worker_load lanes_measure(lanes *all, lane which) {
    return workers_measure(all->threads[which]);
}

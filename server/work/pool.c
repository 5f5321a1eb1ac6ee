/* A thread pool: one lock, one queue, and crews for work that several threads can share. */
#include "server/work/pool.h"

#include <pthread.h>
#include <stdlib.h>

/* A call for helpers. It lives on the stack of the thread that wants them. */
typedef struct crew {
    void (*work)(void *job);
    void *job;
    size_t open_seats, working;
    LIST_ENTRY(crew) link;
} crew;

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t work_arrived, helper_left;
    STAILQ_HEAD(, pool_task) queue;
    LIST_HEAD(, crew) crews;
    size_t queued, busy, open_seats;
    bool closing;
    size_t thread_count;
    pthread_t threads[];
};

/* These two are entered and left with the lock held. */

static void run_next_task(pool *workers) {
    pool_task *task = STAILQ_FIRST(&workers->queue);
    STAILQ_REMOVE_HEAD(&workers->queue, link);
    workers->queued--;
    workers->busy++;
    pthread_mutex_unlock(&workers->lock);
    task->run(task);
    pthread_mutex_lock(&workers->lock);
    workers->busy--;
    pthread_mutex_unlock(&workers->lock);
    task->finish(task);
    pthread_mutex_lock(&workers->lock);
}

static void join_a_crew(pool *workers) {
    crew *team = LIST_FIRST(&workers->crews);
    while (!team->open_seats) team = LIST_NEXT(team, link);
    team->open_seats--;
    team->working++;
    workers->open_seats--;
    workers->busy++;
    pthread_mutex_unlock(&workers->lock);
    team->work(team->job);
    pthread_mutex_lock(&workers->lock);
    workers->busy--;
    if (--team->working == 0) pthread_cond_broadcast(&workers->helper_left);
}

static void *work_until_closed(void *context) {
    pool *workers = context;
    pthread_mutex_lock(&workers->lock);
    while (workers->queued || !workers->closing) {
        if (workers->queued)
            run_next_task(workers);
        else if (workers->open_seats)
            join_a_crew(workers);
        else
            pthread_cond_wait(&workers->work_arrived, &workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

pool *pool_open(const char *name, size_t threads) {
    pool *workers = calloc(1, sizeof *workers + threads * sizeof(pthread_t));
    if (!workers) return NULL;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->work_arrived, NULL);
    pthread_cond_init(&workers->helper_left, NULL);
    STAILQ_INIT(&workers->queue);
    for (; workers->thread_count < threads; workers->thread_count++) {
        pthread_t *thread = &workers->threads[workers->thread_count];
        if (pthread_create(thread, NULL, work_until_closed, workers) != 0) {
            pool_close(workers);
            return NULL;
        }
        pthread_setname_np(*thread, name);
    }
    return workers;
}

void pool_close(pool *workers) {
    if (!workers) return;
    pthread_mutex_lock(&workers->lock);
    workers->closing = true;
    pthread_cond_broadcast(&workers->work_arrived);
    pthread_mutex_unlock(&workers->lock);
    for (size_t i = 0; i < workers->thread_count; i++) pthread_join(workers->threads[i], NULL);
    pthread_cond_destroy(&workers->helper_left);
    pthread_cond_destroy(&workers->work_arrived);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

bool pool_submit(pool *workers, pool_task *task, size_t most_waiting) {
    pthread_mutex_lock(&workers->lock);
    size_t demand = workers->busy + workers->queued + 1;
    bool accepted =
        demand <= workers->thread_count || demand - workers->thread_count <= most_waiting;
    if (accepted) {
        STAILQ_INSERT_TAIL(&workers->queue, task, link);
        workers->queued++;
    }
    pthread_mutex_unlock(&workers->lock);
    if (accepted) pthread_cond_signal(&workers->work_arrived);
    return accepted;
}

pool_load pool_measure(pool *workers) {
    pthread_mutex_lock(&workers->lock);
    pool_load load = {workers->busy, workers->queued};
    pthread_mutex_unlock(&workers->lock);
    return load;
}

static void gather(pool *workers, crew *team, size_t wanted) {
    pthread_mutex_lock(&workers->lock);
    size_t taken = workers->busy + workers->queued + workers->open_seats;
    size_t idle = workers->thread_count > taken ? workers->thread_count - taken : 0;
    size_t seats = wanted < idle ? wanted : idle;
    team->open_seats = seats;
    workers->open_seats += seats;
    LIST_INSERT_HEAD(&workers->crews, team, link);
    pthread_mutex_unlock(&workers->lock);
    while (seats--) pthread_cond_signal(&workers->work_arrived);
}

/* Once the caller has run out of work, a helper that has not begun would find none. */
static void disband(pool *workers, crew *team) {
    pthread_mutex_lock(&workers->lock);
    workers->open_seats -= team->open_seats;
    LIST_REMOVE(team, link);
    while (team->working) pthread_cond_wait(&workers->helper_left, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
}

static void run_with_helpers(void *workers, void (*work)(void *job), void *job, size_t wanted) {
    crew team = {.work = work, .job = job};
    gather(workers, &team, wanted);
    work(job);
    disband(workers, &team);
}

maze_team pool_team(pool *workers) {
    return (maze_team){run_with_helpers, workers};
}

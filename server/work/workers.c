/* Worker threads: one lock, one queue, and crews for work that several threads can share. */
#include "server/work/workers.h"

#include <pthread.h>
#include <stdlib.h>

/* A call for helpers. It lives on the stack of the thread that wants them. */
typedef struct crew {
    void (*work)(void *job);
    void *job;
    size_t open_seats, working;
    LIST_ENTRY(crew) link;
} crew;

struct workers {
    pthread_mutex_t lock;
    pthread_cond_t work_arrived, helper_left;
    STAILQ_HEAD(, worker_task) queue;
    LIST_HEAD(, crew) crews;
    size_t queued, busy, open_seats;
    bool closing;
    size_t thread_count;
    pthread_t threads[];
};

/* These two are entered and left with the lock held. */

static void run_next_task(workers *self) {
    worker_task *task = STAILQ_FIRST(&self->queue);
    STAILQ_REMOVE_HEAD(&self->queue, link);
    self->queued--;
    self->busy++;
    pthread_mutex_unlock(&self->lock);
    task->run(task);
    pthread_mutex_lock(&self->lock);
    self->busy--;
    pthread_mutex_unlock(&self->lock);
    task->finish(task);
    pthread_mutex_lock(&self->lock);
}

static void join_a_crew(workers *self) {
    crew *team = LIST_FIRST(&self->crews);
    while (!team->open_seats) team = LIST_NEXT(team, link);
    team->open_seats--;
    team->working++;
    self->open_seats--;
    self->busy++;
    pthread_mutex_unlock(&self->lock);
    team->work(team->job);
    pthread_mutex_lock(&self->lock);
    self->busy--;
    if (--team->working == 0) pthread_cond_broadcast(&self->helper_left);
}

static void *work_until_closed(void *context) {
    workers *self = context;
    pthread_mutex_lock(&self->lock);
    while (self->queued || !self->closing) {
        if (self->queued)
            run_next_task(self);
        else if (self->open_seats)
            join_a_crew(self);
        else
            pthread_cond_wait(&self->work_arrived, &self->lock);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

workers *workers_open(const char *name, size_t threads) {
    workers *self = calloc(1, sizeof *self + threads * sizeof(pthread_t));
    if (!self) return NULL;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->work_arrived, NULL);
    pthread_cond_init(&self->helper_left, NULL);
    STAILQ_INIT(&self->queue);
    for (; self->thread_count < threads; self->thread_count++) {
        pthread_t *thread = &self->threads[self->thread_count];
        if (pthread_create(thread, NULL, work_until_closed, self) != 0) {
            workers_close(self);
            return NULL;
        }
        pthread_setname_np(*thread, name);
    }
    return self;
}

void workers_close(workers *self) {
    if (!self) return;
    pthread_mutex_lock(&self->lock);
    self->closing = true;
    pthread_cond_broadcast(&self->work_arrived);
    pthread_mutex_unlock(&self->lock);
    for (size_t i = 0; i < self->thread_count; i++) pthread_join(self->threads[i], NULL);
    pthread_cond_destroy(&self->helper_left);
    pthread_cond_destroy(&self->work_arrived);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

bool workers_submit(workers *self, worker_task *task, size_t most_waiting) {
    pthread_mutex_lock(&self->lock);
    size_t demand = self->busy + self->queued + 1;
    bool accepted = demand <= self->thread_count || demand - self->thread_count <= most_waiting;
    if (accepted) {
        STAILQ_INSERT_TAIL(&self->queue, task, link);
        self->queued++;
    }
    pthread_mutex_unlock(&self->lock);
    if (accepted) pthread_cond_signal(&self->work_arrived);
    return accepted;
}

worker_load workers_measure(workers *self) {
    pthread_mutex_lock(&self->lock);
    worker_load load = {self->busy, self->queued};
    pthread_mutex_unlock(&self->lock);
    return load;
}

static void gather(workers *self, crew *team, size_t wanted) {
    pthread_mutex_lock(&self->lock);
    size_t taken = self->busy + self->queued + self->open_seats;
    size_t idle = self->thread_count > taken ? self->thread_count - taken : 0;
    size_t seats = wanted < idle ? wanted : idle;
    team->open_seats = seats;
    self->open_seats += seats;
    LIST_INSERT_HEAD(&self->crews, team, link);
    pthread_mutex_unlock(&self->lock);
    while (seats--) pthread_cond_signal(&self->work_arrived);
}

/* Once the caller has run out of work, a helper that has not begun would find none. */
static void disband(workers *self, crew *team) {
    pthread_mutex_lock(&self->lock);
    self->open_seats -= team->open_seats;
    LIST_REMOVE(team, link);
    while (team->working) pthread_cond_wait(&self->helper_left, &self->lock);
    pthread_mutex_unlock(&self->lock);
}

static void run_with_helpers(void *self, void (*work)(void *job), void *job, size_t wanted) {
    crew team = {.work = work, .job = job};
    gather(self, &team, wanted);
    work(job);
    disband(self, &team);
}

maze_team workers_team(workers *self) {
    return (maze_team){run_with_helpers, self};
}

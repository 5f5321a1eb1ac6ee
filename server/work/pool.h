/* Threads that take tasks from a queue, and help one another while it is empty. */
#ifndef SERVER_WORK_POOL_H
#define SERVER_WORK_POOL_H

#include <maze/workspace.h>
#include <sys/queue.h>

typedef struct pool pool;

typedef struct pool_task {
    void (*run)(struct pool_task *task);
    /* Called after `run`, when the thread already counts as idle. The pool is then done with it. */
    void (*finish)(struct pool_task *task);
    STAILQ_ENTRY(pool_task) link;
} pool_task;

typedef struct {
    size_t running, waiting;
} pool_load;

/* NULL when the threads cannot be started. */
pool *pool_open(const char *name, size_t threads);

/* Runs what is queued, and then ends the threads. */
void pool_close(pool *workers);

/* False when that would leave more than `most_waiting` tasks without a thread. */
bool pool_submit(pool *workers, pool_task *task, size_t most_waiting);

pool_load pool_measure(pool *workers);

/* Lends the threads that are idle when it is asked. */
maze_team pool_team(pool *workers);

#endif

/* A thread that does one job for each map it is asked about. A name waits in line at most once,
 * so work never piles up. */
#ifndef API_MAPS_CHORES_H
#define API_MAPS_CHORES_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/queue.h>

typedef void chore_job(void *context, const char *name);

typedef struct {
    chore_job *job;
    void *context;
    int niceness;
    atomic_bool stopping;
    bool started;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t asked;
    void *waiting_names; /* a name tree of what is in line */
    STAILQ_HEAD(, chore) line;
} chores;

/* Names can be asked about from here on, and wait until chores_start. */
void chores_init(chores *queue, chore_job *job, void *context, int niceness);
bool chores_start(chores *queue);

/* False when out of memory. */
bool chores_ask(chores *queue, const char *name);

/* Waits for the running job, and drops those in line and any asked for later. */
void chores_stop(chores *queue);

#endif

/* First come, first served, so that a map under constant edits keeps no other waiting. */
#include "api/maps/chores.h"

#include "api/maps/name_tree.h"
#include "api/store/store.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct chore {
    char name[MAP_NAME_MAX + 1];
    STAILQ_ENTRY(chore) link;
} chore;

void chores_init(chores *queue, chore_job *job, void *context, int niceness) {
    *queue = (chores){job, context, niceness, .lock = PTHREAD_MUTEX_INITIALIZER,
                      .asked = PTHREAD_COND_INITIALIZER};
    STAILQ_INIT(&queue->line);
}

/* NULL once the queue is stopping and empty. */
static chore *await_chore(chores *queue) {
    pthread_mutex_lock(&queue->lock);
    while (STAILQ_EMPTY(&queue->line) && !queue->stopping)
        pthread_cond_wait(&queue->asked, &queue->lock);
    chore *next = STAILQ_FIRST(&queue->line);
    if (next) {
        STAILQ_REMOVE_HEAD(&queue->line, link);
        name_tree_remove(&queue->waiting_names, next->name);
    }
    pthread_mutex_unlock(&queue->lock);
    return next;
}

static void work_off(chores *queue) {
    for (chore *next; (next = await_chore(queue)); free(next))
        if (!queue->stopping) queue->job(queue->context, next->name);
}

static void *run_thread(void *context) {
    chores *queue = context;
    id_t thread = (id_t)gettid(); /* on Linux each thread has a priority of its own */
    setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + queue->niceness);
    work_off(queue);
    return NULL;
}

bool chores_start(chores *queue) {
    return queue->started = pthread_create(&queue->thread, NULL, run_thread, queue) == 0;
}

bool chores_ask(chores *queue, const char *name) {
    pthread_mutex_lock(&queue->lock);
    bool settled = queue->stopping || name_tree_find(&queue->waiting_names, name);
    chore *added = settled ? NULL : name_tree_add(&queue->waiting_names, name, sizeof *added);
    if (added) {
        STAILQ_INSERT_TAIL(&queue->line, added, link);
        pthread_cond_signal(&queue->asked);
    }
    pthread_mutex_unlock(&queue->lock);
    return settled || added;
}

void chores_stop(chores *queue) {
    pthread_mutex_lock(&queue->lock);
    queue->stopping = true;
    pthread_cond_signal(&queue->asked);
    pthread_mutex_unlock(&queue->lock);
    if (queue->started)
        pthread_join(queue->thread, NULL);
    else
        work_off(queue);
}

/* The worker threads' queue and their crews. */
#include "server/work/workers.h"
#include "tests/suite.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

static sem_t gate;
static atomic_int finished;

static void wait_at_gate(worker_task *task) {
    (void)task;
    sem_wait(&gate);
}

static void count_task(worker_task *task) {
    (void)task;
    finished++;
}

static void count_call(void *calls) {
    ++*(atomic_int *)calls;
}

START_TEST(the_queue_is_bounded_and_emptied_on_closing) {
    sem_init(&gate, 0, 0);
    workers *threads = workers_open("test", 2);
    worker_task tasks[4];
    for (int i = 0; i < 4; i++) tasks[i] = (worker_task){.run = wait_at_gate, .finish = count_task};
    ck_assert(workers_submit(threads, &tasks[0], 0) && workers_submit(threads, &tasks[1], 0));
    ck_assert(!workers_submit(threads, &tasks[2], 0));
    ck_assert(workers_submit(threads, &tasks[2], 1));
    ck_assert(!workers_submit(threads, &tasks[3], 1));

    atomic_int calls = 0;
    workers_team(threads).run(threads, count_call, &calls, 8);
    ck_assert_msg(calls == 1, "busy threads are not lent");

    for (int i = 0; i < 3; i++) sem_post(&gate);
    workers_close(threads);
    ck_assert_int_eq(finished, 3);
}
END_TEST

static void meet(void *barrier) {
    pthread_barrier_wait(barrier);
}

START_TEST(idle_threads_work_side_by_side) {
    workers *threads = workers_open("test", 3);
    pthread_barrier_t all_four;
    pthread_barrier_init(&all_four, NULL, 4);
    for (int round = 0; round < 100; round++) {
        workers_team(threads).run(threads, meet, &all_four, 8);
        atomic_int calls = 0;
        workers_team(threads).run(threads, count_call, &calls, 1);
        ck_assert(calls == 1 || calls == 2);
        ck_assert_uint_eq(workers_measure(threads).running, 0);
    }
    workers_close(threads);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_queue_is_bounded_and_emptied_on_closing);
    tcase_add_test(tests, idle_threads_work_side_by_side);
}

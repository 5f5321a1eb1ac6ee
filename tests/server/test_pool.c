/* The thread pool's queue and its crews. */
#include "server/work/pool.h"
#include "tests/suite.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

static sem_t gate;
static atomic_int finished;

static void wait_at_gate(pool_task *task) {
    (void)task;
    sem_wait(&gate);
}

static void count_task(pool_task *task) {
    (void)task;
    finished++;
}

static void count_call(void *calls) {
    ++*(atomic_int *)calls;
}

START_TEST(the_queue_is_bounded_and_emptied_on_closing) {
    sem_init(&gate, 0, 0);
    pool *workers = pool_open("test", 2);
    pool_task tasks[4];
    for (int i = 0; i < 4; i++) tasks[i] = (pool_task){.run = wait_at_gate, .finish = count_task};
    ck_assert(pool_submit(workers, &tasks[0], 0) && pool_submit(workers, &tasks[1], 0));
    ck_assert(!pool_submit(workers, &tasks[2], 0));
    ck_assert(pool_submit(workers, &tasks[2], 1));
    ck_assert(!pool_submit(workers, &tasks[3], 1));

    atomic_int calls = 0;
    pool_team(workers).run(workers, count_call, &calls, 8);
    ck_assert_msg(calls == 1, "busy threads are not lent");

    for (int i = 0; i < 3; i++) sem_post(&gate);
    pool_close(workers);
    ck_assert_int_eq(finished, 3);
}
END_TEST

static void meet(void *barrier) {
    pthread_barrier_wait(barrier);
}

START_TEST(idle_threads_work_side_by_side) {
    pool *workers = pool_open("test", 3);
    pthread_barrier_t all_four;
    pthread_barrier_init(&all_four, NULL, 4);
    for (int round = 0; round < 100; round++) {
        pool_team(workers).run(workers, meet, &all_four, 8);
        atomic_int calls = 0;
        pool_team(workers).run(workers, count_call, &calls, 1);
        ck_assert(calls == 1 || calls == 2);
        ck_assert_uint_eq(pool_measure(workers).running, 0);
    }
    pool_close(workers);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_queue_is_bounded_and_emptied_on_closing);
    tcase_add_test(tests, idle_threads_work_side_by_side);
}

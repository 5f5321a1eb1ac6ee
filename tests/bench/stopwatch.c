/* PROGRAM TASK < JOB writes doubles: the best time, the set-up time (none), and the answer. */
#include "tests/bench/stopwatch.h"

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void *reserve(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    if (!block) errx(1, "out of memory");
    explicit_bzero(block, count * size);
    return block;
}

static void *read_items(size_t count, size_t size) {
    void *items = reserve(count, size);
    if (fread(items, size, count, stdin) != count) errx(1, "the job is cut short");
    return items;
}

static void read_job(job *asked) {
    job_head *head = &asked->head;
    if (fread(head, sizeof *head, 1, stdin) != 1) errx(1, "there is no job");
    asked->starts = read_items(head->start_count, sizeof(maze_point));
    asked->goals = read_items(head->goal_count, sizeof(maze_point));
    asked->portals = read_items(head->portal_count, 2 * sizeof(maze_point));
    asked->cells = read_items(head->height, head->width);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* The rule of rounds() in timing.py. */
static bool wants_another(int rounds, double spent) {
    return spent < (rounds < 5 ? 0.5 : 0.02);
}

int main(int argc, char **argv) {
    const task *chosen = tasks;
    while (chosen->name && (argc != 2 || strcmp(chosen->name, argv[1]) != 0)) chosen++;
    if (!chosen->name) errx(2, "name one task, and give its job on standard input");
    static job asked;
    read_job(&asked);
    prepare(&asked);

    double times[2] = {INFINITY, 0}, began = now();
    answer found;
    int rounds = 0;
    do {
        double before = now();
        found = chosen->solve();
        double took = now() - before;
        if (took < times[0]) times[0] = took;
    } while (wants_another(++rounds, now() - began));
    fwrite(times, sizeof times, 1, stdout);
    fwrite(found.values, sizeof(double), found.count, stdout);
    return fflush(stdout) != 0;
}

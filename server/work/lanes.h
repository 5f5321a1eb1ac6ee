/* Runs requests off the I/O threads, each in a lane where nothing much slower is ahead of it. */
#pragma once

#include "api/api.h"
#include "server/work/workers.h"

typedef enum {
    LANE_SOLVER,  /* the --threads solver threads */
    LANE_PATIENT, /* a short try that may first wait for the store, or set up much memory */
    LANE_EXPRESS, /* a short try that may do neither, while the solver threads are busy */
    LANE_STORE,   /* changes to stored maps */
    LANE_COUNT,
} lane;

typedef struct lanes lanes;

typedef struct job {
    worker_task task; /* first, so that a task is also its job */
    api_request request;
    api_reply reply;
    /* In place of api_answer, for a body that must first be unwrapped; or NULL. */
    void (*answer)(struct job *work);
    void (*deliver)(struct job *done); /* called on a lane's thread, once the reply is made */
    atomic_bool abandoned;             /* set it when nobody waits for the reply any more */

    /* The lanes' own. */
    lanes *owner;
    api_load load;
    int64_t slice_end; /* 0 until the slice begins */
    bool outran_slice;
    /* The connection's latest request but for changes to maps, wherever it ran; 0 for none. */
    int64_t last_took;
    unsigned tries_to_skip;
} job;

/* NULL when the threads cannot be started. */
lanes *lanes_open(const api_service *service, size_t solver_threads, size_t most_waiting);
void lanes_close(lanes *all);

/* False when the lane is full: the reply then holds the refusal, and is not delivered. */
bool lanes_submit(lanes *all, job *work, api_load load);

/* Gives a brief request a moment on the caller's own thread. False, with no reply made, if it needs
 * more, or is likely to. It is alone if that thread has served no one else since its last. */
bool lanes_try_in_place(lanes *all, job *work, bool is_alone);

const char *lane_name(lane which);
worker_load lanes_measure(lanes *all, lane which);

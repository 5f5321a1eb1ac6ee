/* One connection and the request that is passing over it. Only its loop's thread touches it, but
 * for `work`, which belongs to a lane during STAGE_WORKING. */
#pragma once

#include "server/http/head.h"
#include "server/http/target.h"
#include "server/http/upload.h"

typedef enum {
    STAGE_NEW,  /* the first line of a request is due */
    STAGE_IDLE, /* kept alive between requests */
    STAGE_HEAD,
    STAGE_BODY,
    STAGE_RECEIVED, /* about to enter a lane */
    STAGE_WORKING,  /* in a lane, with the connection suspended */
    STAGE_ANSWERED,
    STAGE_SENDING,
} exchange_stage;

typedef struct exchange {
    job work; /* first, so that a job is also its exchange */
    server *host;
    struct io_loop *loop;
    struct MHD_Connection *connection;
    int socket;
    LIST_ENTRY(exchange) link;
    struct exchange *next_answered;

    exchange_stage stage;
    int64_t began; /* the request */
    int64_t since; /* the present wait: for a request, for its rest, for a lane or for the reader */
    bool probed;   /* during this wait, to learn whether the client is still there */
    bool timed_out;
    bool is_alone; /* its loop's previous request came over the same connection */
    bool is_last;  /* the connection closes after this request */

    const char *method; /* as sent, where the API is given GET for HEAD */
    const char *url;    /* decoded, and without its query */
    request_target target;
    bool is_http_1_0;
    request_head head;
    api_parameter query[HEAD_MAX_PARAMETERS];
    memory_account memory, reserve;
    upload body;
    uint64_t received;
} exchange;

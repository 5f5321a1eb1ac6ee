/* What a request says before its body. */
#ifndef SERVER_HTTP_HEAD_H
#define SERVER_HTTP_HEAD_H

#include "api/api.h"

#include <microhttpd.h>

#define HEAD_MAX_PARAMETERS 32

/* Its strings belong to the connection, until the request ends. A header not sent is NULL. */
typedef struct {
    const char *authorization, *if_match, *if_none_match, *origin;
    const char *asked_headers; /* by a CORS preflight */
    const char *id;            /* X-Request-Id, if it is safe to echo */
    uint64_t content_length;
    bool has_length, chunked, expects_continue;
    const char *broken_framing; /* why the body's end is in doubt, or NULL */
    const char *fault;          /* any other reason to refuse it, or NULL */
    size_t query_count;
} request_head;

/* One pass over the headers and the query, whose parameters go to `query`. */
request_head head_read(struct MHD_Connection *connection, api_parameter query[HEAD_MAX_PARAMETERS]);

#endif

/* Turns a request into a reply, with no socket. The server and `mazed solve` both enter here. */
#pragma once

#include "api/error.h"
#include "api/memory/buffer.h"

#include <maze/workspace.h>

/* A body is followed by this many zero bytes, so that readers may load whole vectors. */
#define API_BODY_PADDING 64

/* A body of more bytes is large, whatever it asks for. */
#define API_SMALL_BODY (64 << 10)

typedef struct {
    size_t cells, side, points, portals, matrix, stops, movers;
    double seconds; /* of solving */
} api_limits;

typedef struct api_maps api_maps;

/* What all requests share. Whoever fills it in owns its parts. */
typedef struct {
    api_limits limits;
    api_maps *maps; /* NULL while stored maps are off */
} api_service;

typedef struct {
    const char *name, *value; /* percent-decoded; value is "" when the URL gives none */
} api_parameter;

/* One of several files that came together. */
typedef struct {
    const char *name;  /* as the sender gave it, with any folders; may be "" */
    const char *bytes; /* padded, as a body is */
    size_t size;
} api_file;

/* Borrowed and never changed by the calls below, so a request can be answered again. */
typedef struct {
    const char *method, *path;
    const api_parameter *query;
    size_t query_count;
    const char *authorization, *if_match, *if_none_match; /* each whole header, or NULL */
    const char *body;
    size_t body_size;
    const api_file *files; /* with any, the body is JSON with fields, or empty */
    size_t file_count;
    memory_account *memory; /* pays for the work and for the reply's body */
    maze_team team;
    /* Polled from any solving thread; true ends the work as the time limit does. May be NULL. */
    bool (*should_stop)(void *context);
    void *stop_context;
    bool cannot_wait;      /* a stored map that is not in memory is then store_unavailable */
    size_t most_map_cells; /* with cannot_wait: so is one with more cells; 0 for no limit */
} api_request;

typedef struct {
    int status;
    const char *content_type; /* static; NULL with no body */
    buffer body;              /* the caller frees it */
    char etag[32];            /* "" for none, as is `allow` */
    char allow[48];
    bool uncacheable; /* the body can change while its ETag stays */
    api_error error;  /* error.code is API_OK unless the body is a problem document */
} api_reply;

/* Where the server should run a request so that small ones never wait behind large ones. */
typedef enum {
    API_LOAD_TINY,    /* sure to take next to no time */
    API_LOAD_BRIEF,   /* as one of the next two, but often done sooner than it is handed over */
    API_LOAD_UNKNOWN, /* a small body that may ask for much; changes nothing, so can start over */
    API_LOAD_LARGE,
    API_LOAD_LOOKUP, /* reads the store; changes nothing, so can start over */
    API_LOAD_STORE,  /* changes a stored map */
} api_load;

api_limits api_default_limits(void);

/* Makes a lone file the body, so that an endpoint which takes no files can have it. */
void api_request_settle_files(api_request *request);

/* Judges a request before its body is read. API_OK, or the refusal that api_answer would give. */
api_code api_admit(const api_service *service, const api_request *request, api_reply *reply);

api_load api_weigh(const api_service *service, const api_request *request);

/* Always fills in the reply, also when memory has run out. */
void api_answer(const api_service *service, const api_request *request, api_reply *reply);

/* Fills in the reply with the problem document for `error`. Needs nothing from the budget. */
void api_refuse(const api_error *error, api_reply *reply);

/* The route table's path patterns, numbered from 0: a bounded set of labels for metrics.
 * api_endpoint_find gives api_endpoint_count() for a path that matches none. */
size_t api_endpoint_count(void);
size_t api_endpoint_find(const char *path);
const char *api_endpoint_name(size_t endpoint);

/* What every handler needs: a workspace, a clock, the query, and the common refusals. */
#include "api/call.h"

#include "api/clock.h"
#include "solver/workspace.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

void api_call_start_clock(api_call *call) {
    call->clock_started = clock_now();
}

uint64_t api_call_nanoseconds(const api_call *call) {
    return clock_now() - call->clock_started;
}

static bool should_stop(void *context) {
    const api_call *call = context;
    const api_request *request = call->request;
    if (request->should_stop && request->should_stop(request->stop_context)) return true;
    return (double)api_call_nanoseconds(call) > call->service->limits.seconds * 1e9;
}

api_code api_call_check_time(api_call *call) {
    return api_call_check(call, should_stop(call) ? MAZE_STOPPED : MAZE_OK);
}

/* What a thread keeps between calls, which is too little to count. A small request and its search
 * fit in the rooms, and so allocate next to nothing. */
typedef struct {
    _Alignas(max_align_t) char scratch_room[ARENA_SHARED_ROOM],
        result_room[ARENA_SHARED_ROOM / 4], call_room[ARENA_SHARED_ROOM / 2];
    maze_workspace *workspace;
} thread_store;

static pthread_key_t store_key;

static void destroy_store(void *store) {
    maze_workspace_destroy(((thread_store *)store)->workspace);
    free(store);
}

static void create_store_key(void) {
    pthread_key_create(&store_key, destroy_store);
}

static thread_store *store_of_thread(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_store_key);
    thread_store *store = pthread_getspecific(store_key);
    if (store) return store;
    store = malloc(sizeof *store);
    if (!store) return NULL;
    store->workspace = maze_workspace_create(NULL);
    if (store->workspace && pthread_setspecific(store_key, store) == 0) return store;
    destroy_store(store);
    return NULL;
}

api_code api_call_open(api_call *call) {
    const api_request *request = call->request;
    call->scratch = memory_arena(request->memory);
    thread_store *store = store_of_thread();
    if (!store) return api_call_out_of_memory(call);
    call->workspace = store->workspace;
    maze_workspace_options options = {call->scratch.allocator, request->team,
                                      .should_stop = should_stop, .stop_context = call};
    maze_workspace_rebind(call->workspace, &options);
    api_call_start_clock(call);
    if (memory_budget_will_fail(request->memory->budget)) return API_OK; /* rooms never do */
    arena_lend(&call->workspace->scratch, store->scratch_room, sizeof store->scratch_room);
    arena_lend(&call->workspace->results, store->result_room, sizeof store->result_room);
    arena_lend(&call->scratch, store->call_room, sizeof store->call_room);
    return API_OK;
}

void api_call_close(api_call *call) {
    if (call->workspace) maze_workspace_rebind(call->workspace, NULL);
    arena_free(&call->scratch);
    call->request->memory->borrowed = 0;
}

bool api_format_is_drawing(api_format format) {
    return format == API_FORMAT_ASCII || format == API_FORMAT_SVG || format == API_FORMAT_PNG;
}

const char *api_call_parameter(const api_call *call, const char *name) {
    const api_request *request = call->request;
    for (size_t i = 0; i < request->query_count; i++)
        if (strcmp(request->query[i].name, name) == 0) return request->query[i].value;
    return NULL;
}

api_code api_call_copy_text(api_call *call, text_span text, const char **copy) {
    char *bytes = arena_allocate(&call->scratch, text.size + 1, 1);
    if (!bytes) return api_call_out_of_memory(call);
    bytes[text.size] = '\0';
    *copy = memcpy(bytes, text.start, text.size);
    return API_OK;
}

static api_code word_fault(api_error *error, const maze_error *fault) {
    static const api_code codes[] = {
        [MAZE_UNKNOWN_SYMBOL] = API_INVALID_GRID, [MAZE_INVALID_GRID] = API_INVALID_GRID,
        [MAZE_INVALID_VALUE] = API_INVALID_VALUE, [MAZE_OUT_OF_BOUNDS] = API_OUT_OF_BOUNDS,
        [MAZE_TOO_LARGE] = API_TOO_LARGE,
    };
    const char *stop = strrchr(fault->message, '.');
    return api_fail(error, codes[fault->status], "%s%s", fault->message,
                    stop && !stop[1] ? "" : ".");
}

api_code api_error_from_solver(api_error *error, const maze_error *fault) {
    api_code code = word_fault(error, fault);
    if (!fault->field) return code;
    if (fault->index >= 0) api_error_in_item(error, (size_t)fault->index);
    api_error_in_field(error, fault->field);
    return api_error_state_pointer(error);
}

api_code api_call_explain(api_call *call, const maze_error *fault) {
    if (fault->status == MAZE_NO_MEMORY) return api_call_out_of_memory(call);
    if (fault->status == MAZE_STOPPED)
        return api_fail(call->error, API_TIME_LIMIT,
                        "Solving took longer than the limit of %g seconds. Ask for less, or raise "
                        "--time-limit.",
                        call->service->limits.seconds);
    return word_fault(call->error, fault);
}

api_code api_call_check(api_call *call, maze_status status) {
    if (status == MAZE_OK) return API_OK;
    if (status == MAZE_NO_MEMORY || status == MAZE_STOPPED)
        return api_call_explain(call, &(maze_error){.status = status});
    return api_error_from_solver(call->error, maze_workspace_error(call->workspace));
}

api_code api_call_check_size(api_call *call, uint64_t width, uint64_t height) {
    const api_limits *limits = &call->service->limits;
    if (width > limits->side || height > limits->side)
        return api_fail(call->error, API_TOO_LARGE,
                        "The grid has more %s than the limit of %zu on a side (--max-side).",
                        width > limits->side ? "columns" : "rows", limits->side);
    if (width * height > limits->cells)
        return api_fail(call->error, API_TOO_LARGE,
                        "A grid of %" PRIu64 " x %" PRIu64
                        " is past the limit of %zu cells (--max-cells).",
                        width, height, limits->cells);
    return API_OK;
}

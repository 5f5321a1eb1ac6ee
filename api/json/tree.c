/* Runs cJSON on the call's arena, and only on text whose syntax is known to be right. */
#include "api/json/tree.h"

#include <pthread.h>
#include <stdlib.h>

/* A tree takes up to 40 times its text, and the largest legend needs less text than this. */
enum { LARGEST_FIELD = 8 << 20 };

/* cJSON's hooks are global, so they look here. NULL but for the time of a parse. */
static _Thread_local arena *parsing_into;

static void *allocate(size_t size) {
    return parsing_into ? arena_allocate(parsing_into, size, 1) : malloc(size);
}

static void release(void *block) {
    if (!parsing_into) free(block);
}

static void install_hooks(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
}

static const cJSON *parse(arena *pool, text_span text) {
    static pthread_once_t hooks = PTHREAD_ONCE_INIT;
    pthread_once(&hooks, install_hooks);
    parsing_into = pool;
    const cJSON *tree = cJSON_ParseWithLength(text.start, text.size);
    parsing_into = NULL;
    return tree;
}

static api_code read_tree(json_input *in, size_t most_bytes, const cJSON **tree) {
    json_scan scan = {.at = in->at, .end = in->end};
    if (!json_scan_value(&scan)) return json_expected(in, "a value");
    text_span text = text_between(in->at, scan.at);
    if (text.size > most_bytes)
        return api_fail(in->call->error, API_TOO_LARGE, "the value is past the limit of %zu bytes.",
                        most_bytes);
    if (scan.has_nul || memchr(text.start, '\0', text.size))
        return json_expected(in, "text with no U+0000 in it");
    *tree = parse(&in->call->scratch, text);
    /* With the syntax right, only memory and cJSON's room for a number can be lacking. */
    if (!*tree && in->call->request->memory->refused) return api_call_out_of_memory(in->call);
    if (!*tree) return json_expected(in, "numbers of at most 63 characters");
    in->at = scan.at;
    return API_OK;
}

api_code json_read_tree(json_input *in, void *target) {
    return read_tree(in, LARGEST_FIELD, target);
}

api_code json_parse(api_call *call, text_span text, const cJSON **tree) {
    json_input in = {call, json_skip_space(text.start), text_end(text)};
    return read_tree(&in, text.size, tree);
}

/* Backs libspng's allocator with the call's arena. */
#include "api/formats/png_context.h"

#include <string.h>

/* libspng passes its allocator no context. */
static _Thread_local arena *pool;
static _Thread_local bool ran_out;

/* Goes before each block, since realloc is not told the old size. */
typedef union {
    size_t size;
    max_align_t alignment;
} block_header;

static void *allocate(size_t size) {
    block_header *header = arena_allocate(pool, size / sizeof *header + 2, sizeof *header);
    if (!header) {
        ran_out = true;
        return NULL;
    }
    header->size = size;
    return header + 1;
}

static void *allocate_zeroed(size_t count, size_t item_size) {
    size_t size;
    void *block = __builtin_mul_overflow(count, item_size, &size) ? NULL : allocate(size);
    return block ? memset(block, 0, size) : NULL;
}

static void *reallocate(void *old, size_t size) {
    size_t old_size = old ? ((block_header *)old)[-1].size : 0;
    if (old && size <= old_size) return old;
    void *block = allocate(size);
    return block && old ? memcpy(block, old, old_size) : block;
}

static void leave_to_arena(void *block) {
    (void)block;
}

spng_ctx *png_context_create(api_call *call, int flags) {
    struct spng_alloc allocator = {allocate, reallocate, allocate_zeroed, leave_to_arena};
    pool = &call->scratch;
    ran_out = false;
    return spng_ctx_new2(&allocator, flags);
}

bool png_context_ran_out(void) {
    return ran_out;
}

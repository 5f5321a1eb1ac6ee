/* malloc's functions on an arena. */
#include "api/formats/library_memory.h"

#include <string.h>

static _Thread_local arena *thread_pool;
static _Thread_local bool ran_out;

/* Goes before each block, since realloc is not told the old size. */
typedef union {
    size_t size;
    max_align_t alignment;
} block_header;

void library_memory_use(arena *pool) {
    thread_pool = pool;
    ran_out = false;
}

void *library_allocate(size_t size) {
    block_header *header = arena_allocate(thread_pool, size / sizeof *header + 2, sizeof *header);
    ran_out |= !header;
    if (!header) return NULL;
    header->size = size;
    return header + 1;
}

void *library_allocate_zeroed(size_t count, size_t item_size) {
    size_t size;
    void *block = __builtin_mul_overflow(count, item_size, &size) ? NULL : library_allocate(size);
    return block ? memset(block, 0, size) : NULL;
}

/* A block at least doubles, since those that it outgrows stay in the arena. */
void *library_reallocate(void *old, size_t size) {
    size_t had = old ? ((block_header *)old)[-1].size : 0;
    if (old && size <= had) return old;
    void *block = library_allocate(size < 2 * had ? 2 * had : size);
    return block && old ? memcpy(block, old, had) : block;
}

void library_release(void *block) {
    (void)block;
}

bool library_memory_ran_out(void) {
    return ran_out;
}

static void *allocate_for_zlib(void *pool, uInt count, uInt item_size) {
    return arena_allocate(pool, count, item_size);
}

static void release_for_zlib(void *pool, void *block) {
    (void)pool, (void)block;
}

z_stream library_zlib_stream(arena *pool) {
    return (z_stream){.zalloc = allocate_for_zlib, .zfree = release_for_zlib, .opaque = pool};
}

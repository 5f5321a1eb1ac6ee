/* libspng contexts whose memory, zlib's included, is charged to the call. */
#pragma once

#include "api/call.h"
#include "api/formats/library_memory.h"

#include <spng.h>

/* NULL when out of memory. Use it on this thread, and end it with spng_ctx_free in this call. */
static inline spng_ctx *png_context_create(api_call *call, int flags) {
    struct spng_alloc allocator = {library_allocate, library_reallocate, library_allocate_zeroed,
                                   library_release};
    library_memory_use(&call->scratch);
    return spng_ctx_new2(&allocator, flags);
}

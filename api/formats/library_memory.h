/* Allocators for other people's libraries, which draw on an arena and so on the request's budget.
 * Nothing is freed before the arena is. */
#pragma once

#include "solver/arena.h"

#define ZLIB_CONST
#include <zlib.h>

/* Most libraries pass their allocator no context, so each thread has one arena for the four below.
 */
void library_memory_use(arena *pool);

void *library_allocate(size_t size);
void *library_allocate_zeroed(size_t count, size_t item_size);
void *library_reallocate(void *old, size_t size);
void library_release(void *block);

/* Whether one of them has failed since library_memory_use, which a library may report as damage. */
bool library_memory_ran_out(void);

/* Ready for inflateInit2. */
z_stream library_zlib_stream(arena *pool);

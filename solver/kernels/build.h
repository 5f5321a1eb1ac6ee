/* The names that the kernels have in the build being compiled. */
#pragma once

#include "solver/kernels/kernels.h"
#include "solver/specialized.h"

#define KERNEL_JOIN(name, set) name##_##set
#define KERNEL_NAME(name, set) KERNEL_JOIN(name, set)
#define KERNEL(name) KERNEL_NAME(name, KERNEL_SET)

#define RARELY(condition) __builtin_expect(!!(condition), 0)

/* The size of a set of at most four directions. */
static inline size_t count_directions(size_t dirs) {
#ifdef __POPCNT__
    return __builtin_popcountll(dirs);
#else
    return 0x4332322132212110 >> 4 * dirs & 7;
#endif
}

#define KERNEL_DECLARATION(name) name##_kernel KERNEL(name);
EACH_KERNEL(KERNEL_DECLARATION)

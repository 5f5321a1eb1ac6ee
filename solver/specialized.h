/* For a function whose flags are constants at each call, so that each call is its own loop. */
#pragma once

#define SPECIALIZED static inline __attribute__((always_inline))

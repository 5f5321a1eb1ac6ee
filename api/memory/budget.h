/* One memory budget for the process, and the accounts that draw on it. Thread-safe. */
#pragma once

#include "api/error.h"
#include "solver/arena.h"

#include <stdatomic.h>

typedef struct memory_budget memory_budget;

/* What one request or one stored map holds. Start it as {.budget = budget}. */
typedef struct {
    memory_budget *budget;
    size_t ceiling;  /* past which it is refused as if the budget were full; 0 for none */
    size_t borrowed; /* what it keeps alive in other accounts, and so must fit beside */
    bool lasting;    /* a map's: the thread that frees its blocks will not be reusing them */
    atomic_size_t held;
    atomic_size_t refused; /* the most it would have held and borrowed, but for a refusal */
} memory_account;

memory_budget *memory_budget_create(size_t limit);
void memory_budget_destroy(memory_budget *budget);
size_t memory_budget_limit(const memory_budget *budget);
size_t memory_budget_used(const memory_budget *budget);

/* Released large blocks wait for reuse. They count toward the limit but not as used, and give way
 * to any allocation. A trim unmaps the ones that have lain unused since the trim before. */
size_t memory_budget_spare(const memory_budget *budget);
void memory_budget_trim(memory_budget *budget);

/* Called, with no lock held, when the budget is short: drop what can be loaded again, and say
 * whether anything was dropped. Set it before other threads use the budget. */
void memory_budget_on_pressure(memory_budget *budget, bool (*relieve)(void *context),
                               void *context);

/* For tests: the allocation after the next `successes` ones fails, once. */
void memory_budget_fail_after(memory_budget *budget, size_t successes);
bool memory_budget_will_fail(const memory_budget *budget);

/* NULL when the budget or the machine has no room. Large blocks are reused, not zeroed. */
void *memory_allocate(memory_account *account, size_t size);
void memory_release(memory_account *account, void *block, size_t size);

maze_allocator memory_allocator(memory_account *account);

static inline arena memory_arena(memory_account *account) {
    return (arena){.allocator = memory_allocator(account)};
}

static inline memory_account *memory_account_of(const arena *memory) {
    return memory->allocator.context;
}

/* Explains a failed allocation: too_large if it could never fit, else overloaded. */
api_code memory_fail(const memory_account *account, api_error *error);

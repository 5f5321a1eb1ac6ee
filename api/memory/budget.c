/* Counts every block against one limit. Small ones come from malloc, large ones from pages.c. */
#include "api/memory/budget.h"

#include "api/memory/pages.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>

#define LARGEST_BLOCK (SIZE_MAX / 4) /* keeps the sums below from overflowing */
#define STRANDED_SHARE 16 /* the part of the limit that is worth a walk through malloc's heaps */
#define MODEST_SHARE 64   /* the small blocks of a request within it soon serve the next one */

struct memory_budget {
    size_t limit;
    bool (*relieve)(void *context);
    void *relieve_context;
    atomic_size_t fail_countdown; /* 0 when no failure is planned */
    atomic_size_t charged;        /* blocks in use and spare pages alike */
    atomic_size_t stranded;       /* freed small blocks that malloc may be sitting on */
    page_cache pages;
};

memory_budget *memory_budget_create(size_t limit) {
    memory_budget *budget = calloc(1, sizeof *budget);
    if (!budget) return NULL;
    budget->limit = limit < LARGEST_BLOCK ? limit : LARGEST_BLOCK;
    budget->pages = PAGE_CACHE_EMPTY;
    return budget;
}

void memory_budget_destroy(memory_budget *budget) {
    if (!budget) return;
    pages_drop(&budget->pages, SIZE_MAX);
    free(budget);
}

size_t memory_budget_limit(const memory_budget *budget) {
    return budget->limit;
}

size_t memory_budget_spare(const memory_budget *budget) {
    return budget->pages.spare_bytes;
}

size_t memory_budget_used(const memory_budget *budget) {
    size_t spare = memory_budget_spare(budget), charged = budget->charged;
    return charged > spare ? charged - spare : 0;
}

void memory_budget_on_pressure(memory_budget *budget, bool (*relieve)(void *context),
                               void *context) {
    budget->relieve = relieve;
    budget->relieve_context = context;
}

void memory_budget_fail_after(memory_budget *budget, size_t successes) {
    budget->fail_countdown = successes + 1;
}

bool memory_budget_will_fail(const memory_budget *budget) {
    return atomic_load_explicit(&budget->fail_countdown, memory_order_relaxed);
}

static bool failure_is_due(memory_budget *budget) {
    size_t left = atomic_load_explicit(&budget->fail_countdown, memory_order_relaxed);
    while (left && !atomic_compare_exchange_weak(&budget->fail_countdown, &left, left - 1)) {
    }
    return left == 1;
}

static size_t refund(memory_budget *budget, size_t bytes) {
    if (bytes) budget->charged -= bytes;
    return bytes;
}

void memory_budget_trim(memory_budget *budget) {
    refund(budget, pages_age(&budget->pages));
}

/* Returns 0 once `cost` is charged, or else how many bytes are lacking. */
static size_t try_charge(memory_budget *budget, size_t cost) {
    size_t charged = atomic_load_explicit(&budget->charged, memory_order_relaxed);
    do {
        if (charged + cost > budget->limit) return charged + cost - budget->limit;
    } while (!atomic_compare_exchange_weak(&budget->charged, &charged, charged + cost));
    return 0;
}

/* Spare pages go first, and then whatever can be loaded again. */
static bool charge(memory_budget *budget, size_t cost) {
    for (size_t lacking; (lacking = try_charge(budget, cost)) != 0;) {
        if (refund(budget, pages_drop(&budget->pages, lacking))) continue;
        if (!budget->relieve || !budget->relieve(budget->relieve_context)) return false;
    }
    return true;
}

static size_t cost_of(size_t size) {
    if (size > LARGEST_BLOCK) return LARGEST_BLOCK + 1;
    return size < PAGES_SMALLEST ? size : pages_length(size);
}

/* malloc keeps freed blocks for the thread that allocated them, and so would keep the pages of
 * evicted maps while other threads filled the budget anew. */
static void return_stranded(memory_budget *budget) {
    size_t stranded = budget->stranded, limit = budget->limit;
    if (stranded > limit / STRANDED_SHARE && budget->charged + stranded > limit &&
        atomic_exchange(&budget->stranded, 0))
        malloc_trim(0);
}

static void *obtain(memory_budget *budget, size_t size, size_t cost) {
    bool large = size >= PAGES_SMALLEST;
    if (large) {
        void *spare = pages_reuse(&budget->pages, size);
        if (spare) return spare;
        refund(budget, pages_make_way(&budget->pages, size));
    }
    if (!charge(budget, cost)) return NULL;
    return_stranded(budget);
    void *block = large ? pages_map(&budget->pages, size) : malloc(size ? size : 1);
    if (!block) refund(budget, cost);
    return block;
}

static void note_refusal(memory_account *account, size_t total) {
    size_t most = account->refused;
    while (most < total && !atomic_compare_exchange_weak(&account->refused, &most, total)) {
    }
}

void *memory_allocate(memory_account *account, size_t size) {
    memory_budget *budget = account->budget;
    size_t cost = cost_of(size), held = account->held + cost, total = held + account->borrowed;
    size_t most = account->ceiling ? account->ceiling : SIZE_MAX;
    bool hopeless = total > budget->limit || held > most || failure_is_due(budget);
    void *block = hopeless ? NULL : obtain(budget, size, cost);
    if (block)
        account->held += cost;
    else
        note_refusal(account, total);
    return block;
}

void memory_release(memory_account *account, void *block, size_t size) {
    if (!block) return;
    memory_budget *budget = account->budget;
    size_t held = atomic_fetch_sub(&account->held, cost_of(size));
    if (size >= PAGES_SMALLEST) {
        refund(budget, pages_keep(&budget->pages, block, size));
        return;
    }
    bool strands = account->lasting || held > budget->limit / MODEST_SHARE;
    free(block); /* the account may lie in it */
    if (strands) budget->stranded += size;
    refund(budget, size);
}

static void *allocate_for_solver(void *account, size_t size) {
    return memory_allocate(account, size);
}

static void release_for_solver(void *account, void *block, size_t size) {
    memory_release(account, block, size);
}

maze_allocator memory_allocator(memory_account *account) {
    return (maze_allocator){allocate_for_solver, release_for_solver, account};
}

api_code memory_fail(const memory_account *account, api_error *error) {
    size_t needed = account->refused, limit = account->budget->limit;
    if (needed > limit)
        return api_fail(error, API_TOO_LARGE,
                        "This request needs at least %zu bytes of memory%s, and the limit is %zu. "
                        "Send a smaller one, or raise --max-memory.",
                        needed, account->borrowed ? " with its stored map" : "", limit);
    return api_fail(error, API_OVERLOADED,
                    "The server has too little free memory for this request just now. "
                    "Try again shortly.");
}

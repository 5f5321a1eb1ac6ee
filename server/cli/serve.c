/* `mazed`: puts the server together, runs it until a signal comes, and takes it apart. */
#include "server/cli/commands.h"

#include "api/maps/maps.h"
#include "server/cli/key.h"
#include "server/cli/machine.h"
#include "server/http/loop.h"
#include "server/http/sockets.h"
#include "server/log.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_LOOPS 16
#define SPARE_DESCRIPTORS 32 /* for the store, the logs and the like */
#define DESCRIPTORS_PER_LOOP 4
#define FEWEST_CONNECTIONS 2048
#define RESERVE_BYTES ((size_t)1 << 20)
#define TRIM_SECONDS 3
#define HEAP_KEPT (2 << 20) /* by each thread, whose next request would fault it in again */

static size_t clamp(size_t value, size_t least, size_t most) {
    return value < least ? least : value > most ? most : value;
}

static void log_store_error(const char *message) {
    log_line("%s", message);
}

/* Other users can read a process's arguments, and a database's URL may hold its password. */
static void hide_store_url(const options *settings) {
    char *scheme_end = strstr(settings->store, "://");
    if (scheme_end) memset(scheme_end + 3, '*', strlen(scheme_end + 3));
}

static bool open_maps(server *host) {
    const options *settings = host->settings;
    char key[KEY_CAPACITY];
    if (!key_read(settings->api_key_file, key)) return false;
    if (!key[0]) {
        if (settings->public_maps)
            log_line("--public-maps does nothing until MAZED_API_KEY or --api-key-file is set");
        return true;
    }
    umask(S_IRWXG | S_IRWXO); /* the store's files hold what the key protects */
    api_maps_options maps = {settings->store, key, settings->public_maps, host->budget,
                             log_store_error};
    api_error error;
    return api_maps_open(&maps, &host->service.maps, &error) == API_OK ||
           log_failure("cannot open --store: %s", error.detail);
}

static bool open_parts(server *host) {
    const options *settings = host->settings;
    host->budget = memory_budget_create(settings->max_memory);
    host->reserve = memory_budget_create(RESERVE_BYTES);
    host->metrics = metrics_create();
    if (!host->budget || !host->reserve || !host->metrics) return log_failure("out of memory");
    if (!open_maps(host)) return false;
    hide_store_url(settings);
    host->lanes = lanes_open(&host->service, settings->threads, settings->max_queue);
    return host->lanes || log_failure("cannot start %zu --threads", settings->threads);
}

/* Connections live outside the budget, so their number follows it as well as the descriptors. */
static size_t connections_per_loop(const options *settings, size_t loop_count) {
    size_t descriptors = machine_claim_descriptors();
    size_t reserved = SPARE_DESCRIPTORS + DESCRIPTORS_PER_LOOP * loop_count;
    size_t possible = descriptors > reserved ? descriptors - reserved : 0;
    size_t affordable =
        clamp(settings->max_memory / 4 / CONNECTION_MEMORY, FEWEST_CONNECTIONS, INT32_MAX);
    return clamp(possible, loop_count, affordable) / loop_count;
}

/* Meanwhile, hands memory that requests have stopped using back to the system. */
static void await_signal(server *host, const sigset_t *signals) {
    while (sigtimedwait(signals, NULL, &(struct timespec){.tv_sec = TRIM_SECONDS}) < 0) {
        memory_budget_trim(host->budget);
        if (memory_budget_spare(host->budget) == 0) malloc_trim(0);
    }
}

/* The kernel spares PID 1 a signal's default action, so it exits as a shell would report that. */
static void end_at_once(int number) {
    raise(number);
    _exit(128 + number);
}

/* A second Ctrl-C ends the program at once. */
static void allow_interrupt(void) {
    struct sigaction action = {.sa_handler = end_at_once, .sa_flags = SA_RESETHAND | SA_NODEFER};
    sigaction(SIGINT, &action, NULL);
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    pthread_sigmask(SIG_UNBLOCK, &interrupt, NULL);
}

/* Takes over the listener, which must close for new clients to be turned away. */
static bool run_loops(server *host, int listener, const sigset_t *signals) {
    size_t wanted = clamp(host->settings->threads / 2, 1, MOST_LOOPS), count = 0;
    size_t connections = connections_per_loop(host->settings, wanted);
    io_loop *loops[MOST_LOOPS];
    while (count < wanted && (loops[count] = loop_start(host, listener, connections))) count++;
    if (count == wanted)
        log_line("version " MAZED_VERSION " is listening on %s", sockets_url(listener).text);
    else
        log_line("cannot start serving: %s", strerror(errno));
    close(listener);

    if (count == wanted) await_signal(host, signals);
    allow_interrupt();
    for (size_t i = 0; i < count; i++) loop_drain(loops[i]);
    for (size_t i = 0; i < count; i++) loop_join(loops[i]);
    return count == wanted;
}

static bool serve(const options *settings, const sigset_t *signals) {
    int listener = sockets_listen(settings->host, settings->port);
    if (listener < 0) return false;
    server host = {.settings = settings, .service.limits = settings->limits};
    bool opened = open_parts(&host);
    if (!opened) close(listener);
    bool served = opened && run_loops(&host, listener, signals);
    lanes_close(host.lanes);
    api_maps_close(host.service.maps);
    free(host.metrics);
    memory_budget_destroy(host.reserve);
    memory_budget_destroy(host.budget);
    return served;
}

bool command_serve(const options *settings) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    /* Before any thread starts, so that all inherit it. */
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    mallopt(M_TRIM_THRESHOLD, HEAP_KEPT);
    mallopt(M_MMAP_THRESHOLD, HEAP_KEPT / 2);

    if (!log_start_spooling()) return log_failure("cannot start the threads that write the logs");
    bool served = serve(settings, &signals);
    log_flush();
    return served;
}

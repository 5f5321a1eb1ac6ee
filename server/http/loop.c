/* Drives libmicrohttpd from a loop of our own: its internal one stalls when exactly 128 sockets are
 * ready. Every call into the library is made on this loop's thread. */
#include "server/http/loop.h"

#include "server/http/lifecycle.h"
#include "server/http/watch.h"

#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define KEEP_ALIVE (75 * SECOND) /* longer than proxies keep theirs, so that they close first */
#define LAST_CALL (500 * MILLISECOND) /* for a request already on its way to us */

struct io_loop {
    server *host;
    struct MHD_Daemon *daemon;
    pthread_t thread;
    int wake_signal;
    LIST_HEAD(, exchange) exchanges;
    const exchange *latest; /* to begin a request */
    size_t connections, most_connections;
    bool busy; /* the last round did something, so the next will likely find more */
    bool listening;
    int64_t drain_began;
    atomic_bool draining;

    pthread_mutex_t answered_lock;
    _Atomic(exchange *) answered; /* by the lanes, and not yet resumed */
};

/* The signal is given under the lock, since the loop may end as soon as it has the job back. */
static void deliver(job *done) {
    exchange *current = (exchange *)done;
    io_loop *loop = current->loop;
    pthread_mutex_lock(&loop->answered_lock);
    current->next_answered = loop->answered;
    loop->answered = current;
    if (!current->next_answered) eventfd_write(loop->wake_signal, 1);
    pthread_mutex_unlock(&loop->answered_lock);
}

static void resume_answered(io_loop *loop) {
    if (!loop->answered) return;
    pthread_mutex_lock(&loop->answered_lock);
    exchange *current = atomic_exchange(&loop->answered, NULL);
    pthread_mutex_unlock(&loop->answered_lock);
    for (; current; current = current->next_answered) {
        current->stage = STAGE_ANSWERED;
        MHD_resume_connection(current->connection);
    }
}

static exchange *open_exchange(io_loop *loop, struct MHD_Connection *connection) {
    exchange *current = calloc(1, sizeof *current);
    if (!current) return NULL;
    current->work.deliver = deliver;
    current->host = loop->host;
    current->loop = loop;
    current->connection = connection;
    current->socket =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    current->memory.budget = loop->host->budget;
    current->reserve.budget = loop->host->reserve;
    current->since = clock_now();
    LIST_INSERT_HEAD(&loop->exchanges, current, link);
    loop->connections++;
    loop->host->connections++;
    return current;
}

static void close_exchange(io_loop *loop, exchange *current) {
    if (loop->latest == current) loop->latest = NULL;
    LIST_REMOVE(current, link);
    loop->connections--;
    loop->host->connections--;
    loop->busy = true; /* a daemon that was full listens again only in its next round */
    free(current);
}

static void on_connection(void *loop, struct MHD_Connection *connection, void **current,
                          enum MHD_ConnectionNotificationCode event) {
    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        *current = open_exchange(loop, connection);
    else if (*current)
        close_exchange(loop, *current);
}

static void *on_request_line(void *context, const char *target, struct MHD_Connection *connection) {
    io_loop *loop = context;
    exchange *current =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!current) return NULL;
    current->is_alone = loop->latest == current;
    loop->latest = current;
    exchange_begin(current, target ? target : "");
    return current;
}

static enum MHD_Result on_progress(void *context, struct MHD_Connection *connection,
                                   const char *path, const char *method, const char *version,
                                   const char *data, size_t *size, void **request) {
    (void)connection;
    io_loop *loop = context;
    exchange *current = *request;
    if (!current) return MHD_NO;
    loop->busy = true;
    current->is_last = !loop->listening;
    if (current->stage == STAGE_HEAD) return exchange_take_head(current, method, path, version);
    size_t taken = *size;
    *size = 0;
    return taken ? exchange_take_body(current, data, taken) : exchange_proceed(current);
}

static void on_request_end(void *loop, struct MHD_Connection *connection, void **current,
                           enum MHD_RequestTerminationCode reason) {
    (void)loop, (void)connection;
    if (*current) exchange_end(*current, reason == MHD_REQUEST_TERMINATED_COMPLETED_OK);
}

/* Closing the listener would reset the clients in its backlog, so they are taken in first. */
static void stop_listening(io_loop *loop) {
    int listener = MHD_quiesce_daemon(loop->daemon);
    for (;;) {
        struct sockaddr_storage peer;
        socklen_t size = sizeof peer;
        int client = accept(listener, (struct sockaddr *)&peer, &size);
        if (client < 0) break;
        MHD_add_connection(loop->daemon, client, (struct sockaddr *)&peer, size);
    }
    close(listener);
    loop->listening = false;
    loop->drain_began = clock_now();
}

/* Idle connections give way when the loop is full, and when it drains. */
static void watch_all(io_loop *loop, int64_t now) {
    bool closing = !loop->listening && now - loop->drain_began > LAST_CALL;
    bool full = loop->connections >= loop->most_connections;
    exchange *current;
    LIST_FOREACH (current, &loop->exchanges, link)
        watch_exchange(current, now, closing || full ? LAST_CALL : KEEP_ALIVE);
}

static void await_events(io_loop *loop, int epoll_fd) {
    MHD_UNSIGNED_LONG_LONG pending;
    if (MHD_get_timeout(loop->daemon, &pending) == MHD_YES && pending == 0) return;
    struct pollfd sources[] = {{epoll_fd, POLLIN, 0}, {loop->wake_signal, POLLIN, 0}};
    poll(sources, 2, loop->connections ? WATCH_INTERVAL / MILLISECOND : -1);
    eventfd_t count;
    if (sources[1].revents) eventfd_read(loop->wake_signal, &count);
}

static void *run(void *context) {
    io_loop *loop = context;
    int epoll_fd = MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    for (int64_t next_watch = 0;;) {
        loop->busy = false;
        if (loop->listening && loop->draining) stop_listening(loop);
        resume_answered(loop);
        MHD_run(loop->daemon);
        if (!loop->listening && !loop->connections) return NULL;
        int64_t now = clock_now();
        if (now >= next_watch) {
            watch_all(loop, now);
            next_watch = now + WATCH_INTERVAL;
        }
        if (!loop->busy) await_events(loop, epoll_fd);
    }
}

/* An increment as large as the pool makes the read buffer grow during an upload: fewer reads. */
static struct MHD_Daemon *start_daemon(io_loop *loop, int listener) {
    /* clang-format off */
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        on_progress, loop,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)loop->most_connections,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_MEMORY,
        MHD_OPTION_CONNECTION_MEMORY_INCREMENT, CONNECTION_MEMORY,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, loop,
        MHD_OPTION_URI_LOG_CALLBACK, on_request_line, loop,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, loop,
        MHD_OPTION_END);
    /* clang-format on */
}

static void free_loop(io_loop *loop) {
    if (loop->daemon) MHD_stop_daemon(loop->daemon);
    if (loop->wake_signal >= 0) close(loop->wake_signal);
    free(loop);
}

io_loop *loop_start(server *host, int listener, size_t most_connections) {
    io_loop *loop = malloc(sizeof *loop);
    if (!loop) return NULL;
    *loop = (io_loop){
        .host = host,
        .wake_signal = eventfd(0, EFD_NONBLOCK),
        .most_connections = most_connections,
        .listening = true,
        .answered_lock = PTHREAD_MUTEX_INITIALIZER,
    };
    int own_listener = loop->wake_signal >= 0 ? dup(listener) : -1;
    if (own_listener >= 0) loop->daemon = start_daemon(loop, own_listener);
    if (!loop->daemon || pthread_create(&loop->thread, NULL, run, loop) != 0) {
        free_loop(loop);
        return NULL;
    }
    pthread_setname_np(loop->thread, "io");
    return loop;
}

void loop_drain(io_loop *loop) {
    loop->draining = true;
    eventfd_write(loop->wake_signal, 1);
}

void loop_join(io_loop *loop) {
    pthread_join(loop->thread, NULL);
    free_loop(loop);
}

/* Opens a socket on the first address of a host that takes it. */
#include "server/http/sockets.h"

#include "server/log.h"

#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#define BACKLOG 65535 /* the kernel lowers it to net.core.somaxconn */
#define PATIENCE_SECONDS 3

static bool start_listening(int fd, const struct addrinfo *address) {
    int on = 1;
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    return bind(fd, address->ai_addr, address->ai_addrlen) == 0 && listen(fd, BACKLOG) == 0;
}

static bool start_talking(int fd, const struct addrinfo *address) {
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    return connect(fd, address->ai_addr, address->ai_addrlen) == 0;
}

static int open_socket(const char *host, size_t port, int flags, const char *purpose,
                       bool (*start)(int fd, const struct addrinfo *address)) {
    char service[24];
    snprintf(service, sizeof service, "%zu", port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *addresses;
    int failure = getaddrinfo(host, service, &hints, &addresses);
    if (failure) {
        log_line("cannot find --host %s: %s", host, gai_strerror(failure));
        return -1;
    }
    int fd = -1;
    /* Another address of the name would hide that the port is in use. */
    for (struct addrinfo *at = addresses; at && fd < 0 && failure != EADDRINUSE; at = at->ai_next) {
        fd = socket(at->ai_family, SOCK_STREAM | flags, 0);
        if (fd >= 0 && start(fd, at)) break;
        failure = errno;
        if (fd >= 0) close(fd);
        fd = -1;
    }
    freeaddrinfo(addresses);
    if (fd < 0) log_line("cannot %s %s port %zu: %s", purpose, host, port, strerror(failure));
    return fd;
}

int sockets_listen(const char *host, size_t port) {
    return open_socket(host, port, SOCK_NONBLOCK, "listen on", start_listening);
}

int sockets_connect(const char *host, size_t port) {
    return open_socket(host, port, 0, "connect to", start_talking);
}

socket_url sockets_url(int listener) {
    struct sockaddr_storage address = {0};
    socklen_t size = sizeof address;
    char host[80] = "", port[8] = "";
    getsockname(listener, (struct sockaddr *)&address, &size);
    getnameinfo((struct sockaddr *)&address, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    socket_url url;
    snprintf(url.text, sizeof url.text, strchr(host, ':') ? "http://[%s]:%s" : "http://%s:%s", host,
             port);
    return url;
}

/* `mazed healthcheck`: asks a running server whether it is ready, for images that have no curl. */
#include "server/cli/commands.h"

#include "server/http/sockets.h"
#include "server/log.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

bool command_healthcheck(const options *settings) {
    static const char request[] = "GET /readyz HTTP/1.1\r\nHost: localhost\r\n"
                                  "Connection: close\r\n\r\n";
    static const char ready[] = "HTTP/1.1 200";
    int connection = sockets_connect(settings->host, settings->port);
    if (connection < 0) return false;
    char reply[512] = "";
    send(connection, request, strlen(request), MSG_NOSIGNAL);
    recv(connection, reply, sizeof reply - 1, MSG_WAITALL);
    close(connection);
    reply[strcspn(reply, "\r\n")] = '\0';
    return strncmp(reply, ready, strlen(ready)) == 0 ||
           log_failure("port %zu is not ready: %s", settings->port, *reply ? reply : "no answer");
}

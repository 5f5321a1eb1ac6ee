/* Log lines, each written whole and with nothing in it that a client could use to forge another. */
#include "server/log.h"

#include "server/clock.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

void log_line(const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *at = text; *at; at++)
        if (iscntrl((unsigned char)*at)) *at = ' ';
    fprintf(stderr, "mazed: %s\n", text);
}

typedef struct {
    char text[512];
} log_field;

/* Percent-encoded as in a URL, a client's text is plain ASCII that needs no quoting in JSON. */
static log_field encoded(const char *text) {
    log_field field;
    size_t size = 0;
    for (; *text && size + sizeof "%FF" <= sizeof field.text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (isgraph(byte) && byte != '"' && byte != '\\' && byte != '%')
            field.text[size++] = *text;
        else
            size += (size_t)sprintf(field.text + size, "%%%02X", byte);
    }
    field.text[size] = '\0';
    return field;
}

void log_server_error(const request_record *request, const char *detail) {
    static _Atomic int64_t last_second;
    int64_t second = clock_now() / SECOND;
    if (atomic_exchange(&last_second, second) == second) return;
    log_line("%d %s for %s %s: %s", request->status, request->code, encoded(request->method).text,
             encoded(request->path).text, detail);
}

void log_access(const request_record *request) {
    int64_t now = clock_read(CLOCK_REALTIME);
    time_t seconds = now / SECOND;
    struct tm utc;
    char date[32];
    strftime(date, sizeof date, "%FT%T", gmtime_r(&seconds, &utc));

    flockfile(stdout);
    printf("{\"time\":\"%s.%03dZ\",\"method\":\"%s\",\"path\":\"%s\",\"status\":%d", date,
           (int)(now % SECOND / MILLISECOND), encoded(request->method).text,
           encoded(request->path).text, request->status);
    if (request->code) printf(",\"code\":\"%s\"", request->code);
    if (request->id) printf(",\"request_id\":\"%s\"", encoded(request->id).text);
    printf(",\"bytes_in\":%zu,\"bytes_out\":%zu,\"duration_ms\":%.3f}\n", request->bytes_in,
           request->bytes_out, (double)request->duration / MILLISECOND);
    fflush(stdout);
    funlockfile(stdout);
}

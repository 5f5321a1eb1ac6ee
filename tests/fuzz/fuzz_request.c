/* Whole POST requests: a line with the path and its query, and then the body. */
#include "api/text/text.h"
#include "tests/fuzz/served.h"

#include <string.h>

enum { MOST_PARAMETERS = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0;
    text_span body = {(const char *)data, size}, line = text_take_line(&body);
    char *target = strndup(line.start, line.size), *rest = target;
    api_parameter query[MOST_PARAMETERS];
    served call;
    served_open(&call, body.start, body.size);
    call.request.path = strsep(&rest, "?");
    call.request.query = query;
    while (rest && call.request.query_count < MOST_PARAMETERS) {
        const char *name = strsep(&rest, "=");
        query[call.request.query_count++] = (api_parameter){name, rest ? strsep(&rest, "&") : ""};
    }
    served_answer(&call);
    served_close(&call);
    free(target);
    return 0;
}

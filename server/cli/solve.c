/* `mazed solve`: one request through the API, with no socket. */
#include "server/cli/commands.h"

#include "server/cli/input.h"
#include "server/log.h"
#include "server/work/workers.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool print_refusal(const api_error *error) {
    return log_failure("%s: %s", api_code_name(error->code), error->detail);
}

static bool print_body(const api_reply *reply) {
    const buffer *body = &reply->body;
    if (!body->size) return true;
    fwrite(body->data, 1, body->size, stdout);
    if (strstr(reply->content_type, "json") && body->data[body->size - 1] != '\n') putchar('\n');
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           log_failure("cannot write the answer: %s", strerror(errno));
}

/* A wrong endpoint or flag is refused before any input is awaited. */
static bool answer(const options *settings, api_request *request) {
    api_service service = {.limits = settings->limits};
    api_reply reply = {0};
    input body = {0};
    bool solved = false;
    if (api_admit(&service, request, &reply) != API_OK) {
        print_refusal(&reply.error);
    } else if (input_open(settings->file, request->memory, &body)) {
        request->body = body.data;
        request->body_size = body.size;
        api_answer(&service, request, &reply);
        solved = reply.error.code == API_OK ? print_body(&reply) : print_refusal(&reply.error);
    }
    buffer_free(&reply.body);
    input_close(&body);
    return solved;
}

bool command_solve(const options *settings) {
    char path[256];
    snprintf(path, sizeof path, "%s%s", *settings->endpoint == '/' ? "" : "/v1/",
             settings->endpoint);
    memory_account memory = {.budget = memory_budget_create(settings->max_memory)};
    workers *helpers = workers_open("helper", settings->threads - 1);
    api_request request = {
        .method = "POST",
        .path = path,
        .query = settings->query,
        .query_count = settings->query_count,
        .memory = &memory,
        .team = workers_team(helpers),
    };
    bool solved = memory.budget && helpers
                      ? answer(settings, &request)
                      : log_failure("cannot start %zu --threads", settings->threads);
    workers_close(helpers);
    memory_budget_destroy(memory.budget);
    return solved;
}

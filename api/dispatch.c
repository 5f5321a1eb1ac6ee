/* Holds a request against its row of the route table, and runs the row's handler. */
#include "api/json/writer.h"
#include "api/maps/maps.h"
#include "api/route_table.h"

#include <string.h>

/* The work of a classic problem is in proportion to its body. */
enum { TINY_BODY = 4 << 10, BRIEF_PROBLEM_BODY = 2 << 20 };

static const struct {
    const char *name, *content_type;
} formats[API_FORMAT_COUNT] = {
    [API_FORMAT_JSON] = {"json", "application/json"},
    [API_FORMAT_TEXT] = {"text", "text/plain; charset=utf-8"},
    [API_FORMAT_FLOAT32] = {"float32", "application/octet-stream"},
    [API_FORMAT_ASCII] = {"ascii", "text/plain; charset=utf-8"},
    [API_FORMAT_SVG] = {"svg", "image/svg+xml"},
    [API_FORMAT_PNG] = {"png", "image/png"},
    [API_FORMAT_REQUEST] = {"request", "application/json"},
};

api_limits api_default_limits(void) {
    return (api_limits){.cells = 100000000,
                        .side = MAZE_MAX_SIDE,
                        .points = 1000000,
                        .portals = 100000,
                        .matrix = 4000000,
                        .stops = 2000,
                        .movers = 10000,
                        .seconds = 30};
}

/* Field by field, since zeroing the error's text would show in a tiny request's time. */
static void start_reply(api_reply *reply, memory_account *memory) {
    reply->status = 200;
    reply->content_type = NULL;
    reply->body = (buffer){.account = memory};
    reply->etag[0] = reply->allow[0] = '\0';
    reply->uncacheable = false;
    reply->error.code = API_OK;
}

static void write_problem(api_reply *reply) {
    const api_error *error = &reply->error;
    reply->status = api_code_status(error->code);
    reply->content_type = "application/problem+json";
    reply->etag[0] = '\0';
    reply->uncacheable = false;
    reply->body = (buffer){0};
    buffer *out = &reply->body;
    json_put(out, "{");
    buffer_print(json_key(out, "type"), "\"/reference#%s\"", api_code_name(error->code));
    json_write_whole(json_key(out, "status"), (uint64_t)reply->status);
    json_write_text(json_key(out, "title"), api_code_title(error->code));
    json_write_text(json_key(out, "code"), api_code_name(error->code));
    json_write_text(json_key(out, "detail"), error->detail);
    if (*error->pointer) json_write_text(json_key(out, "pointer"), error->pointer);
    if (error->line) json_write_whole(json_key(out, "line"), error->line);
    if (error->has_floor)
        buffer_print(json_key(out, "at"), "[%d,%d,%d]", error->cell.x, error->cell.y, error->floor);
    else if (error->has_cell)
        json_write_point(json_key(out, "at"), error->cell);
    json_put(out, "}\n");
    if (out->failed) buffer_free(out);
}

void api_refuse(const api_error *error, api_reply *reply) {
    reply->error = *error;
    reply->allow[0] = '\0';
    write_problem(reply);
}

static api_code refuse_address(const api_request *request, api_reply *reply) {
    api_route_methods(request->path, reply->allow, sizeof reply->allow);
    if (*reply->allow)
        return api_fail(&reply->error, API_METHOD_NOT_ALLOWED, "%.160s takes %s, not %.20s.",
                        request->path, reply->allow, request->method);
    return api_fail(&reply->error, API_NOT_FOUND,
                    "There is nothing at %.160s. The page /reference lists the endpoints.",
                    request->path);
}

static api_code choose_format(const api_route *route, const char *name, api_format *chosen,
                              api_error *error) {
    unsigned offered = route->formats | 1 << API_FORMAT_JSON;
    char names[64] = "";
    for (api_format format = 0; format < API_FORMAT_COUNT; format++) {
        if (offered >> format & 1 && strcmp(name, formats[format].name) == 0) {
            *chosen = format;
            return API_OK;
        }
    }
    for (api_format format = 0; format < API_FORMAT_COUNT; format++)
        if (offered >> format & 1)
            api_list_word(names, sizeof names, formats[format].name, offered >> format == 1);
    return api_fail(error, API_INVALID_VALUE, "?format= must be %s here, not \"%.40s\".", names,
                    name);
}

static api_code check_parameter_name(const api_route *route, const char *name, api_error *error) {
    for (const char *const *known = route->parameters; *known; known++)
        if (**known == '*' || strcmp(name, *known) == 0) return API_OK;
    char names[128] = "format";
    for (const char *const *known = route->parameters; *known; known++)
        api_list_word(names, sizeof names, *known, !known[1]);
    return api_fail(error, API_UNKNOWN_FIELD,
                    "Unknown query parameter \"%.40s\". This endpoint takes %s.", name, names);
}

static api_code check_query(const api_route *route, const api_request *request, api_format *format,
                            api_error *error) {
    *format = API_FORMAT_JSON;
    if (!route->parameters) return API_OK;
    for (size_t i = 0; i < request->query_count; i++) {
        api_parameter given = request->query[i];
        if (!*given.name && !*given.value) continue; /* a stray & */
        if (strcmp(given.name, "format") == 0)
            API_TRY(choose_format(route, given.value, format, error));
        else
            API_TRY(check_parameter_name(route, given.name, error));
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(request->query[earlier].name, given.name) == 0)
                return api_fail(error, API_INVALID_VALUE,
                                "The query gives \"%s\" twice. Give it once.", given.name);
    }
    return API_OK;
}

static api_code admit(const api_service *service, const api_request *request,
                      const api_route *route, api_format *format, api_reply *reply) {
    if (!route) return refuse_address(request, reply);
    if (route->access != API_OPEN)
        API_TRY(api_maps_authorize(service->maps, request->authorization,
                                   route->access == API_CHANGES_MAPS, &reply->error));
    return check_query(route, request, format, &reply->error);
}

void api_request_settle_files(api_request *request) {
    if (request->file_count != 1 || request->body_size) return;
    request->body = request->files->bytes;
    request->body_size = request->files->size;
    request->file_count = 0;
}

api_code api_admit(const api_service *service, const api_request *request, api_reply *reply) {
    api_format format;
    start_reply(reply, request->memory);
    const api_route *route = api_route_find(request->method, request->path);
    api_code code = admit(service, request, route, &format, reply);
    if (code != API_OK) write_problem(reply);
    return code;
}

/* A small picture or Tiled map may be a large grid, and their decoders do not look at the clock. */
static bool may_unpack(const api_request *request) {
    static const char tiled_sign[] = "\"layers\"";
    return !request->body_size || *request->body != '{' || request->file_count ||
           memmem(request->body, request->body_size, tiled_sign, strlen(tiled_sign));
}

api_load api_weigh(const api_service *service, const api_request *request) {
    api_reply unsent;
    api_format format;
    const api_route *route = api_route_find(request->method, request->path);
    if (!route || admit(service, request, route, &format, &unsent) != API_OK) return API_LOAD_TINY;
    if (route->load > API_LOAD_UNKNOWN) return route->load;
    const size_t size = request->body_size;
    const api_load by_size = size > API_SMALL_BODY ? API_LOAD_LARGE : API_LOAD_UNKNOWN;
    if (route->load == API_LOAD_UNKNOWN || api_format_is_drawing(format)) return by_size;
    if (route->load == API_LOAD_TINY)
        return size <= TINY_BODY            ? API_LOAD_TINY
               : size <= BRIEF_PROBLEM_BODY ? API_LOAD_BRIEF
                                            : by_size;
    return size > TINY_BODY || may_unpack(request) ? by_size : route->load;
}

static api_code run(api_call *call) {
    const api_request *request = call->request;
    const api_route *route = api_route_find(request->method, request->path);
    API_TRY(admit(call->service, request, route, &call->format, call->reply));
    if (!route || !route->handler)
        return api_fail(call->error, API_NOT_FOUND, "Only a running server has %s.", request->path);
    if (request->file_count && !api_route_takes_any_map(route))
        return api_fail(call->error, API_INVALID_VALUE,
                        "%.160s takes one file or one request, and several were sent.",
                        request->path);
    API_TRY(api_call_open(call));
    text_span name = api_route_name(route, request->path);
    if (name.size) API_TRY(api_call_copy_text(call, name, &call->name));
    call->reply->content_type = formats[call->format].content_type;
    API_TRY(route->handler(call));
    return call->reply->body.failed ? api_call_out_of_memory(call) : API_OK;
}

void api_answer(const api_service *service, const api_request *request, api_reply *reply) {
    start_reply(reply, request->memory);
    api_call call = {
        .service = service, .request = request, .reply = reply, .error = &reply->error};
    api_code code = run(&call);
    api_call_close(&call);
    if (code == API_OK) {
        reply->error.code = API_OK; /* a handler may have recovered from a failed step */
        return;
    }
    buffer_free(&reply->body);
    write_problem(reply);
}

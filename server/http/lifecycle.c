/* The life of one request: head, body, answer, reply, record. */
#include "server/http/lifecycle.h"

#include "api/clock.h"
#include "server/http/cors.h"
#include "server/http/response.h"
#include "server/http/wrapping.h"

#include <string.h>

#define STATUS_CLIENT_LEFT 499 /* as nginx logs it */
#define SHORT_BODY 4096        /* cheaper to read than to judge the request twice */
#define MOST_DISCARDED ((uint64_t)1 << 30)

static void start_waiting(exchange *current, exchange_stage stage, int64_t now) {
    current->stage = stage;
    current->since = now;
    current->probed = false;
}

/* A reply exists from the moment that a request is refused, though its body may still be coming. */
static bool has_reply(const exchange *current) {
    return current->work.reply.status != 0;
}

static void refuse(exchange *current, const api_error *error) {
    upload_free(&current->body);
    api_refuse(error, &current->work.reply);
}

static enum MHD_Result send_reply(exchange *current) {
    upload_free(&current->body);
    start_waiting(current, STAGE_SENDING, clock_now());
    return response_send(current);
}

void exchange_begin(exchange *current, const char *target) {
    current->began = clock_now();
    start_waiting(current, STAGE_HEAD, current->began);
    current->target = target_read(target);
    current->received = 0;
    current->memory.refused = 0;
    current->work.reply.status = 0;
    current->work.reply.error.code = API_OK;
}

static const char *find_fault(const exchange *current) {
    if (current->head.broken_framing) return current->head.broken_framing;
    if (current->target.has_nul) return "The URL holds %00, which no path or parameter may.";
    return current->head.fault;
}

/* A browser's own word holds behind a proxy that changes Host, but it gives it only to HTTPS and
 * localhost. A target's host stands in for the Host header. */
static bool is_from_own_page(const exchange *current) {
    const request_head *head = &current->head;
    request_target target = current->target;
    if (head->fetch_site) return strcmp(head->fetch_site, "same-origin") == 0;
    if (target.host_start)
        return cors_origin_has_host(head->origin, current->url + target.host_start,
                                    target.path_start - target.host_start);
    return head->host && cors_origin_has_host(head->origin, head->host, strlen(head->host));
}

static api_code fail_out_of_memory(api_error *error) {
    return api_fail(error, API_OVERLOADED, "The machine is out of memory. Try again shortly.");
}

static api_code check_head(const exchange *current, api_error *error) {
    const char *fault = find_fault(current);
    if (fault) return api_fail(error, API_BAD_REQUEST, "%s", fault);
    if (current->head.out_of_memory) return fail_out_of_memory(error);
    const char *list = current->host->settings->cors_origins, *origin = current->head.origin;
    if (!list || !origin || cors_list_admits(list, origin) || is_from_own_page(current))
        return API_OK;
    return api_fail(
        error, API_FORBIDDEN,
        "Pages from %.160s may not call this server. Add their origin to --cors-origin.", origin);
}

/* Takes nothing from the budget, so that it works when the server is full. */
static void answer_metrics(server *host, api_reply *reply) {
    *reply = (api_reply){.status = MHD_HTTP_OK, .content_type = METRICS_CONTENT_TYPE};
    metrics_write(host->metrics, host->lanes, host->budget, host->connections, &reply->body);
    if (!reply->body.failed) return;
    buffer_free(&reply->body);
    api_error error;
    fail_out_of_memory(&error);
    api_refuse(&error, reply);
}

static void admit_body(exchange *current) {
    const request_head *head = &current->head;
    const api_request *request = &current->work.request;
    api_error error;
    bool is_short = head->content_length <= SHORT_BODY && !head->chunked && !head->expects_continue;
    if (!is_short && api_admit(&current->host->service, request, &current->work.reply) != API_OK)
        return;
    current->work.reply.status = 0;
    if (upload_admit(&current->body, &error) != API_OK) refuse(current, &error);
}

static void judge_head(exchange *current) {
    const api_request *request = &current->work.request;
    api_error error;
    if (check_head(current, &error) != API_OK)
        refuse(current, &error);
    else if (strcmp(request->method, "OPTIONS") == 0)
        current->work.reply = (api_reply){.status = MHD_HTTP_NO_CONTENT};
    else if (strcmp(request->method, "GET") == 0 && strcmp(request->path, METRICS_PATH) == 0)
        answer_metrics(current->host, &current->work.reply);
    else
        admit_body(current);
}

static bool is_past_discarding(const exchange *current, uint64_t size) {
    return size > current->host->settings->max_body + MOST_DISCARDED;
}

/* Replying now closes the connection, and a client that is still sending may never see the reply.
 * So a refused body is read and dropped first, unless the client waits or there is no end to it. */
enum MHD_Result exchange_take_head(exchange *current, const char *method, const char *url,
                                   const char *version) {
    request_head *head = &current->head;
    *head = head_read(current->connection, current->query);
    current->is_http_1_0 = strcmp(version, MHD_HTTP_VERSION_1_0) == 0;
    if (current->is_http_1_0 && head->chunked)
        head->broken_framing = "HTTP/1.0 has no Transfer-Encoding. Send Content-Length.";
    current->stage = STAGE_BODY;
    current->method = method;
    current->url = url;
    current->body = (upload){current->host, {.account = &current->memory}, head->content_length, 0};
    current->work.request = (api_request){
        .method = strcmp(method, "HEAD") == 0 ? "GET" : method,
        .path = target_path(current->target, url),
        .query = current->query,
        .query_count = head->query_count,
        .authorization = head->authorization,
        .if_match = head->if_match.data,
        .if_none_match = head->if_none_match.data,
        .memory = &current->memory,
    };
    judge_head(current);
    bool at_once = head->expects_continue || head->broken_framing ||
                   is_past_discarding(current, head->content_length);
    return has_reply(current) && at_once ? send_reply(current) : MHD_YES;
}

enum MHD_Result exchange_take_body(exchange *current, const char *data, size_t size) {
    current->received += size;
    if (has_reply(current))
        return is_past_discarding(current, current->received) ? MHD_NO : MHD_YES;
    api_error error;
    if (upload_append(&current->body, data, size, &error) != API_OK) refuse(current, &error);
    return MHD_YES;
}

/* A server that is full is still alive, and its health check must say so. */
static void answer_in_place(exchange *current) {
    api_request *request = &current->work.request;
    api_reply *reply = &current->work.reply;
    api_answer(&current->host->service, request, reply);
    if (reply->error.code != API_OVERLOADED || strcmp(request->method, "GET") != 0) return;
    buffer_free(&reply->body);
    request->memory = &current->reserve;
    api_answer(&current->host->service, request, reply);
}

static body_wrapping wrapping_of(const exchange *current) {
    return (body_wrapping){current->head.is_gzip,
                           current->head.is_form ? current->connection : NULL,
                           current->host->settings->max_body};
}

static void answer_wrapped(job *work) {
    const exchange *current = (exchange *)work;
    const body_wrapping wrapping = wrapping_of(current);
    wrapping_answer(&wrapping, &current->host->service, &work->request, &work->reply);
}

static void weigh(exchange *current) {
    job *work = &current->work;
    const api_service *service = &current->host->service;
    const body_wrapping wrapping = wrapping_of(current);
    bool is_wrapped = work->request.body_size && (wrapping.is_gzip || wrapping.form);
    work->answer = is_wrapped ? answer_wrapped : NULL;
    work->load = is_wrapped ? wrapping_weigh(&wrapping, service, &work->request)
                            : api_weigh(service, &work->request);
}

/* A request that needs a lane enters it on the next call. Suspended in this one, libmicrohttpd
 * would read the socket on resuming, and drop a client that has closed only its sending half. */
static enum MHD_Result answer_or_defer(exchange *current) {
    static const char no_body[API_BODY_PADDING];
    api_request *request = &current->work.request;
    request->body = current->body.bytes.data ? current->body.bytes.data : no_body;
    request->body_size = current->body.bytes.size;
    weigh(current);
    if (current->work.load == API_LOAD_BRIEF &&
        lanes_try_in_place(current->host->lanes, &current->work, current->is_alone))
        return send_reply(current);
    if (current->work.load != API_LOAD_TINY) {
        current->stage = STAGE_RECEIVED;
        return MHD_YES;
    }
    answer_in_place(current);
    return send_reply(current);
}

static enum MHD_Result hand_over(exchange *current) {
    if (!lanes_submit(current->host->lanes, &current->work, current->work.load))
        return send_reply(current);
    start_waiting(current, STAGE_WORKING, clock_now());
    MHD_suspend_connection(current->connection);
    return MHD_YES;
}

enum MHD_Result exchange_proceed(exchange *current) {
    if (current->stage == STAGE_RECEIVED) return hand_over(current);
    if (current->work.abandoned) return MHD_NO;
    return has_reply(current) ? send_reply(current) : answer_or_defer(current);
}

static void record(const exchange *current, bool completed, int64_t now) {
    const api_reply *reply = &current->work.reply;
    int cut_short = current->timed_out ? MHD_HTTP_REQUEST_TIMEOUT : STATUS_CLIENT_LEFT;
    request_record request = {
        .method = current->method,
        .path = current->work.request.path,
        .id = current->head.id,
        .code = completed && reply->error.code ? api_code_name(reply->error.code) : NULL,
        .status = completed ? reply->status : cut_short,
        .bytes_in = current->received,
        .bytes_out = completed ? reply->body.size : 0,
        .duration = now - current->began,
    };
    metrics_count(current->host->metrics, &request);
    if (request.status >= 500) log_server_error(&request, reply->error.detail);
    if (current->host->settings->access_log) log_access(&request);
}

void exchange_end(exchange *current, bool completed) {
    int64_t now = clock_now();
    if (current->stage >= STAGE_BODY) {
        record(current, completed && current->stage == STAGE_SENDING, now);
        head_free(&current->head);
        upload_free(&current->body);
        buffer_free(&current->work.reply.body);
    }
    start_waiting(current, STAGE_IDLE, now);
}

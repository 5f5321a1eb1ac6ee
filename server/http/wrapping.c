/* Unwraps a copy of the request each time that it is answered, so that it can start over. */
#include "server/http/wrapping.h"

#include "api/json/syntax.h"
#include "server/http/form.h"
#include "server/http/gzip.h"

api_load wrapping_weigh(const body_wrapping *wrapping, const api_service *service,
                        const api_request *request) {
    api_load load = api_weigh(service, request);
    if (load > API_LOAD_UNKNOWN) return load;
    const bool is_large = request->body_size > API_SMALL_BODY ||
                          (wrapping->is_gzip && gzip_stated_size(request) > API_SMALL_BODY);
    return is_large ? API_LOAD_LARGE : API_LOAD_UNKNOWN;
}

static api_code unwrap(const body_wrapping *wrapping, api_request *request, buffer *unpacked,
                       form *parts, api_error *error) {
    if (wrapping->is_gzip) {
        API_TRY(gzip_unpack(request, wrapping->most_bytes, unpacked, error));
        request->body = unpacked->data;
        request->body_size = unpacked->size;
    }
    /* JSON is JSON whatever its Content-Type, and no form begins as it does. */
    if (!wrapping->form || (request->body_size && *json_skip_space(request->body) == '{'))
        return API_OK;
    API_TRY(form_split(wrapping->form, request, parts, error));
    buffer_free(unpacked);
    return API_OK;
}

void wrapping_answer(const body_wrapping *wrapping, const api_service *service,
                     const api_request *request, api_reply *reply) {
    if (api_admit(service, request, reply) != API_OK) return;
    api_request plain = *request;
    buffer unpacked = {.account = request->memory};
    form parts = {.bytes.account = request->memory, .memory = memory_arena(request->memory)};
    api_error error;
    if (unwrap(wrapping, &plain, &unpacked, &parts, &error) == API_OK)
        api_answer(service, &plain, reply);
    else
        api_refuse(&error, reply);
    form_free(&parts);
    buffer_free(&unpacked);
}

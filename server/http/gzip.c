/* Has zlib unpack a body, a step at a time, within the limit. */
#include "server/http/gzip.h"

#include "api/formats/library_memory.h"

#include <limits.h>
#include <string.h>

enum { GZIP_ONLY = 16 + MAX_WBITS, STEP = 1 << 20, HIGHEST_RATIO = 1032 };

size_t gzip_stated_size(const api_request *request) {
    if (request->body_size < 4 || memcmp(request->body, "\x1f\x8b", 2) != 0) return 0;
    const uint8_t *last = (const uint8_t *)request->body + request->body_size - 4;
    size_t size = last[0] | last[1] << 8 | last[2] << 16 | (size_t)last[3] << 24;
    return size / HIGHEST_RATIO > request->body_size ? 0 : size; /* as when it is cut short */
}

static api_code refuse_size(size_t most, api_error *error) {
    return api_fail(error, API_TOO_LARGE,
                    "The body unpacks to more than the limit of %zu bytes. Send a smaller one, or "
                    "raise --max-body.",
                    most);
}

static size_t least(size_t one, size_t other) {
    return one < other ? one : other;
}

static api_code inflate_all(z_stream *stream, const api_request *request, size_t most, buffer *out,
                            api_error *error) {
    const Bytef *end = stream->next_in + request->body_size;
    for (;;) {
        if (out->size + API_BODY_PADDING == out->capacity &&
            !buffer_set_capacity(out, least(2 * out->capacity, most + 1) + API_BODY_PADDING))
            return memory_fail(out->account, error);
        stream->avail_in = (uInt)least((size_t)(end - stream->next_in), UINT_MAX);
        stream->next_out = (Bytef *)out->data + out->size;
        stream->avail_out = (uInt)least(out->capacity - API_BODY_PADDING - out->size, STEP);
        int status = inflate(stream, Z_NO_FLUSH);
        out->size = (size_t)((char *)stream->next_out - out->data);
        if (out->size > most) return refuse_size(most, error);
        if (status == Z_STREAM_END && stream->next_in == end) return API_OK;
        if (status == Z_STREAM_END) status = inflateReset(stream);
        if (status == Z_MEM_ERROR) return memory_fail(out->account, error);
        if (status != Z_OK)
            return api_fail(error, API_BAD_REQUEST,
                            "The body has Content-Encoding: gzip, but is no whole gzip stream: %s.",
                            stream->msg ? stream->msg : "it ends too soon");
        if (out->size >= STEP && request->should_stop &&
            request->should_stop(request->stop_context))
            return api_fail(error, API_TIME_LIMIT, "Unpacking the body was stopped.");
    }
}

api_code gzip_unpack(const api_request *request, size_t most, buffer *unpacked, api_error *error) {
    size_t stated = gzip_stated_size(request);
    if (stated > most) return refuse_size(most, error);
    arena pool = memory_arena(unpacked->account);
    z_stream stream = library_zlib_stream(&pool);
    stream.next_in = (const Bytef *)request->body;
    bool ready = buffer_set_capacity(unpacked, stated + 1 + API_BODY_PADDING) &&
                 inflateInit2(&stream, GZIP_ONLY) == Z_OK;
    api_code code = ready ? inflate_all(&stream, request, most, unpacked, error)
                          : memory_fail(unpacked->account, error);
    arena_free(&pool);
    if (code == API_OK) memset(unpacked->data + unpacked->size, 0, API_BODY_PADDING);
    return code;
}

/* Has libmicrohttpd's post processor split a whole body. */
#include "server/http/form.h"

#include "solver/list.h"

#include <string.h>

enum { MOST_PARTS = 256, WINDOW = 32 << 10 };

typedef struct {
    const char *name, *file_name; /* NULL where the part gives none */
    size_t offset, size;
} part;

typedef struct {
    form *home;
    LIST_OF(part) parts;
    bool out_of_memory;
} splitter;

static const char *keep(splitter *self, const char *text) {
    char *copy = text ? arena_allocate(&self->home->memory, strlen(text) + 1, 1) : NULL;
    self->out_of_memory |= text && !copy;
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

static void pad(buffer *bytes) {
    static const char zeros[API_BODY_PADDING];
    buffer_append(bytes, zeros, sizeof zeros);
}

/* A part may begin with empty pieces. One that has no other, such as a file input that was left
 * blank, is no part. */
static enum MHD_Result take_piece(void *context, enum MHD_ValueKind kind, const char *name,
                                  const char *file_name, const char *type, const char *encoding,
                                  const char *data, uint64_t offset, size_t size) {
    (void)kind, (void)type, (void)encoding;
    splitter *self = context;
    buffer *bytes = &self->home->bytes;
    if (!size) return MHD_YES;
    if (!offset) {
        if (self->parts.count) pad(bytes);
        part next = {keep(self, name), keep(self, file_name), bytes->size, 0};
        self->out_of_memory |= !LIST_PUSH(&self->home->memory, &self->parts, next);
    }
    if (self->out_of_memory || self->parts.count > MOST_PARTS) return MHD_NO;
    buffer_append(bytes, data, size);
    self->parts.items[self->parts.count - 1].size += size;
    return MHD_YES;
}

static api_code split(struct MHD_Connection *connection, const api_request *request, splitter *self,
                      api_error *error) {
    buffer *bytes = &self->home->bytes;
    if (!buffer_set_capacity(bytes, request->body_size + (size_t)MOST_PARTS * API_BODY_PADDING + 1))
        return memory_fail(bytes->account, error);
    struct MHD_PostProcessor *reader =
        MHD_create_post_processor(connection, WINDOW, take_piece, self);
    bool whole = reader && MHD_post_process(reader, request->body, request->body_size) == MHD_YES;
    whole &= reader && MHD_destroy_post_processor(reader) == MHD_YES;
    pad(bytes);
    if (self->out_of_memory || bytes->failed) return memory_fail(bytes->account, error);
    if (self->parts.count > MOST_PARTS)
        return api_fail(error, API_TOO_LARGE, "A form may have %d parts at most.", MOST_PARTS);
    if (whole) return API_OK;
    return api_fail(error, API_BAD_REQUEST,
                    "The multipart form is cut short, or lacks the boundary that Content-Type "
                    "gives. Let the client write that header, as curl -F does.");
}

static bool is_named(const part *one, const char *name) {
    return one->name && strcmp(one->name, name) == 0;
}

/* As from curl -F start=2,3. A map that was sent with no file name has lines, or is JSON. */
static bool is_value(const part *one, const char *text) {
    if (!one->name || one->file_name || strlen(text) != one->size) return false;
    if (*text == '{' || *text == '[') return !is_named(one, "map") && !is_named(one, "file");
    return !strpbrk(text, "\r\n");
}

api_code form_split(struct MHD_Connection *connection, api_request *request, form *parts,
                    api_error *error) {
    splitter self = {.home = parts};
    API_TRY(split(connection, request, &self, error));
    size_t count = self.parts.count;
    api_file *files = arena_allocate(&parts->memory, count + 1, sizeof *files);
    api_parameter *query =
        arena_allocate(&parts->memory, request->query_count + count + 1, sizeof *query);
    if (!files || !query) return memory_fail(request->memory, error);
    request->query = memcpy(query, request->query, request->query_count * sizeof *query);
    request->files = files;
    request->body_size = 0;
    for (size_t i = 0; i < count; i++) {
        const part *one = &self.parts.items[i];
        const char *bytes = parts->bytes.data + one->offset;
        /* libmicrohttpd sees only names in quotes. */
        if (!one->name && !one->file_name && count > 1)
            return api_fail(error, API_BAD_REQUEST,
                            "Part %zu of the form has no name in quotes. Write name=\"map\"; "
                            "filename=\"a.tmx\". In .NET, put the quotes inside the strings.",
                            i + 1);
        if (is_named(one, "request")) {
            if (request->body_size)
                return api_fail(error, API_BAD_REQUEST, "The form has two parts named request.");
            request->body = bytes;
            request->body_size = one->size;
        } else if (is_value(one, bytes)) {
            query[request->query_count++] = (api_parameter){one->name, bytes};
        } else {
            const char *name = one->file_name ? one->file_name : one->name ? one->name : "";
            files[request->file_count++] = (api_file){name, bytes, one->size};
        }
    }
    api_request_settle_files(request);
    return API_OK;
}

void form_free(form *parts) {
    buffer_free(&parts->bytes);
    arena_free(&parts->memory);
}

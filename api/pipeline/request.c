/* Spells out the map and the ends that were found, and repeats the other fields as they came. */
#include "api/pipeline/request.h"

#include "api/pipeline/map_json.h"
#include "api/symbols/paint.h"
#include "api/text/body.h"

typedef struct {
    const question *asked;
    buffer *out;
    bool spells_map;
    uint64_t written; /* a bit for each row of the table of fields */
} request_writer;

static bool describes_map(const request_writer *self, const api_field *field) {
    const question *asked = self->asked;
    const char *target = field->target;
    if (target == (const char *)&asked->map_name || target == (const char *)&asked->min_version)
        return true;
    return (uintptr_t)target - (uintptr_t)&asked->input < sizeof asked->input ||
           (uintptr_t)target - (uintptr_t)&asked->file < sizeof asked->file;
}

static uint64_t bit_of(const question *asked, const api_field *field) {
    return UINT64_C(1) << (field - asked->fields);
}

static void repeat(request_writer *self, text_span name, text_span json) {
    const api_field *field = fields_find(self->asked->fields, name);
    if (!field || text_begins_with(json, "null")) return;
    uint64_t bit = bit_of(self->asked, field);
    if (self->written & bit || (self->spells_map && describes_map(self, field))) return;
    self->written |= bit;
    buffer_append(json_key(self->out, field->name), json.start, json.size);
}

static api_code repeat_member(json_input *in, void *writer) {
    text_span name, value;
    API_TRY(fields_skip_member(in, &name, &value));
    repeat(writer, name, value);
    return API_OK;
}

static api_code repeat_document(request_writer *self, text_span text) {
    json_input in = {self->asked->call, text.start, text_end(text)};
    return json_read_members(&in, repeat_member, self);
}

static api_code repeat_fields(request_writer *self) {
    const question *asked = self->asked;
    api_call *call = asked->call;
    text_span body = body_text(call);
    if (json_is_document(call) && !(asked->file.format && !call->request->file_count))
        API_TRY(repeat_document(self, body));
    for (size_t i = 0; i < call->request->file_count; i++) {
        text_span bytes = map_file_bytes(&call->request->files[i]);
        if (map_file_gave_fields(&asked->file, bytes, asked->fields))
            API_TRY(repeat_document(self, bytes));
    }
    for (size_t i = 0; i < call->request->query_count; i++) {
        api_parameter given = call->request->query[i];
        const api_field *field = fields_find(asked->fields, text_of(given.name));
        if (!field) continue;
        json_input in;
        API_TRY(fields_respell(call, field->type->spelling, given.value, &in));
        repeat(self, text_of(given.name), text_between(in.at, in.end));
    }
    return API_OK;
}

static api_code write_any_map(const question *asked, buffer *out) {
    api_call *call = asked->call;
    map_description named;
    API_TRY(map_copy_edited(&asked->map, asked->ends.fence, &call->scratch, &named, call->error));
    if (asked->steps->has_no_diagonals) named.spec.diagonal = 0;
    return map_json_write(call, out, &named, MAP_JSON_BRIEF);
}

api_code request_write(question *asked) {
    const endpoint_steps *steps = asked->steps;
    buffer *out = &asked->call->reply->body;
    json_put(out, "{");
    request_writer writer = {asked, out, !steps->alphabet && !asked->map_name, 0};
    writer.spells_map |= asked->ends.fence.count > 0;
    if (writer.spells_map) API_TRY(write_any_map(asked, out));
    if (steps->alphabet) {
        answer_write_rows(json_key(out, "grid"), asked->input.grid.rows);
        writer.written = bit_of(asked, fields_find(asked->fields, text_of("grid")));
        if (steps->write_judge_fields && !json_is_document(asked->call))
            API_TRY(steps->write_judge_fields(asked));
    }
    API_TRY(repeat_fields(&writer));
    ends_write(out, &asked->map, &asked->ends);
    json_put(out, "}\n");
    return API_OK;
}

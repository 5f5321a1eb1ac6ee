/* The judges' text. Blank lines and stray blanks, which keep the reader off its fast paths, must
 * not change the answer of any of the four problems. */
#include "tests/fuzz/served.h"

#include "api/json/reader.h"

static const char *const problems[] = {"/v1/corn-maze", "/v1/portal-maze", "/v1/duel-maze",
                                       "/v1/binary-maze"};

static buffer untidy_copy(const uint8_t *data, size_t size) {
    buffer copy = {0};
    size_t filled = size; /* text after the last LF would make lone CRs no line ends */
    while (filled && strchr(" \t\r\n", data[filled - 1])) filled--;
    for (size_t i = 0; i < size; i++) {
        buffer_append(&copy, data + i, 1);
        if (data[i] == '\n' && i < filled) buffer_append_text(&copy, "\xC2\xA0\r\n\t");
        if (data[i] == ' ') buffer_append_text(&copy, "\t");
    }
    return copy;
}

static void ask(served *call, const char *path) {
    static const api_parameter as_text = {"format", "text"};
    call->request.path = path;
    call->request.query = &as_text;
    call->request.query_count = 1;
    served_answer(call);
}

/* Only in rows with no size line does it matter where blanks stand. */
static bool blames_blanks(const api_reply *reply) {
    return reply->status != 200 && strstr(reply->error.detail, "may be floor");
}

static void require_same_answer(const api_reply *one, const api_reply *other) {
    if (blames_blanks(one) || blames_blanks(other)) return;
    require((one->status == 200) == (other->status == 200));
    if (one->status != 200) return;
    require(one->body.size == other->body.size);
    require(memcmp(one->body.data, other->body.data, one->body.size) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    buffer copy = untidy_copy(data, size);
    served plain, untidy;
    served_open(&plain, data, size);
    served_open(&untidy, copy.data, copy.size);
    bool is_text = !json_is_document(&(api_call){.request = &plain.request});
    for (size_t i = 0; is_text && i < sizeof problems / sizeof *problems; i++) {
        ask(&plain, problems[i]);
        ask(&untidy, problems[i]);
        require_same_answer(&plain.reply, &untidy.reply);
    }
    served_close(&plain);
    served_close(&untidy);
    buffer_free(&copy);
    return 0;
}

/* Netpbm grey maps: "P5" or "P2", width, height and the value of white, then the samples, which
 * are bytes after P5 and decimal numbers after P2. */
#include "api/formats/pictures/decoders.h"

#include <ctype.h>
#include <inttypes.h>

typedef struct {
    api_call *call;
    const char *at, *end;
    uint64_t width, height, white;
} reader;

static void skip_comment(reader *in) {
    if (*in->at != '#') return;
    while (in->at < in->end && *in->at != '\n' && *in->at != '\r') in->at++;
}

static void skip_filler(reader *in) {
    for (skip_comment(in); isspace((unsigned char)*in->at); skip_comment(in)) in->at++;
}

static bool read_number(reader *in, uint64_t *value) {
    skip_filler(in);
    const char *start = in->at;
    in->at = text_read_digits(start, value);
    return in->at > start && in->at - start <= TEXT_MAX_DIGITS;
}

static bool read_header(reader *in) {
    return read_number(in, &in->width) && read_number(in, &in->height) &&
           read_number(in, &in->white) && in->width > 0 && in->height > 0 && in->white > 0 &&
           in->white <= UINT16_MAX;
}

static uint8_t grey_of(const reader *in, unsigned sample) {
    return (sample * UINT8_MAX + in->white / 2) / in->white;
}

static api_code refuse_sample(const reader *in, size_t index) {
    return api_fail(in->call->error, API_INVALID_GRID,
                    "The PGM's pixel [%" PRIu64 ", %" PRIu64 "] is missing, or is not a whole "
                    "number from 0 to its header's white, %" PRIu64 ".",
                    index % in->width, index / in->width, in->white);
}

static api_code read_decimals(reader *in, uint8_t *greys, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t sample;
        if (!read_number(in, &sample) || sample > in->white) return refuse_sample(in, i);
        greys[i] = grey_of(in, sample);
    }
    return API_OK;
}

static api_code read_bytes(reader *in, uint8_t *greys, size_t count) {
    size_t sample_size = in->white > UINT8_MAX ? 2 : 1, size = count * sample_size;
    /* One blank ends the header. A CRLF counts as one only where the size leaves no doubt, since
     * an LF is also a sample. */
    skip_comment(in);
    if (in->at[0] == '\r' && in->at[1] == '\n' && (size_t)(in->end - in->at) >= size + 2) in->at++;
    if (!isspace((unsigned char)*in->at) || (size_t)(in->end - ++in->at) < size)
        return api_fail(in->call->error, API_INVALID_GRID,
                        "The PGM is cut short: %" PRIu64 " x %" PRIu64 " pixels need %zu bytes "
                        "after the header. With curl, send files with --data-binary.",
                        in->width, in->height, size);

    const unsigned char *bytes = (const unsigned char *)in->at;
    in->at += size;
    if (in->white == UINT8_MAX) {
        memcpy(greys, bytes, size);
        return API_OK;
    }
    for (size_t i = 0; i < count; i++) {
        unsigned sample = sample_size == 1 ? bytes[i] : bytes[2 * i] << 8 | bytes[2 * i + 1];
        if (sample > in->white) return refuse_sample(in, i);
        greys[i] = grey_of(in, sample);
    }
    return API_OK;
}

/* A table's first cell may be P2 as well. */
bool pgm_recognize(text_span bytes) {
    return (text_begins_with(bytes, "P5") || text_begins_with(bytes, "P2")) &&
           bytes.start[2] != ',' && bytes.start[2] != ';';
}

api_code pgm_decode(api_call *call, text_span bytes, image *picture) {
    reader in = {.call = call, .at = bytes.start + 2, .end = text_end(bytes)};
    if (!read_header(&in))
        return api_fail(call->error, API_INVALID_GRID,
                        "The PGM's header is damaged. It must give a width and a height from 1, "
                        "then the value of white from 1 to 65535. With curl, send files with "
                        "--data-binary.");
    API_TRY(image_create(call, in.width, in.height, true, picture));
    size_t count = image_pixel_count(picture);
    API_TRY(bytes.start[1] == '2' ? read_decimals(&in, picture->samples, count)
                                  : read_bytes(&in, picture->samples, count));
    skip_filler(&in);
    if (in.at == in.end) return API_OK;
    return api_fail(call->error, API_INVALID_GRID,
                    "The PGM goes on after the %" PRIu64 " x %" PRIu64 " pixels of its header. "
                    "Send one picture, unchanged by any conversion of line ends.",
                    in.width, in.height);
}

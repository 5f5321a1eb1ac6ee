/* PNG pictures, through libspng, one scanline at a time. */
#include "api/formats/pictures/decoders.h"
#include "api/formats/png_context.h"

#include <arpa/inet.h>
#include <string.h>

enum { SIGNATURE_SIZE = 8, CHUNK_FRAME_SIZE = 12, ANCILLARY_BIT = 0x20 };

/* The file less the chunks that do not bear on pixels. libspng would inflate every text and colour
 * profile, whatever size it swells to. */
typedef struct {
    const char *at, *end;
    size_t left_in_chunk;
} chunk_filter;

static void enter_next_chunk(chunk_filter *in) {
    for (; in->end - in->at >= CHUNK_FRAME_SIZE; in->at += in->left_in_chunk) {
        uint32_t length;
        memcpy(&length, in->at, sizeof length);
        in->left_in_chunk = (size_t)ntohl(length) + CHUNK_FRAME_SIZE;
        const char *type = in->at + sizeof length;
        bool wanted = !(*type & ANCILLARY_BIT) || memcmp(type, "tRNS", 4) == 0;
        if (wanted || in->left_in_chunk > (size_t)(in->end - in->at)) return;
    }
    in->left_in_chunk = 0;
}

static int read_filtered(spng_ctx *context, void *filter, void *bytes, size_t size) {
    (void)context;
    chunk_filter *in = filter;
    for (char *out = bytes; size > 0;) {
        if (in->left_in_chunk == 0) enter_next_chunk(in);
        size_t part = size < in->left_in_chunk ? size : in->left_in_chunk;
        if (part == 0 || part > (size_t)(in->end - in->at)) return SPNG_IO_EOF;
        out = mempcpy(out, in->at, part);
        in->at += part;
        in->left_in_chunk -= part;
        size -= part;
    }
    return 0;
}

static api_code check(api_call *call, int fault) {
    if (fault == 0) return API_OK;
    if (library_memory_ran_out()) return api_call_out_of_memory(call);
    return api_fail(call->error, API_INVALID_GRID,
                    "The PNG is damaged or cut short (%s). Send the whole file; with curl, use "
                    "--data-binary.",
                    spng_strerror(fault));
}

/* Greys of up to 8 bits are a palette too. An index past a palette's end is black. */
static api_code read_palette(api_call *call, spng_ctx *context, struct spng_ihdr header,
                             rgba *palette) {
    struct spng_trns clear = {0};
    int fault = spng_get_trns(context, &clear);
    if (fault != SPNG_ECHUNKAVAIL) API_TRY(check(call, fault));
    if (header.color_type == SPNG_COLOR_TYPE_GRAYSCALE) {
        unsigned white = (1u << header.bit_depth) - 1;
        for (unsigned sample = 0; sample <= white; sample++) {
            uint8_t grey = sample * UINT8_MAX / white;
            bool is_clear = !fault && sample == (clear.gray & white);
            palette[sample] = (rgba){grey, grey, grey, is_clear ? 0 : UINT8_MAX};
        }
        return API_OK;
    }
    struct spng_plte own;
    API_TRY(check(call, spng_get_plte(context, &own)));
    for (unsigned i = 0; i < IMAGE_PALETTE_SIZE; i++) {
        struct spng_plte_entry entry =
            i < own.n_entries ? own.entries[i] : (struct spng_plte_entry){0};
        uint8_t alpha = i < clear.n_type3_entries ? clear.type3_alpha[i] : UINT8_MAX;
        palette[i] = (rgba){entry.red, entry.green, entry.blue, alpha};
    }
    return API_OK;
}

/* The columns that a scanline covers. */
typedef struct {
    uint8_t first, step;
} columns;

static void place_indexes(const uint8_t *scanline, unsigned depth, columns covered, size_t width,
                          uint8_t *row) {
    unsigned mask = (1u << depth) - 1;
    for (size_t x = covered.first, bit = 0; x < width; x += covered.step, bit += depth)
        row[x] = scanline[bit / 8] >> (8 - depth - bit % 8) & mask;
}

static void place_colours(const rgba *scanline, columns covered, size_t width, rgba *row) {
    for (size_t x = covered.first; x < width; x += covered.step) row[x] = *scanline++;
}

static api_code read_pixels(api_call *call, spng_ctx *context, struct spng_ihdr header,
                            image *picture) {
    /* Adam7's passes. The last is a whole row. */
    static const columns passes[] = {{0, 8}, {4, 8}, {0, 4}, {2, 4}, {0, 2}, {1, 2}, {0, 1}};
    size_t width = header.width;
    void *scanline = arena_allocate(&call->scratch, width, sizeof(rgba));
    if (!scanline) return api_call_out_of_memory(call);

    for (int status = 0; status != SPNG_EOI;) {
        API_TRY(api_call_check_time(call));
        struct spng_row_info row;
        API_TRY(check(call, spng_get_row_info(context, &row)));
        status = spng_decode_scanline(context, scanline, width * sizeof(rgba));
        if (status != SPNG_EOI) API_TRY(check(call, status));

        columns covered = passes[header.interlace_method ? row.pass : 6];
        size_t first = row.row_num * width;
        if (picture->palette)
            place_indexes(scanline, header.bit_depth, covered, width, picture->samples + first);
        else
            place_colours(scanline, covered, width, (rgba *)picture->samples + first);
    }
    return API_OK;
}

static api_code decode(api_call *call, spng_ctx *context, text_span bytes, image *picture) {
    chunk_filter filter = {bytes.start, text_end(bytes), SIGNATURE_SIZE};
    API_TRY(check(call, spng_set_png_stream(context, read_filtered, &filter)));
    /* By default a damaged tRNS is dropped, which would silently turn open ground into walls. */
    API_TRY(check(call, spng_set_crc_action(context, SPNG_CRC_ERROR, SPNG_CRC_ERROR)));
    struct spng_ihdr header;
    API_TRY(check(call, spng_get_ihdr(context, &header)));
    bool indexed = header.color_type == SPNG_COLOR_TYPE_INDEXED ||
                   (header.color_type == SPNG_COLOR_TYPE_GRAYSCALE && header.bit_depth <= 8);
    API_TRY(image_create(call, header.width, header.height, indexed, picture));
    API_TRY(check(call, spng_decode_image(context, NULL, 0, indexed ? SPNG_FMT_PNG : SPNG_FMT_RGBA8,
                                          SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE)));
    if (indexed) API_TRY(read_palette(call, context, header, picture->palette));
    API_TRY(read_pixels(call, context, header, picture));
    /* Reading on to the end checks the last pixels' CRC. */
    return check(call, spng_decode_chunks(context));
}

bool png_recognize(text_span bytes) {
    return text_begins_with(bytes, "\x89PNG");
}

api_code png_decode(api_call *call, text_span bytes, image *picture) {
    spng_ctx *context = png_context_create(call, 0);
    if (!context) return api_call_out_of_memory(call);
    api_code code = decode(call, context, bytes, picture);
    spng_ctx_free(context);
    return code;
}

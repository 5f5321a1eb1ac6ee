/* The table of digits, and the numbers that take more than a look-up or two. */
#include "api/text/digits.h"

#include <stdio.h>

/* Pastes together the literals 0x00000000, 0x01000000, ... 0x09090909. */
/* clang-format off */
#define ONES(q) 0x00##q, 0x01##q, 0x02##q, 0x03##q, 0x04##q, 0x05##q, 0x06##q, 0x07##q, 0x08##q, 0x09##q
#define TENS(q) ONES(00##q), ONES(01##q), ONES(02##q), ONES(03##q), ONES(04##q), \
                ONES(05##q), ONES(06##q), ONES(07##q), ONES(08##q), ONES(09##q)
#define HUNDREDS(q) TENS(00##q), TENS(01##q), TENS(02##q), TENS(03##q), TENS(04##q), \
                    TENS(05##q), TENS(06##q), TENS(07##q), TENS(08##q), TENS(09##q)
const uint32_t digits_quads[10000] = {
    HUNDREDS(00), HUNDREDS(01), HUNDREDS(02), HUNDREDS(03), HUNDREDS(04),
    HUNDREDS(05), HUNDREDS(06), HUNDREDS(07), HUNDREDS(08), HUNDREDS(09),
};
/* clang-format on */

static const uint32_t powers_of_ten[] = {1,      10,      100,      1000,     10000,
                                         100000, 1000000, 10000000, 100000000};

char *digits_put_long(char *at, uint64_t value) {
    at = digits_put_whole(at, value / 10000);
    return digits_put_quad(at, (uint32_t)(value % 10000));
}

/* `fraction` is in hundred-millionths, and not 0. */
static char *put_fraction(char *at, uint32_t fraction) {
    uint64_t digits = digits_quads[fraction / 10000] | (uint64_t)digits_quads[fraction % 10000]
                                                           << 32;
    unsigned trailing_zeros = (unsigned)__builtin_clzll(digits) / 8;
    digits |= 0x3030303030303030;
    *at++ = '.';
    memcpy(at, &digits, 8);
    return at + 8 - trailing_zeros;
}

char *digits_put_decimal(char *at, double value) {
    if (value >= 1e18 || (value < 0.1 && value != 0))
        return at + snprintf(at, DIGITS_ROOM, "%.9g", value);
    if (value >= 1e8) return digits_put_whole(at, (uint64_t)(value + 0.5));
    uint32_t whole = (uint32_t)value;
    char *end = digits_put_whole(at, whole);
    size_t places = 9 - (size_t)(end - at);
    uint32_t fraction = (uint32_t)((value - whole) * powers_of_ten[places] + 0.5);
    if (fraction == 0) return end;
    if (fraction == powers_of_ten[places]) return digits_put_whole(at, whole + 1);
    return put_fraction(end, fraction * powers_of_ten[8 - places]);
}

/* Numbers to decimal digits, four at a time. Each call returns the end of what it printed, and
 * may scribble on the rest of its DIGITS_ROOM bytes. */
#ifndef API_TEXT_DIGITS_H
#define API_TEXT_DIGITS_H

#include <stdint.h>
#include <string.h>

#define DIGITS_ROOM 32

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "digits are stored as whole words");

/* The digits of each number below 10,000, one a byte in the order of reading: 42 is 0 0 4 2. */
extern const uint32_t digits_quads[10000];

typedef struct {
    uint32_t bytes, size;
} digits_word;

/* The text of a number below 10,000. */
static inline digits_word digits_short(uint32_t value) {
    uint32_t quad = digits_quads[value];
    uint32_t leading_zero_bits = (uint32_t)__builtin_ctz(quad | 1u << 24) & 24;
    return (digits_word){(quad | 0x30303030) >> leading_zero_bits, 4 - leading_zero_bits / 8};
}

static inline char *digits_put_short(char *at, uint32_t value) {
    digits_word digits = digits_short(value);
    memcpy(at, &digits.bytes, 4);
    return at + digits.size;
}

static inline char *digits_put_quad(char *at, uint32_t value) {
    uint32_t quad = digits_quads[value] | 0x30303030;
    memcpy(at, &quad, 4);
    return at + 4;
}

char *digits_put_long(char *at, uint64_t value);

static inline char *digits_put_whole(char *at, uint64_t value) {
    if (value < 10000) return digits_put_short(at, (uint32_t)value);
    if (value >= 100000000) return digits_put_long(at, value);
    return digits_put_quad(digits_put_short(at, (uint32_t)value / 10000), (uint32_t)value % 10000);
}

/* A finite number from 0 up, to 9 significant digits (8 from 0.1 to 1), with no trailing zeros. */
char *digits_put_decimal(char *at, double value);

#endif

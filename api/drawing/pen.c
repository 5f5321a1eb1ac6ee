/* Lettering as strokes, so that drawings need no font and look the same everywhere. */
#include "api/drawing/pen.h"

/* Each word is one line through points of two digits: x from 0 to 4, then y from 0 down to 6. */
static const char *const outlines[128] = {
    ['0'] = "103041453616050110",
    ['1'] = "112026 1636",
    ['2'] = "01103041420646",
    ['3'] = "01103041423323 334445361605",
    ['4'] = "36300444",
    ['5'] = "400002324345361605",
    ['6'] = "3010010516364543321203",
    ['7'] = "004016",
    ['8'] = "13020110304142331304051636454433",
    ['9'] = "1636454130100103143443",
    ['A'] = "062046 1434",
    ['B'] = "0333444536060030414233",
    ['C'] = "4130100105163645",
    ['D'] = "00204244260600",
    ['E'] = "40000646 0333",
    ['F'] = "400006 0333",
    ['G'] = "41301001051636454323",
    ['H'] = "0006 4046 0343",
    ['I'] = "1030 2026 1636",
    ['J'] = "4045361605",
    ['K'] = "0006 401303 1346",
    ['L'] = "000646",
    ['M'] = "0600244046",
    ['N'] = "06004640",
    ['O'] = "103041453616050110",
    ['P'] = "06003041423303",
    ['Q'] = "103041442616050110 2446",
    ['R'] = "06003041423303 2346",
    ['S'] = "413010010213334445361605",
    ['T'] = "0040 2026",
    ['U'] = "000516364540",
    ['V'] = "002640",
    ['W'] = "0016223640",
    ['X'] = "0046 4006",
    ['Y'] = "002340 2326",
    ['Z'] = "00400646",
    [SIGN_PLAY] = "11431511 1323",
    [SIGN_DIAMOND] = "2143250321",
    [SIGN_CROSS] = "0145 4105",
};

static spot place(const char *digits, spot centre, float unit) {
    return (spot){centre.x + (digits[0] - '2') * unit, centre.y + (digits[1] - '3') * unit};
}

void pen_write(pen *tool, char sign, spot centre, float height) {
    const char *at = outlines[sign & 0x7f];
    if (!at) return;
    float unit = height / 6;
    for (; at[2]; at += at[2] == ' ' ? 3 : 2)
        if (at[2] != ' ') tool->stroke(tool, place(at, centre, unit), place(at + 2, centre, unit));
}

/* The three forms of a drawing. Each writes a sheet to the reply's body. */
#ifndef API_DRAWING_FORMS_H
#define API_DRAWING_FORMS_H

#include "api/drawing/sheet.h"

/* The sheet must not be shrunk. */
api_code form_write_ascii(api_call *call, const sheet *page);
api_code form_write_svg(api_call *call, const sheet *page);
api_code form_write_png(api_call *call, const sheet *page);

#endif

// The encodings that TextDecoder reads, a character at a time.
#pragma once

#include "support/utf8.h"

typedef enum Encoding { UTF_8, UTF_16LE, UTF_16BE, WINDOWS_1252, ENCODING_COUNT } Encoding;

// In place of a code point.
enum { BYTES_MALFORMED = MAX_CODE_POINT + 1, BYTES_CUT_SHORT };

// Encoding #concept-encoding-get. ENCODING_COUNT if it is none of ours.
Encoding encoding_from_label(Text label);
Text encoding_name(Encoding encoding);

// Returns the number of bytes used: at least one, and all of them when they are cut short.
uint32_t encoding_read(Encoding encoding, const uint8_t *bytes, size_t size, uint32_t *code_point);

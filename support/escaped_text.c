// Writes a script's text into another format, as UTF-8, so that it stays text there.
#include "support/escaped_text.h"

#include "support/utf8.h"

static bool is_control(uint32_t character)
{
    return character < ' ' || (character >= 0x7F && character <= 0x9F)
        || (character >= 0x2028 && character <= 0x202E) // Separators, embeddings and overrides.
        || (character >= 0x2066 && character <= 0x2069) // Isolates.
        || character == 0xFFFE || character == 0xFFFF; // XML forbids these.
}

void text_write_escaped(FILE *file, Text text, Escaping escaping)
{
    for (uint32_t index = 0; index < text.length;) {
        uint32_t character = text_next_code_point(text, &index);
        char bytes[UTF8_MAX_SEQUENCE];
        if (is_control(character))
            fprintf(file, "\\u%04x", (unsigned)character);
        else if (character > 0x7F)
            fwrite(bytes, 1, utf8_encode(bytes, character), file);
        else if (escaping == ESCAPE_FOR_JSON && strchr("\"\\", (int)character))
            fprintf(file, "\\%c", (int)character);
        else if (escaping == ESCAPE_FOR_XML && strchr("<>&\"'", (int)character))
            fprintf(file, "&#%u;", (unsigned)character);
        else
            fputc((int)character, file);
    }
}

void text_write_json(FILE *file, Text text)
{
    fputc('"', file);
    text_write_escaped(file, text, ESCAPE_FOR_JSON);
    fputc('"', file);
}

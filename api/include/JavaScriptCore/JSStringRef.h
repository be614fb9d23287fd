/* Text, as it crosses the API. */
#ifndef SKIPJACK_JS_STRING_REF_H
#define SKIPJACK_JS_STRING_REF_H

#include <JavaScriptCore/JSValueRef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A UTF-16 code unit. */
typedef unsigned short JSChar;

/* Both copy the text. Malformed UTF-8 gives an empty string. */
JS_EXPORT JSStringRef JSStringCreateWithCharacters(const JSChar *chars, size_t numChars);
JS_EXPORT JSStringRef JSStringCreateWithUTF8CString(const char *string);
JS_EXPORT JSStringRef JSStringRetain(JSStringRef string);
JS_EXPORT void JSStringRelease(JSStringRef string);

/* In code units. */
JS_EXPORT size_t JSStringGetLength(JSStringRef string);
/* Not NUL-terminated. It lasts as long as the string. */
JS_EXPORT const JSChar *JSStringGetCharactersPtr(JSStringRef string);

/* A buffer size that is enough for JSStringGetUTF8CString. */
JS_EXPORT size_t JSStringGetMaximumUTF8CStringSize(JSStringRef string);
/*
 * Writes as many whole characters as fit, stopping at a lone surrogate, and then a NUL. Returns the
 * bytes written, with that NUL.
 */
JS_EXPORT size_t JSStringGetUTF8CString(JSStringRef string, char *buffer, size_t bufferSize);

JS_EXPORT bool JSStringIsEqual(JSStringRef a, JSStringRef b);
JS_EXPORT bool JSStringIsEqualToUTF8CString(JSStringRef a, const char *b);

#ifdef __cplusplus
}
#endif

#endif

# Writes the file INPUT to the C file OUTPUT as a NUL-terminated array named SYMBOL.
file(READ ${INPUT} digits HEX)
string(REPEAT "." 48 one_line)
string(REGEX REPLACE "(${one_line})" "\\1\"\n    \"" digits "${digits}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" escapes "${digits}")
file(WRITE ${OUTPUT} "// Generated from ${INPUT}.\nconst char ${SYMBOL}[] =\n    \"${escapes}\";\n")

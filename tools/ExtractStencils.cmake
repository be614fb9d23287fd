# Reads the ELF object INPUT, and writes its stencils to the C file OUTPUT as the StencilSet SYMBOL.
# It is a CMake script since a cross build may have no way to make or run any other program.
cmake_minimum_required(VERSION 3.18)

function(refuse problem)
    message(FATAL_ERROR "${INPUT}: ${problem}. -DSKIPJACK_STENCILS=OFF builds without stencils.")
endfunction()

# Reads a record at `offset`. Each further argument is name:size, for one little-endian field, of
# which only the low 32 bits count.
function(read_fields offset)
    math(EXPR offset "${offset}")
    file(READ ${INPUT} record OFFSET ${offset} LIMIT 64 HEX)
    set(position 0)
    foreach(field IN LISTS ARGN)
        string(REPLACE ":" ";" field ${field})
        list(POP_FRONT field name size)
        math(EXPR length "2 * ${size}")
        string(SUBSTRING ${record} ${position} ${length} digits)
        string(REGEX REPLACE "^(..)(..)(..)(..).*" "\\4\\3\\2\\1" digits ${digits}000000)
        math(EXPR value 0x${digits})
        set(${name} ${value} PARENT_SCOPE)
        math(EXPR position "${position} + ${length}")
    endforeach()
endfunction()

function(read_name result offset)
    math(EXPR offset "${offset}")
    file(READ ${INPUT} digits OFFSET ${offset} LIMIT 64 HEX)
    string(REGEX MATCHALL ".." bytes ${digits})
    set(codes)
    foreach(byte IN LISTS bytes)
        if(byte STREQUAL 00)
            break()
        endif()
        math(EXPR code 0x${byte})
        list(APPEND codes ${code})
    endforeach()
    string(ASCII ${codes} name)
    set(${result} ${name} PARENT_SCOPE)
endfunction()

# Appends bytes to the hex string `blob`, and gives their offset in it.
function(append_bytes blob result offset size alignment)
    string(LENGTH "${${blob}}" length)
    math(EXPR start "(${length} / 2 + ${alignment} - 1) / ${alignment} * ${alignment}")
    math(EXPR gap "${start} - ${length} / 2")
    string(REPEAT 00 ${gap} padding)
    file(READ ${INPUT} digits OFFSET ${offset} LIMIT ${size} HEX)
    set(${blob} "${${blob}}${padding}${digits}" PARENT_SCOPE)
    set(${result} ${start} PARENT_SCOPE)
endfunction()

function(spell_bytes result digits)
    string(REPEAT "." 48 one_line)
    string(REGEX REPLACE "(${one_line})" "\\1\"\n        \"" digits "${digits}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" escapes "${digits}")
    set(${result} "\"${escapes}\"" PARENT_SCOPE)
endfunction()

# ARM has one relocation for calls and another for jumps. Here only the instruction tells.
function(require_jump stencil place)
    if(machine EQUAL 3 OR machine EQUAL 62) # x86: jmp or jcc
        math(EXPR place "${place} - 2")
        set(jump "^(..e9|0f8.)")
    elseif(machine EQUAL 243) # RISC-V: auipc, then a jalr that links to no register
        set(jump "^........67.0")
    else()
        return()
    endif()
    file(READ ${INPUT} instruction OFFSET ${place} LIMIT 6 HEX)
    if(NOT instruction MATCHES ${jump})
        refuse("the compiler did not end the stencil ${stencil} with a tail call")
    endif()
endfunction()

# The header

read_fields(0 magic:4 class:1 byte_order:1 _:10 _:2 machine:2)
if(NOT magic EQUAL 0x464C457F OR NOT byte_order EQUAL 1)
    refuse("this is not a little-endian ELF object")
endif()
math(EXPR word "4 * ${class}")
read_fields(24 _:${word} _:${word} sections:${word} _:10 section_size:2 section_count:2)
if(word EQUAL 8)
    set(symbol_size 24)
    set(symbol_fields name:4 info:1 _:1 section:2 value:8 size:8)
    set(relocation_fields offset:8 type:4 symbol:4 addend:8)
else()
    set(symbol_size 16)
    set(symbol_fields name:4 value:4 size:4 info:1 _:1 section:2)
    set(relocation_fields offset:4 type:1 symbol:3 addend:4)
endif()

# Sections

set(data "")
math(EXPR last "${section_count} - 1")
foreach(index RANGE 1 ${last})
    read_fields("${sections} + ${index} * ${section_size}" _:4 type:4 flags:${word} _:${word}
        start_${index}:${word} size:${word} link:4 info:4 alignment_${index}:${word} stride:${word})
    math(EXPR access "${flags} & 7")
    if(type EQUAL 2) # SHT_SYMTAB
        set(symbols ${start_${index}})
        set(names_section ${link})
        math(EXPR last_symbol "${size} / ${symbol_size} - 1")
    elseif(type EQUAL 4 OR type EQUAL 9) # SHT_RELA and SHT_REL
        math(EXPR end "${start_${index}} + ${size} - 1")
        set(relocations_${info} ${start_${index}} ${end} ${stride})
        string(COMPARE EQUAL ${type} 4 has_addends)
    elseif(type EQUAL 1 AND access EQUAL 2 AND size) # Read-only data
        append_bytes(data data_start_${index} ${start_${index}} ${size} ${alignment_${index}})
    endif()
endforeach()

# Symbols

set(stencils)
foreach(index RANGE 1 ${last_symbol})
    read_fields("${symbols} + ${index} * ${symbol_size}" ${symbol_fields})
    set(section_${index} ${section})
    set(value_${index} ${value})
    set(size_${index} ${size})
    if(info GREATER_EQUAL 16) # Not local
        read_name(name_${index} "${start_${names_section}} + ${name}")
    endif()
    if(name_${index} MATCHES "^stencil_")
        list(APPEND stencils ${index})
    endif()
endforeach()

# Stencils and their relocations

set(code "")
set(patch_count 0)
foreach(index IN LISTS stencils)
    string(REPLACE stencil_ "" stencil ${name_${index}})
    set(own ${section_${index}})
    set(first_patch ${patch_count})
    if(relocations_${own})
        foreach(place RANGE ${relocations_${own}})
            read_fields(${place} ${relocation_fields})
            math(EXPR addend "${has_addends} * ((${addend} ^ 0x80000000) - 0x80000000)")
            set(section ${section_${symbol}})
            if(name_${symbol} MATCHES "^hole_(.*)")
                string(TOUPPER ${CMAKE_MATCH_1} hole)
            elseif(section EQUAL own)
                set(hole SELF)
                math(EXPR addend "${addend} + ${value_${symbol}}")
            elseif(DEFINED data_start_${section} AND NOT relocations_${section})
                set(hole DATA)
                math(EXPR addend "${addend} + ${value_${symbol}} + ${data_start_${section}}")
            else()
                refuse("the stencil ${stencil} needs the outside symbol '${name_${symbol}}'")
            endif()
            if(hole MATCHES "NEXT|LOOP")
                math(EXPR place "${start_${own}} + ${offset}")
                require_jump(${stencil} ${place})
            endif()
            string(APPEND patches "    { ${offset}, ${type}, HOLE_${hole}, ${addend} },\n")
            string(APPEND checks "REQUIRE_KNOWN_RELOCATION(${stencil}, ${type}, HOLE_${hole});\n")
            math(EXPR patch_count "${patch_count} + 1")
        endforeach()
    endif()
    append_bytes(code start ${start_${own}} ${size_${index}} 1)
    math(EXPR count "${patch_count} - ${first_patch}")
    string(APPEND rows "        [STEP_${stencil}] = "
        "{ ${start}, ${size_${index}}, ${first_patch}, ${count}, ${alignment_${own}} },\n")
    set(address_tag ${value_${index}}) # Each starts its section, so only Thumb's bit can be set.
endforeach()

spell_bytes(code_text "${code}")
spell_bytes(data_text "${data}")
string(LENGTH "${data}" data_digits)
file(WRITE ${OUTPUT} "// Generated from jit/stencils/stencils.c.
#include \"jit/stencils/relocations.h\"

${checks}
static const Patch patches[] = {
${patches}};

const StencilSet ${SYMBOL} = {
    .code = ${code_text},
    .data = ${data_text},
    .data_size = ${data_digits} / 2,
    .address_tag = ${address_tag},
    .patches = patches,
    .stencils = {
${rows}    },
};
")

// The bits of a JavaScript value, shared by C, assembly and generated code.
#pragma once

// A value is 64 bits, told apart by the top 15:
//   0000 pppp pppp pppp   a cell pointer, or one of the VALUE_BITS constants below
//   0002 .... .... ....
//   ...                   a double, plus VALUE_DOUBLE_OFFSET
//   FFFC .... .... ....
//   FFFE 0000 iiii iiii   an int32
// A NaN from outside the engine must be made canonical first, or it could look like another type.
#define VALUE_NUMBER_TAG 0xFFFE000000000000
#define VALUE_DOUBLE_OFFSET 0x0002000000000000

#define VALUE_OTHER_TAG 0x2
#define VALUE_UNDEFINED_TAG 0x8
#define VALUE_NOT_CELL_MASK (VALUE_NUMBER_TAG | VALUE_OTHER_TAG)

#define VALUE_BITS_EMPTY 0x0
#define VALUE_BITS_NULL 0x2
#define VALUE_BITS_FALSE 0x6
#define VALUE_BITS_TRUE 0x7
#define VALUE_BITS_UNDEFINED 0xA

# Describes Debian's cross compilers and qemu-user to CMake. cross.mk supplies these variables.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES
    TARGET_TRIPLET TARGET_FLAGS TARGET_LIBRARIES TARGET_QEMU TARGET_QEMU_CPU)

set(CMAKE_SYSTEM_NAME Linux)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${TARGET_TRIPLET})

# As part of the command, the flags survive a user's own CMAKE_C_FLAGS.
separate_arguments(target_flags UNIX_COMMAND "${TARGET_FLAGS}")
set(CMAKE_C_COMPILER ${TARGET_TRIPLET}-gcc ${target_flags})
set(CMAKE_CXX_COMPILER ${TARGET_TRIPLET}-g++ ${target_flags})
set(CMAKE_ASM_COMPILER ${TARGET_TRIPLET}-gcc ${target_flags})

# Loading the C++ library would take most of an emulated unit test's time.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static-libstdc++)

set(CMAKE_FIND_ROOT_PATH ${TARGET_LIBRARIES})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

set(library_path /usr/${TARGET_TRIPLET}/lib:${TARGET_LIBRARIES}/lib)
set(CMAKE_CROSSCOMPILING_EMULATOR
    ${TARGET_QEMU} -cpu ${TARGET_QEMU_CPU} -L /usr/${TARGET_TRIPLET} -E LD_LIBRARY_PATH=${library_path})

# After a signal, qemu-i386 7.2 gives a thread the thread-local storage of the newest one. So a
# machine that can run i386 programs itself does.
if(TARGET_QEMU STREQUAL qemu-i386)
    set(loader /usr/${TARGET_TRIPLET}/lib/ld-linux.so.2)
    execute_process(COMMAND ${loader} --version RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(status EQUAL 0)
        set(CMAKE_CROSSCOMPILING_EMULATOR ${loader} --library-path ${library_path})
    endif()
endif()

set(SKIPJACK_STATIC_SHELL ON CACHE BOOL "Link the shell statically")

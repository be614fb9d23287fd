# A project that uses Skipjack in the way that METHOD names, from the place that SOURCE names.
cmake_minimum_required(VERSION 3.18)
project(Consumer LANGUAGES CXX)

add_compile_options(-Wall -Wextra -Wpedantic -Werror)

if(METHOD STREQUAL "find_package")
    find_package(Skipjack 0.1 REQUIRED PATHS ${SOURCE} NO_DEFAULT_PATH)
elseif(METHOD STREQUAL "add_subdirectory")
    add_subdirectory(${SOURCE} skipjack)
else()
    include(FetchContent)
    FetchContent_Declare(skipjack GIT_REPOSITORY ${SOURCE} GIT_TAG main)
    FetchContent_MakeAvailable(skipjack)
endif()

set_source_files_properties(app.c PROPERTIES LANGUAGE CXX)
add_executable(shared_app app.c)
target_link_libraries(shared_app PRIVATE Skipjack::skipjack)
add_executable(static_app app.c)
target_link_libraries(static_app PRIVATE Skipjack::static)
install(TARGETS shared_app static_app)

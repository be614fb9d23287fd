# For find_package(Skipjack): defines Skipjack::skipjack, the shared library, and Skipjack::static.
include("${CMAKE_CURRENT_LIST_DIR}/skipjack-targets.cmake")

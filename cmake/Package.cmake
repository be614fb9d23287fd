# Describes the Debian package, which holds all that Install.cmake installs.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME skipjack)
set(CPACK_PACKAGE_CONTACT "The Skipjack authors")
set(CPACK_PACKAGE_DESCRIPTION
    "The skipjack shell, the shared and static libraries, and their headers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION interpreters)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# For line editing in the shell, for linking the static library, and for disassembly.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libedit2, libgc-dev, libgmp-dev, libffi-dev")
if(capstone_version)
    string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS ", libcapstone${capstone_version}")
endif()
include(CPack)

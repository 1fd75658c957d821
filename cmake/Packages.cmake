# What is handed out, built on Debian 12: `cpack` makes two Debian packages, and the target `tarball` a static program.

if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    return()
endif()

set(STOCKADE_MAINTAINER "The Stockade project" CACHE STRING "Who answers for the Debian packages, as Name <address>")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT ${STOCKADE_MAINTAINER})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_ALL program library)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME stockade)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Checks DayZ mods and Roblox tile tables, and replays, shrinks and shows logs.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "bash-completion, valgrind")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libstockade-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The headers, static libraries and CMake package, for embedding.")
set(library_needs "stockade (= ${PROJECT_VERSION})" libboost-filesystem-dev libboost-serialization-dev libcsv-dev
                  libfmt-dev libicu-dev libjpeg-dev liblua5.4-dev liblz4-dev libpng-dev libpugixml-dev libspdlog-dev
                  libuchardet-dev libxxhash-dev libzstd-dev pkg-config)
list(JOIN library_needs ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS)
install(FILES LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
include(CPack)

# The same objects as `stockade`. Linking them as files leaves out the shared libraries that their targets bring.
add_executable(stockade-static EXCLUDE_FROM_ALL cli/main.cpp cmake/static_libraries.cpp)
stockade_compile_options(stockade-static)
set_target_properties(stockade-static PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(stockade-static PRIVATE SPDLOG_COMPILED_LIB SPDLOG_FMT_EXTERNAL)
list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
# Without its -l, pugixml would name the imported target, which is the shared library.
target_link_libraries(stockade-static PRIVATE ${archives} boost_filesystem boost_serialization csv icuuc icudata jpeg png
                      lua5.4 lz4 -lpugixml uchardet z xxhash zstd)
target_link_options(stockade-static PRIVATE -static -s)

install(PROGRAMS $<TARGET_FILE:stockade-static> RENAME stockade DESTINATION . COMPONENT tarball EXCLUDE_FROM_ALL)
stockade_install_manual(tarball . EXCLUDE_FROM_ALL)
stockade_install_notices(tarball . EXCLUDE_FROM_ALL
    PACKAGES ${compiled_in} libc6 libstdc++6 libcsv-dev libicu-dev libjpeg-dev libpng-dev libpugixml-dev
             liblua5.4-dev liblz4-dev libuchardet-dev zlib1g-dev libzstd-dev)
stockade_install_common_licences(tarball)

set(tarball stockade-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
add_custom_target(tarball
    COMMAND ${CMAKE_COMMAND} -E rm -rf packages/${tarball}
    COMMAND ${CMAKE_COMMAND} --install . --component tarball --prefix packages/${tarball}
    COMMAND tar --create --gzip --owner=0 --group=0 --file packages/${tarball}.tar.gz --directory packages ${tarball}
    DEPENDS stockade-static VERBATIM)

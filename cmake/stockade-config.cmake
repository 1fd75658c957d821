# find_package(stockade) defines stockade::stockade. It is a static library, so hosts link what it uses.

include(CMakeFindDependencyMacro)
find_dependency(Boost 1.74 COMPONENTS serialization)
find_dependency(fmt)
find_dependency(JPEG)
find_dependency(PNG)
find_dependency(spdlog)
find_dependency(Threads)
find_dependency(PkgConfig)
pkg_check_modules(xxhash QUIET IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd QUIET IMPORTED_TARGET libzstd)
if(NOT xxhash_FOUND OR NOT zstd_FOUND)
    set(stockade_FOUND FALSE)
    set(stockade_NOT_FOUND_MESSAGE "Stockade needs libxxhash and libzstd, and pkg-config does not find both")
    return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/stockade-targets.cmake)

# find_package(stockade) defines stockade::stockade, and stockade::world for a host that only plays.
# They are static libraries, so hosts link what they use.

include(CMakeFindDependencyMacro)
find_dependency(Boost 1.74 COMPONENTS filesystem serialization)
find_dependency(fmt)
find_dependency(ICU COMPONENTS uc)
find_dependency(JPEG)
find_dependency(PNG)
find_dependency(pugixml)
find_dependency(spdlog)
find_dependency(Threads)
find_dependency(PkgConfig)
find_library(stockade_csv_library csv)
pkg_check_modules(uchardet QUIET IMPORTED_TARGET uchardet)
pkg_check_modules(xxhash QUIET IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd QUIET IMPORTED_TARGET libzstd)
if(NOT stockade_csv_library OR NOT uchardet_FOUND OR NOT xxhash_FOUND OR NOT zstd_FOUND)
    set(stockade_FOUND FALSE)
    set(stockade_NOT_FOUND_MESSAGE "Stockade needs libcsv, uchardet, libxxhash and libzstd, and not all are found")
    return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/stockade-targets.cmake)

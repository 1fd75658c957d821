# The libraries for Windows, built from the source packages that get-sources unpacks. Each has the name that
# Dependencies.cmake gives it, and only the sources that the program needs.

enable_language(C ASM RC)
include(ExternalProject)
find_package(Threads REQUIRED)

set(from ${PROJECT_BINARY_DIR}/sources)

# These are the same on every system. Links to them keep the rest of /usr/include out of the compiler's sight.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(name boost CLI fmt nlohmann png.h pngconf.h pnglibconf.h spdlog)
    file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
# MinGW 12.2 reads a narrow path as Latin-1, though it writes one as UTF-8. A copy of its header with the right
# conversion goes in front of it.
find_file(library_paths bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH REQUIRED)
file(READ ${library_paths} text)
string(REPLACE "std::codecvt<wchar_t, char, std::mbstate_t>" "std::codecvt_utf8_utf16<wchar_t>" text "${text}")
file(CONFIGURE OUTPUT ${headers}/bits/fs_path.h CONTENT "@text@" @ONLY)
include_directories(SYSTEM ${headers})
# The program links no DLL of its own, and needs Windows 10.
add_compile_definitions(_WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN)

foreach(name CLI11::CLI11 nlohmann_json::nlohmann_json)
    add_library(${name} INTERFACE IMPORTED)
endforeach()

# windows_library(NAME SOURCES patterns... [INCLUDES folders...] [DEFINES names...] [LINKS libraries...])
function(windows_library name)
    cmake_parse_arguments(arg "" "" "SOURCES;INCLUDES;DEFINES;LINKS" ${ARGN})
    list(TRANSFORM arg_SOURCES PREPEND ${from}/)
    list(TRANSFORM arg_INCLUDES PREPEND ${from}/)
    file(GLOB sources ${arg_SOURCES})
    # Lua keeps two programs, and libpng its test, among the library's sources.
    list(FILTER sources EXCLUDE REGEX "/(lua|luac|pngtest)\\.c$")
    string(MAKE_C_IDENTIFIER lib${name} target)
    add_library(${target} STATIC ${sources})
    add_library(${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF CXX_STANDARD 17 CXX_EXTENSIONS ON
                                               COMPILE_WARNING_AS_ERROR OFF)
    target_compile_options(${target} PRIVATE -w)
    target_include_directories(${target} SYSTEM PUBLIC ${arg_INCLUDES})
    target_compile_definitions(${target} PUBLIC ${arg_DEFINES})
    target_link_libraries(${target} PUBLIC ${arg_LINKS})
endfunction()

windows_library(Boost::filesystem SOURCES boost1.74/libs/filesystem/src/*.cpp LINKS bcrypt ws2_32)
windows_library(Boost::serialization SOURCES boost1.74/libs/serialization/src/archive_exception.cpp
                boost1.74/libs/serialization/src/basic_*archive.cpp boost1.74/libs/serialization/src/basic_*serializer*.cpp
                boost1.74/libs/serialization/src/extended_type_info*.cpp boost1.74/libs/serialization/src/void_cast.cpp)
windows_library(csv SOURCES libcsv/libcsv.c INCLUDES libcsv)
windows_library(fmt::fmt SOURCES fmtlib/src/format.cc)
windows_library(PkgConfig::lua SOURCES lua5.4/src/*.c INCLUDES lua5.4/src)
windows_library(PkgConfig::lz4 SOURCES lz4/lib/lz4.c INCLUDES lz4/lib)
windows_library(PkgConfig::uchardet SOURCES uchardet/src/*.cpp uchardet/src/LangModels/*.cpp INCLUDES uchardet/src)
windows_library(PkgConfig::xxhash SOURCES xxhash/xxhash.c INCLUDES xxhash)
windows_library(PkgConfig::zstd SOURCES libzstd/lib/common/*.c libzstd/lib/compress/*.c libzstd/lib/decompress/*.c
                INCLUDES libzstd/lib DEFINES ZSTD_DISABLE_ASM)
windows_library(PNG::PNG SOURCES libpng1.6/png*.c LINKS z)
windows_library(pugixml::pugixml SOURCES pugixml/src/pugixml.cpp INCLUDES pugixml/src)
windows_library(spdlog::spdlog SOURCES spdlog/src/async.cpp spdlog/src/spdlog.cpp spdlog/src/*_sinks.cpp
                DEFINES SPDLOG_COMPILED_LIB SPDLOG_FMT_EXTERNAL LINKS fmt::fmt)

# Of ICU's 30 MB of data, the program needs only the code pages.
windows_library(ICU::uc SOURCES icu/source/common/*.cpp INCLUDES icu/source/common
                DEFINES U_STATIC_IMPLEMENTATION)
target_compile_definitions(libICU__uc PRIVATE U_COMMON_IMPLEMENTATION)
set(code_pages ${PROJECT_BINARY_DIR}/code-pages)
add_custom_command(OUTPUT ${code_pages}/icudt72l_dat.S
    COMMAND ${CMAKE_CURRENT_LIST_DIR}/pack-code-pages ${from}/icu/source/data/in/icudt72l.dat ${code_pages})
target_sources(libICU__uc PRIVATE ${code_pages}/icudt72l_dat.S)

# It writes headers of its own when it is configured.
set(jpeg ${PROJECT_BINARY_DIR}/jpeg)
ExternalProject_Add(libjpeg SOURCE_DIR ${from}/libjpeg-turbo BINARY_DIR ${jpeg}
    CMAKE_ARGS --toolchain ${CMAKE_TOOLCHAIN_FILE} -DCMAKE_BUILD_TYPE=Release -DENABLE_SHARED=OFF -DWITH_SIMD=OFF
               -DWITH_TURBOJPEG=OFF -DCMAKE_INSTALL_PREFIX=${jpeg}/unused
    BUILD_COMMAND ${CMAKE_COMMAND} --build . --target jpeg-static
    BUILD_BYPRODUCTS ${jpeg}/libjpeg.a
    INSTALL_COMMAND "" LOG_CONFIGURE ON LOG_BUILD ON LOG_OUTPUT_ON_FAILURE ON)
add_library(JPEG::JPEG STATIC IMPORTED)
add_dependencies(JPEG::JPEG libjpeg)
set_target_properties(JPEG::JPEG PROPERTIES IMPORTED_LOCATION ${jpeg}/libjpeg.a
                                            INTERFACE_INCLUDE_DIRECTORIES "${jpeg};${from}/libjpeg-turbo")

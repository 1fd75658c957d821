# What is handed out for Windows: one program that needs no DLL beyond the system's, and the target `zip`.

function(stockade_windows_program target)
    # The manifest makes arguments and variables UTF-8, and allows long paths.
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/stockade.rc)
    # The limits on nesting were chosen for Linux's stack of 8 MiB.
    target_link_options(${target} PRIVATE -static -s -Wl,--stack,8388608)
    # Only the C++ library asks for base/windows/folders.cpp, and by then the linker is past our own libraries.
    target_link_options(${target} PRIVATE -Wl,--undefined=_wopendir)
endfunction()

stockade_windows_program(stockade)
# cmd.exe leaves wildcards to the program.
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=CRT_glob.o OUTPUT_VARIABLE wildcards
                OUTPUT_STRIP_TRAILING_WHITESPACE)
target_link_options(stockade PRIVATE ${wildcards})

include(${PROJECT_SOURCE_DIR}/cmake/Manual.cmake)
install(TARGETS stockade DESTINATION . COMPONENT zip)
stockade_install_manual(zip .)
stockade_install_notices(zip . EXCLUDE_FROM_ALL
    PACKAGES libcli11-dev nlohmann-json3-dev libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base)
stockade_install_common_licences(zip)
file(GLOB copyrights RELATIVE ${from} ${from}/*/debian/copyright)
foreach(copyright ${copyrights})
    string(REPLACE /debian/copyright .txt name ${copyright})
    install(FILES ${from}/${copyright} RENAME ${name} DESTINATION licences COMPONENT zip)
endforeach()

set(zip stockade-${PROJECT_VERSION}-windows-x86_64)
add_custom_target(zip
    COMMAND ${CMAKE_COMMAND} -E rm -rf packages
    COMMAND ${CMAKE_COMMAND} --install . --component zip --prefix packages/${zip}
    COMMAND ${CMAKE_COMMAND} -E chdir packages ${CMAKE_COMMAND} -E tar cf ${zip}.zip --format=zip ${zip}
    DEPENDS stockade VERBATIM)

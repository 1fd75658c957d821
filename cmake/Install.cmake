# `cmake --install`, in two components: the program, and the library with its headers and CMake package.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(completions ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/stockade)

# stockade_install_manual(COMPONENT DESTINATION [install() options...]), with the examples that the manual runs
function(stockade_install_manual component destination)
    install(FILES README.md LICENSE NOTICE.md DESTINATION ${destination} COMPONENT ${component} ${ARGN})
    install(DIRECTORY docs corpora examples DESTINATION ${destination} COMPONENT ${component} ${ARGN}
            PATTERN seeds EXCLUDE PATTERN release-1 EXCLUDE)
    install(PROGRAMS fuzz/campaign.sbatch DESTINATION ${destination}/fuzz COMPONENT ${component} ${ARGN})
endfunction()

# stockade_install_notices(COMPONENT DESTINATION PACKAGES Debian-packages... [install() options...])
# Their licence texts are those of the very copies that were compiled in.
function(stockade_install_notices component destination)
    cmake_parse_arguments(arg EXCLUDE_FROM_ALL "" PACKAGES ${ARGN})
    if(arg_EXCLUDE_FROM_ALL)
        set(options EXCLUDE_FROM_ALL)
    else()
        set(options OPTIONAL)
    endif()
    foreach(package ${arg_PACKAGES})
        install(FILES /usr/share/doc/${package}/copyright RENAME ${package}.txt DESTINATION ${destination}/licences
                COMPONENT ${component} ${options})
    endforeach()
endfunction()

# What reaches every build through templates and inline functions.
set(compiled_in libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev libcli11-dev libfmt-dev libspdlog-dev
                nlohmann-json3-dev libxxhash-dev)

install(TARGETS stockade COMPONENT program)
stockade_install_manual(program ${CMAKE_INSTALL_DOCDIR})
stockade_install_notices(program ${CMAKE_INSTALL_DOCDIR} PACKAGES ${compiled_in})
if(NOT CMAKE_CROSSCOMPILING)
    install(CODE "execute_process(COMMAND \"$<TARGET_FILE:stockade>\" --completion bash
                                  OUTPUT_FILE \"${PROJECT_BINARY_DIR}/stockade.bash\" COMMAND_ERROR_IS_FATAL ANY)"
            COMPONENT program)
    install(FILES ${PROJECT_BINARY_DIR}/stockade.bash RENAME stockade DESTINATION ${completions} COMPONENT program)
endif()

foreach(layer ${layers})
    list(PREPEND libraries stockade_${layer})
    set_target_properties(stockade_${layer} PROPERTIES EXPORT_NAME internal_${layer})
endforeach()
set_target_properties(stockade_api PROPERTIES EXPORT_NAME world)
set_target_properties(stockade_library PROPERTIES EXPORT_NAME stockade)
install(TARGETS stockade_library ${libraries} EXPORT stockade-targets ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/stockade
        COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY api/include/stockade TYPE INCLUDE COMPONENT library)
install(EXPORT stockade-targets NAMESPACE stockade:: DESTINATION ${package_folder} COMPONENT library)
write_basic_package_version_file(stockade-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/stockade-config.cmake ${PROJECT_BINARY_DIR}/stockade-config-version.cmake
        DESTINATION ${package_folder} COMPONENT library)

# `cmake --install`, in two components: the program, and the library with its headers and CMake package.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(${CMAKE_CURRENT_LIST_DIR}/Manual.cmake)

set(completions ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/stockade)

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
install(FILES cmake/stockade-config.cmake cmake/stockade-fuzzer.cmake ${PROJECT_BINARY_DIR}/stockade-config-version.cmake
        DESTINATION ${package_folder} COMPONENT library)

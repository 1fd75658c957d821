# What goes with the program in every package.

# stockade_install_manual(COMPONENT DESTINATION [install() options...]), with the examples that the manual runs
function(stockade_install_manual component destination)
    install(FILES README.md CHANGELOG.md LICENSE NOTICE.md DESTINATION ${destination} COMPONENT ${component} ${ARGN})
    install(DIRECTORY docs corpora examples DESTINATION ${destination} COMPONENT ${component} ${ARGN}
            PATTERN seeds EXCLUDE REGEX "/release-[0-9]+$" EXCLUDE)
    install(DIRECTORY engines/adapters DESTINATION ${destination}/engines COMPONENT ${component} ${ARGN}
            PATTERN __pycache__ EXCLUDE)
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

# Debian's notices refer to these, which a Debian system has and an archive must bring.
function(stockade_install_common_licences component)
    set(licences Apache-2.0 BSD GPL-2 GPL-3 LGPL-2 LGPL-2.1 MPL-1.1)
    list(TRANSFORM licences PREPEND /usr/share/common-licenses/)
    install(FILES ${licences} DESTINATION licences COMPONENT ${component} EXCLUDE_FROM_ALL)
endfunction()

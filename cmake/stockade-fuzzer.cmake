# stockade_add_fuzzer(NAME SOURCES...) makes a libFuzzer program, under ASan and UBSan, of sources in one of which
# STOCKADE_FUZZ_GAME stands. Only these sources are instrumented, so list all of the game's.
function(stockade_add_fuzzer name)
    if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
        message(FATAL_ERROR "${name} needs libFuzzer, which only clang has: configure with -DCMAKE_CXX_COMPILER=clang++")
    endif()
    add_executable(${name} ${ARGN})
    set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
    target_compile_options(${name} PRIVATE -g ${sanitizers})
    target_link_options(${name} PRIVATE ${sanitizers}
        $<$<PLATFORM_ID:Linux>:LINKER:--wrap=__sanitizer_cov_trace_const_cmp4>)
    target_link_libraries(${name} PRIVATE stockade::stockade)
endfunction()

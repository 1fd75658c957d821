// Your game as a libFuzzer target, so that the compiler's coverage of your code guides play. An input is the text of a
// scenario, and so is a crash file.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include <stockade/game.hpp>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace stockade::api::libfuzzer {

inline int test(GameTester& tester, const std::uint8_t* data, std::size_t size) {
    if (const std::optional<Failure> failure = tester.check({reinterpret_cast<const char*>(data), size})) {
        std::fprintf(stderr, "%s\n", failure->report.c_str());
        std::abort();
    }
    return 0;
}

inline std::size_t mutate(GameTester& tester, std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    // libFuzzer knows what your code has compared, and puts those numbers in.
    const std::string game =
        tester.mutate({reinterpret_cast<const char*>(data), size}, seed,
                      [](std::uint8_t* bytes, std::size_t count) { LLVMFuzzerMutate(bytes, count, count); });
    const std::size_t whole_lines = std::string_view(game).substr(0, room).rfind('\n') + 1;
    std::copy_n(game.begin(), whole_lines, data);
    return whole_lines;
}

}  // namespace stockade::api::libfuzzer

/// Defines libFuzzer's entry points, in one source file. The arguments are those of a GameTester.
#define STOCKADE_FUZZ_GAME(...)                                                                            \
    static stockade::api::GameTester& stockade_tester() {                                                  \
        static stockade::api::GameTester tester(__VA_ARGS__);                                              \
        return tester;                                                                                     \
    }                                                                                                      \
    extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {                    \
        return stockade::api::libfuzzer::test(stockade_tester(), data, size);                              \
    }                                                                                                      \
    extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, \
                                                   unsigned seed) {                                        \
        return stockade::api::libfuzzer::mutate(stockade_tester(), data, size, room, seed);                \
    }

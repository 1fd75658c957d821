// Your game as a libFuzzer target, so that the compiler's coverage of your code guides play. An input is the text of a
// scenario, and so is a crash file.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include <stockade/game.hpp>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace stockade::api::libfuzzer {

/// The constants that your code has compared an `int` with, by their remainder; 0 is an empty slot. libFuzzer keeps
/// only the last few, and a game's loops push out the rare ones.
constexpr std::uint32_t constant_slots = 509;
inline std::uint32_t compared_constants[constant_slots];  // NOLINT(*-avoid-c-arrays): std::array would be traced

inline int test(GameTester& tester, const std::uint8_t* data, std::size_t size) {
    if (const std::optional<Failure> failure = tester.check({reinterpret_cast<const char*>(data), size})) {
        std::fprintf(stderr, "%s\n", failure->report.c_str());
        std::abort();
    }
    return 0;
}

inline std::size_t mutate(GameTester& tester, std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    std::minstd_rand random(seed);
    std::vector<std::uint32_t> constants;
    std::remove_copy(std::begin(compared_constants), std::end(compared_constants), std::back_inserter(constants), 0U);
    const auto mutate_number = [&](std::uint8_t* bytes, std::size_t count) {
        if (constants.empty() || count != sizeof constants[0] || random() % 2 == 0) {
            LLVMFuzzerMutate(bytes, count, count);
        } else {
            std::memcpy(bytes, &constants[random() % constants.size()], count);
        }
    };
    const std::string game = tester.mutate({reinterpret_cast<const char*>(data), size}, seed, mutate_number);
    const std::size_t whole_lines = std::string_view(game).substr(0, room).rfind('\n') + 1;
    std::copy_n(game.begin(), whole_lines, data);
    return whole_lines;
}

}  // namespace stockade::api::libfuzzer

// stockade_add_fuzzer has the linker send the compiler's trace of such a comparison here, on its way to libFuzzer.
#ifdef __linux__
extern "C" [[gnu::weak]] void stockade_pass_on(std::uint32_t,
                                               std::uint32_t) __asm__("__real___sanitizer_cov_trace_const_cmp4");
extern "C" void stockade_trace(std::uint32_t, std::uint32_t) __asm__("__wrap___sanitizer_cov_trace_const_cmp4");
extern "C" [[gnu::used, clang::no_sanitize("coverage", "address", "undefined")]] inline void stockade_trace(
    std::uint32_t constant, std::uint32_t value) {
    stockade::api::libfuzzer::compared_constants[constant % stockade::api::libfuzzer::constant_slots] = constant;
    [[clang::musttail]] return stockade_pass_on(constant, value);
}
#endif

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

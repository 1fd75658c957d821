#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "base/input_error.hpp"

namespace stockade {

/// Each target counts here the inputs that its reader took, so that a test can tell good seeds from stale ones.
inline std::size_t accepted_inputs = 0;

/// Gives a fuzzer's bytes to a reader, which may refuse them with an InputError and in no other way.
template <class Read>
int feed_reader(const std::uint8_t* data, std::size_t size, Read read) {
    try {
        read(std::string(data, data + size));
        ++accepted_inputs;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
    }
    return 0;
}

}  // namespace stockade

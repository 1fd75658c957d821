#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "base/input_error.hpp"

namespace stockade {

/// Gives a fuzzer's bytes to a reader, which may refuse them with an InputError and in no other way.
template <class Read>
int feed_reader(const std::uint8_t* data, std::size_t size, Read read) {
    try {
        read(std::string(data, data + size));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
    }
    return 0;
}

}  // namespace stockade

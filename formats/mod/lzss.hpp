#pragma once

#include <cstddef>
#include <string>

#include "base/byte_reader.hpp"

namespace stockade {

/// Unpacks the LZSS of Bohemia's archives to `size` bytes, and checks the sum that follows. Throws InputError.
std::string unpack_lzss(ByteReader packed, std::size_t size);

}  // namespace stockade

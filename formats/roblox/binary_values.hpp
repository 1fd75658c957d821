// The values in a binary place or model. A chunk holds one property of all the instances of a class.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/byte_reader.hpp"
#include "formats/roblox/instances.hpp"

namespace stockade::roblox {

enum class ValueType : std::uint8_t {
    string = 0x01,
    boolean = 0x02,
    float32 = 0x04,
    float64 = 0x05,
    color3 = 0x0C,
    vector3 = 0x0E,
    cframe = 0x10,
    enum_item = 0x12,
    referent = 0x13,
    color3_bytes = 0x1A,
    int64 = 0x1B,
    shared_string = 0x1C,
    optional_cframe = 0x1E,
};

/// Big-endian words, stored as all their first bytes, then all their second bytes, and so on.
std::vector<std::uint32_t> interleaved_words(ByteReader& chunk, std::size_t count);
/// Each is stored as its zigzagged difference from the one before.
std::vector<std::uint32_t> referents(ByteReader& chunk, std::size_t count);

/// One for each instance, or none at all for a type that is not read.
std::vector<std::optional<PropertyValue>> read_values(ByteReader& chunk, ValueType type, std::size_t count);

}  // namespace stockade::roblox

// Containers whose keys ignore letter case, as every config lookup does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"

namespace stockade::config {

struct NameHash {
    std::size_t operator()(std::string_view name) const {
        std::uint64_t hash = 0xCBF2'9CE4'8422'2325;  // FNV-1a
        for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(to_lower(letter))) * 0x100'0000'01B3;
        return hash;
    }
};

struct NameEquality {
    bool operator()(std::string_view left, std::string_view right) const { return equals_ignoring_case(left, right); }
};

template <class Value>
using NameMap = std::unordered_map<std::string_view, Value, NameHash, NameEquality>;
using NameSet = std::unordered_set<std::string_view, NameHash, NameEquality>;

}  // namespace stockade::config

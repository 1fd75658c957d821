#pragma once

#include <array>
#include <string>

#include "core/archive.hpp"
#include "core/content.hpp"

namespace stockade {

/// How every snapshot of this content starts: its version, and a hash that no fuzzer would guess. Seeds leave it out.
inline std::string snapshot_prefix(const Content& content) {
    return to_bytes(std::array<Hash, 2>{0, content.layout()});
}

}  // namespace stockade

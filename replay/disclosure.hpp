#pragma once

#include <cstdint>

namespace stockade {

/// How much of a server's logs an import shows in one of its outputs.
enum class Disclosure : std::uint8_t {
    aliases,     ///< for passing on
    names,       ///< with names, ids and positions, but no door code, free text or folder
    everything,  ///< for whoever runs the import
};

}  // namespace stockade

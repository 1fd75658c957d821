// The binary files of a mod, made from a few names.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace stockade::test {

/// Little-endian.
std::string word_bytes(std::uint32_t value);

struct PackedFile {
    std::string name;
    std::string bytes;
    bool is_lzss = false;
};
std::string make_pbo(const std::string& prefix, const std::vector<PackedFile>& files);

/// Each selection is one point, at `(n, 2n, -n)` metres for the nth, counted from 1.
struct LodNames {
    float resolution = 1;
    std::vector<std::string> selections;
};
constexpr float geometry_lod = 1e13F;
constexpr float memory_lod = 1e15F;
constexpr float view_geometry_lod = 6e15F;
std::string make_p3d(const std::vector<LodNames>& lods);

/// Binarises config text.
std::string make_config_bin(const std::string& text);

}  // namespace stockade::test

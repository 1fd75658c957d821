// A binary log without its checksums and compression, which a fuzzer cannot get past and a bare core cannot read.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace stockade::stlog {

struct Section {
    std::string tag;
    std::uint64_t steps = 0;
    std::string payload;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & tag & steps & payload;
    }
};

/// Throws InputError.
std::vector<Section> unpack(std::string log);
/// Tags are cut or padded to their length.
std::string pack(const std::vector<Section>& sections);

}  // namespace stockade::stlog

#include "properties/lints/part_graph.hpp"

#include <algorithm>

namespace stockade::lints {

PartGraph::PartGraph(const StructureSpec& type) : type_(type) {
    const auto named = [&](const std::vector<std::string>& names) {
        Parts parts;
        for (const std::string& name : names) {
            if (const auto part = find(name)) parts.set(*part);
        }
        return parts;
    };
    for (const PartSpec& part : type.parts) {
        needs_.push_back(named(part.required));
        conflicts_.push_back(named(part.conflicted));
    }
    for (std::size_t through = 0; through < needs_.size(); ++through) {
        for (Parts& needed : needs_) {
            if (needed[through]) needed |= needs_[through];
        }
    }
}

std::optional<std::size_t> PartGraph::find(std::string_view exact_name) const {
    const auto found = std::ranges::find(type_.parts, exact_name, &PartSpec::name);
    if (found == type_.parts.end()) return std::nullopt;
    return found - type_.parts.begin();
}

Parts PartGraph::blocked_by(const Parts& parts) const {
    Parts blocked;
    for (std::size_t part = 0; part < needs_.size(); ++part) blocked[part] = (needs_[part] & parts).any();
    return blocked & ~parts;
}

bool PartGraph::can_follow(std::size_t part, std::size_t standing) const {
    const Parts there = needs_[standing] | only(standing);
    if (there[part] || (conflicts_[part] & (there | needs_[part])).any()) return false;
    // Nor can it, if something that it needs and something that is there shut each other out.
    return std::ranges::none_of(positions(needs_[part]), [&](std::size_t needed) {
        return std::ranges::any_of(positions(conflicts_[needed] & there),
                                   [&](std::size_t other) { return conflicts_[other][needed]; });
    });
}

std::vector<std::size_t> PartGraph::positions(const Parts& parts) const {
    std::vector<std::size_t> found;
    for (std::size_t part = 0; part < needs_.size(); ++part) {
        if (parts[part]) found.push_back(part);
    }
    return found;
}

std::vector<std::string> PartGraph::names(const Parts& parts) const {
    std::vector<std::string> found;
    for (const std::size_t part : positions(parts)) found.push_back(type_.parts[part].name);
    return found;
}

}  // namespace stockade::lints

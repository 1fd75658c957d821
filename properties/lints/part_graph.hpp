// Who requires whom among the parts of one type, by position in config order.
#pragma once

#include <bitset>
#include <optional>
#include <string_view>
#include <vector>

#include "core/content_spec.hpp"

namespace stockade::lints {

using Parts = std::bitset<parts_max>;

class PartGraph {
public:
    explicit PartGraph(const StructureSpec& type);

    std::optional<std::size_t> find(std::string_view exact_name) const;

    /// All that must stand first, directly or not. A part in a cycle needs itself.
    const Parts& needs(std::size_t part) const { return needs_[part]; }
    /// Those that it lists as conflicted.
    const Parts& conflicts(std::size_t part) const { return conflicts_[part]; }
    /// The other parts that need any of these.
    Parts blocked_by(const Parts& parts) const;
    /// Whether `part` can be built while `standing` stands.
    bool can_follow(std::size_t part, std::size_t standing) const;

    std::vector<std::size_t> positions(const Parts& parts) const;
    std::vector<std::string> names(const Parts& parts) const;

private:
    const StructureSpec& type_;
    std::vector<Parts> needs_;
    std::vector<Parts> conflicts_;
};

inline Parts only(std::size_t part) { return Parts().set(part); }

}  // namespace stockade::lints

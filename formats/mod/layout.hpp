// A `.layout` file: the tree of widgets that a menu is made of. Only what scripts can ask or a player can do is kept.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stockade::enforce {

struct LayoutWidget {
    std::string kind;  ///< its class in scripts, such as ButtonWidget
    std::string name;
    std::optional<std::size_t> parent;  ///< its position, which is an earlier one
    std::string text;
    std::string script;  ///< the class of the object that the engine makes for it; may be empty
    std::int32_t user_id = 0;
    bool is_visible = true;
    bool is_enabled = true;
    bool is_checked = false;
};

/// In the order of the file. Empty if its braces do not match.
std::vector<LayoutWidget> parse_layout(std::string_view text);

}  // namespace stockade::enforce

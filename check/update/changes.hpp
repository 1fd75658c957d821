// What differs between two versions of a structure type, in the rules' terms.
#pragma once

#include <string>
#include <vector>

#include "core/content_spec.hpp"

namespace stockade {

struct ContentChange {
    std::string type;    ///< empty for a tool
    std::string part;    ///< may be empty
    std::string what;    ///< such as "id" or "materials"
    std::string before;  ///< empty for something that is new
    std::string after;   ///< empty for something that is gone
    std::string remark;
};

/// Either may be null, for a type that one version lacks.
std::vector<ContentChange> changes_between(const StructureSpec* before, const StructureSpec* after);
std::vector<ContentChange> changes_between(const std::vector<ToolSpec>& before, const std::vector<ToolSpec>& after);

/// "MyWall/post: id was 2, and is now 3".
std::string to_text(const ContentChange& change);

}  // namespace stockade

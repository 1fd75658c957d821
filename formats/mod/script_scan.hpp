// The outline of Enforce scripts: classes, their parents and their methods. No statement is understood but a lone
// `return`, and nothing is refused: the game's compiler is the judge of syntax.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/input_error.hpp"

namespace stockade {

struct ScriptMethod {
    std::string name;
    std::optional<std::string> constant;  ///< the string, `true` or `false` that its whole body returns
    SourceLocation where;
};

struct ScriptClass {
    std::string name;
    std::string parent;
    bool is_modded = false;  ///< it adds to a class that is defined elsewhere
    std::vector<ScriptMethod> methods;
};

std::vector<ScriptClass> scan_script(std::string bytes, const std::string& file);

}  // namespace stockade

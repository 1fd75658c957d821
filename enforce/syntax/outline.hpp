// The outline of a script: classes, their parents and their methods. It needs no game, and refuses nothing.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/input_error.hpp"
#include "enforce/syntax/behaviour.hpp"

namespace stockade {

struct ScriptMethod {
    std::string name;
    std::optional<std::string> constant;  ///< the string, `true` or `false` that its whole body returns
    SourceLocation where;
    MethodBehaviour behaviour;
};

struct ScriptClass {
    std::string name;
    std::string parent;
    bool is_modded = false;  ///< it adds to a class that is defined elsewhere
    std::vector<ScriptMethod> methods;
    std::map<std::string, std::string> members;  ///< the type of each variable
    bool is_judged = false;

    /// The first method of that name that this declaration itself has; null if there is none.
    const ScriptMethod* find(std::string_view method) const;
};

/// Which symbols are defined is not known, so it has what stands on either side of an `#ifdef`.
std::vector<ScriptClass> outline_script(std::string_view text, const std::string& file);

}  // namespace stockade

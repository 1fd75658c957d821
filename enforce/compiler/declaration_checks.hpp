// What the game refuses in declarations, apart from any body. Nothing here changes how the scripts run.
#pragma once

#include "enforce/compiler/program.hpp"

namespace stockade::enforce {

/// Reports to `program`. The author's classes must be complete.
void check_declarations(Program& program, Author author);

/// No variable or parameter may have the name of a class that its script can see.
void check_variable_name(Program& program, const Origin& variable);
/// The rules that hold for any variable: a global, a member or a local.
void check_variable(Program& program, const Origin& variable, const Type& type);

/// The rules for one function's signature, by itself and against the one that it overrides.
void check_signature(Program& program, const Function& function);

}  // namespace stockade::enforce

// A mod's scripts as a table of declarations, each in a form that comments and layout do not change.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "formats/mod/mod_facts.hpp"

namespace stockade {

/// Methods and variables that share a name in one class, such as overloads and those of `modded class`es, are one.
struct Declaration {
    std::string form;  ///< equal for two that differ only in comments and layout
    SourceLocation where;
    std::set<std::string> names_used;      ///< of variables, functions and types
    std::set<std::string> names_streamed;  ///< those that it hands to a `Write` or a `Read`
    /// The names in the type of each variable that it declares, and in its own type.
    std::map<std::string, std::set<std::string>> types;
};

struct DeclaredClass {
    std::string parent;
    bool is_defined = false;  ///< and not only modded
    SourceLocation where;
    std::map<std::string, Declaration> members;
    std::vector<std::string> variables;  ///< those of an object, in the order in which a stream takes them
};

struct Declarations {
    /// Functions, constants and enums that are outside any class are the members of the class "".
    std::map<std::string, DeclaredClass> classes;
    std::vector<const ScriptText*> unparsed;  ///< scripts of which something is missing here
};

/// Which symbols a server defines is not known, so a form covers both sides of each `#ifdef`.
Declarations declarations_in(std::span<const ScriptText> scripts);

}  // namespace stockade

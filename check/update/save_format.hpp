// Whether two versions of a mod's scripts save the same things.
//
// A save is a stream with no names in it. Each class of an object writes after its parent, and must read back just what
// was written, so a change in any of them shifts all that follows, a structure's parts included. Scripts may allow for
// that with a version number, which reading them cannot confirm. So this finds changes, and does not judge them.
#pragma once

#include <string>
#include <vector>

#include "formats/mod/mod_facts.hpp"

namespace stockade {

struct SaveChange {
    std::string owner;   ///< the class; empty for a function, a constant or an enum outside any
    std::string member;  ///< empty if the class itself has other ancestors or variables
    SourceLocation where;
};

struct SaveComparison {
    std::vector<SaveChange> changes;
    bool loads_other_scripts = false;  ///< something is saved, and a path in `files[]` is gone or comes in another turn
    std::vector<std::string> unparsed_files;  ///< that differ between the versions, and so may hide a change
};

/// Compares, for each class that old saves may hold, the methods that save and load it, with all that they use.
SaveComparison compare_saves(const ModFacts& before, const ModFacts& after);

}  // namespace stockade

// Names in a part's `required_parts[]` or `conflicted_parts[]` that match no part, and what may have been meant.
#pragma once

#include "check/lints/type_linter.hpp"

namespace stockade::lints {

struct Correction {
    std::vector<std::string> list;  ///< the whole of it
    PartSet meant;                  ///< the parts that took the place of unknown names
    std::string lead;               ///< the words that go before the list
};

/// All are empty if every name is known.
struct UnknownNames {
    std::string names;
    std::string cause;
    std::vector<Correction> corrections;  ///< the likeliest first; the last takes the names out
};

/// Only `candidates` are suggested.
UnknownNames unknown_names(const TypeLinter& linter, const std::vector<std::string>& list, PartSet candidates,
                           std::string_view key);

}  // namespace stockade::lints

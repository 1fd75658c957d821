#pragma once

#include "check/lints/lints.hpp"
#include "check/summary.hpp"

namespace stockade::test {

inline std::vector<Finding> lints_of(const LoadedContent& content, RuleSet rules) {
    return lint_content(content, {std::make_shared<const Content>(content.spec), rules, content.settings});
}

/// Those that do not depend on whether the scripts are run.
inline std::vector<std::string> omissions_in(const LoadedContent& content) {
    const Target scripts;
    return omissions_of({}, content, &scripts);
}

}  // namespace stockade::test

// The arguments that say which content to load, and under which rules, as every command spells them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "formats/load_content.hpp"

namespace stockade::cli {

/// Logs the warnings and notes of loading.
void log_remarks(const LoadedContent& content);

struct ContentArguments {
    /// Whether content is the command's subject (`CONTENT…`), or goes with a log (`--content PATH`).
    enum class Form : std::uint8_t { positional, option };

    ContentPaths given;  ///< `stock` aside, which paths() fills in
    bool no_stock = false;
    std::string rules_name;

    /// Adds the content, `--with`, `--no-stock` and `--include-root`.
    void declare(Syntax& syntax, Form form);
    /// Adds `--rules`.
    void declare_rules(Syntax& syntax);

    ContentPaths paths() const;
    /// Loads paths(), and logs the warnings. Throws InputError.
    LoadedContent load() const;

    /// What `--rules` said, if it was given.
    std::optional<RuleSet> rules() const { return rule_set_named(rules_name); }
    RuleSet rules_for(const LoadedContent& content) const { return rules().value_or(content.default_rules); }
};

}  // namespace stockade::cli

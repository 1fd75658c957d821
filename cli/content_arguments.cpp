#include "cli/content_arguments.hpp"

#include <spdlog/spdlog.h>

#include "base/warnings.hpp"

namespace stockade::cli {

void ContentArguments::declare(Syntax& syntax, Form form) {
    syntax.arguments.insert(
        syntax.arguments.end(),
        {{form == Form::positional ? "CONTENT" : "--content", &given.judged, "PATH",
          "A mod folder, config, PBO, Roblox place, model or project, tile table, heightmap, cfgGameplay.json or "
          "types.xml, over the stock content"},
         {"--with", &given.dependencies, "PATH", "Load a dependency first, without judging it"},
         {"--terrain-height", &given.terrain_height, "STUDS",
          "The height at which the heightmap is imported; 256 by default"},
         {"--no-stock", &no_stock, "", "Leave out the built-in stock content"},
         {"--include-root", &given.include_roots, "DIR", "Another folder in which to find #include files and models"}});
}

void ContentArguments::declare_rules(Syntax& syntax) {
    syntax.arguments.push_back({.names = "--rules",
                                .target = &rules_name,
                                .value_name = "R",
                                .help = "The rule set; by default dayz-1.29 with a DayZ config, and otherwise standard",
                                .choices = rule_set_names()});
}

ContentPaths ContentArguments::paths() const {
    ContentPaths result = given;
    result.stock = !no_stock;
    return result;
}

void log_remarks(const LoadedContent& content) {
    log_warnings(content.warnings);
    for (const Diagnostic& note : content.notes) spdlog::info("{}", describe(note, "note"));
}

LoadedContent ContentArguments::load() const {
    LoadedContent content = load_content(paths());
    log_remarks(content);
    return content;
}

}  // namespace stockade::cli

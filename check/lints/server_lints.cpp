// What goes wrong only once a mod meets a server's other files.
#include "base/listed.hpp"
#include "base/text.hpp"
#include "check/lints/type_linter.hpp"

namespace stockade::lints {

namespace {

constexpr Lint mods_disagree{"mods-disagree"};
constexpr Lint not_in_types{"not-in-types"};

}  // namespace

void lint_server_setup(const TypeLinter& linter) {
    for (const auto& [part, key, winner, loser] : linter.facts.disagreements) {
        linter.report(
            mods_disagree,
            {part, winner.where,
             fmt::format("{} is {} in {} and {} in {}; {} wins because it loads later here, but neither addon requires "
                         "the other",
                         key, loser.value, to_string(loser.where), winner.value, to_string(winner.where),
                         winner.where.file),
             "keep one of the two, or name the other addon in the requiredAddons[] of the one that should win"});
    }

    // A mod's own fragment does not list the game's types, and the server's file does.
    const EconomyTypes& economy = linter.content.mods.economy;
    if (economy.files.empty() || linter.facts.is_stock || economy.names.contains(to_lower(linter.type.name))) return;
    linter.report(
        not_in_types,
        {"", linter.type.where,
         fmt::format("it is not listed in {}, so players see these bases vanish at a restart",
                     listed(economy.files, 3)),
         fmt::format(R"(add <type name="{}"> there, with the Fence's lifetime and a nominal of 0)", linter.type.name)});
}

}  // namespace stockade::lints

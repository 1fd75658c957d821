#include "formats/catalog.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "check/costs/price_list.hpp"
#include "cli/commands.hpp"
#include "cli/content_arguments.hpp"
#include "cli/print.hpp"

namespace stockade::cli {
namespace {

std::string priced_json(const LoadedContent& content, const WorldSetup& setup) {
    Json catalog = catalog_json(content);
    auto entry = catalog["structures"].begin();
    for (const TypeFacts& facts : content.mods.types) {
        if (!facts.gaps.parts) add_prices(*entry, setup.content->types()[facts.index], setup);
        ++entry;
    }
    catalog["rules"] = name_of(setup.rules);
    return pretty_json(catalog);
}

std::string priced_text(const LoadedContent& content, const WorldSetup& setup) {
    return catalog_text(content, [&](std::size_t index) {
        const bool is_known = !std::ranges::find(content.mods.types, index, &TypeFacts::index)->gaps.parts;
        return is_known ? prices_text(setup.content->types()[index], setup) : "";
    });
}

class CatalogCommand final : public Command {
public:
    Syntax syntax() override {
        Syntax syntax{"catalog", "Print the structures and tiles that were understood, and what they cost",
                      "stockade catalog MyMod/"};
        content_.declare(syntax, ContentArguments::Form::positional);
        content_.declare_rules(syntax);
        return syntax;
    }

    ExitStatus run(bool json) override {
        const LoadedContent content = content_.load();
        const WorldSetup setup{std::make_shared<const Content>(content.spec), content_.rules_for(content),
                               content.settings};
        print_out("{}\n", json ? priced_json(content, setup) : priced_text(content, setup));
        return ExitStatus::clean;
    }

private:
    ContentArguments content_;
};

}  // namespace

std::unique_ptr<Command> catalog_command() { return std::make_unique<CatalogCommand>(); }

}  // namespace stockade::cli

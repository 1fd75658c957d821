#include "formats/catalog.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/content_arguments.hpp"

namespace stockade::cli {
namespace {

class CatalogCommand final : public Command {
public:
    Syntax syntax() override {
        Syntax syntax{"catalog", "Print the structures and tiles that were understood", "stockade catalog MyMod/"};
        content_.declare(syntax, ContentArguments::Form::positional);
        return syntax;
    }

    ExitStatus run(bool json) override {
        const LoadedContent content = content_.load();
        fmt::print("{}\n", json ? pretty_json(catalog_json(content)) : catalog_text(content));
        return ExitStatus::clean;
    }

private:
    ContentArguments content_;
};

}  // namespace

std::unique_ptr<Command> catalog_command() { return std::make_unique<CatalogCommand>(); }

}  // namespace stockade::cli

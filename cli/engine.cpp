#include <cstdio>
#include <iostream>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/content_arguments.hpp"
#include "cli/print.hpp"
#include "engines/process/core_server.hpp"
#include "engines/process/link.hpp"
#include "formats/grid_content.hpp"
#include "replay/log.hpp"

namespace stockade::cli {
namespace {

class ServeEngineCommand final : public Command {
public:
    Syntax syntax() override {
        Syntax syntax{"engine", "Serve the core over the protocol of --engine, as a reference",
                      "stockade engine corpora/mods/palisade < requests.txt"};
        content_.declare(syntax, ContentArguments::Form::positional);
        content_.declare_rules(syntax);
        return syntax;
    }

    ExitStatus run(bool /*json*/) override {
        if (content_.given.judged.empty() && !content_.no_stock)
            content_.given.engine_types.emplace_back(half_wall_name);
        const LoadedContent content = content_.load();
        std::vector<std::string> types = content.judged_structures;
        types.insert(types.end(), content.judged_tiles.begin(), content.judged_tiles.end());
        CoreServer server(header_for(content, content_.paths(), content_.rules_for(content)).setup, std::move(types));

        for (std::string request; std::getline(std::cin, request);) {
            print_out("{}{}\n", reply_marker, server.answer(request));
            if (std::fflush(stdout) != 0) break;
        }
        return ExitStatus::clean;
    }

private:
    ContentArguments content_;
};

class ServeHostCommand final : public Command {
public:
    explicit ServeHostCommand(std::function<void()> serve) : serve_(std::move(serve)) {}

    Syntax syntax() override {
        return {"engine", "Serve this program's game over the protocol of --engine",
                "stockade fuzz --engine \"./my_game engine\""};
    }

    ExitStatus run(bool /*json*/) override {
        serve_();
        return ExitStatus::clean;
    }

private:
    std::function<void()> serve_;
};

}  // namespace

std::unique_ptr<Command> engine_command(const Host& host) {
    if (host.serve) return std::make_unique<ServeHostCommand>(host.serve);
    return std::make_unique<ServeEngineCommand>();
}

}  // namespace stockade::cli

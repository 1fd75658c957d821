#include "cli/game_argument.hpp"

#include "base/platform.hpp"

namespace stockade::cli {
namespace {

std::string default_folder() {
    const char* const folder = environment_variable("STOCKADE_GAME");
    return folder == nullptr ? "" : folder;
}

}  // namespace

void GameArgument::declare(Syntax& syntax) {
    syntax.arguments.push_back(
        {"--game", &folder_, "DIR",
         "Run the scripts of the DayZ in this folder, with the mods' over them (default $STOCKADE_GAME)"});
}

bool GameArgument::may_be_named() const { return is_given() || !default_folder().empty(); }

std::shared_ptr<dayz::ScriptedGame> GameArgument::load_for(const LoadedContent& content,
                                                           const ContentArguments& arguments, LogHeader& header,
                                                           bool needs_the_core) {
    const bool is_dayz =
        content.mods.config_count > 0 || content.mods.script_count > 0 || !content.judged_structures.empty();
    std::shared_ptr<dayz::ScriptedGame> game =
        load(arguments.paths(), is_dayz && !needs_the_core && arguments.rules() != RuleSet::standard);
    if (game == nullptr) return game;
    header.setup.rules = arguments.rules().value_or(RuleSet::dayz_1_29);
    header.files.insert(header.files.end(), game->files().begin(), game->files().end());
    return game;
}

std::shared_ptr<dayz::ScriptedGame> GameArgument::load(const ContentPaths& content, bool suits_scripts) {
    if (folder_ && folder_->empty()) {
        throw InputError({}, "--game names no folder", "give it the folder that holds scripts/ and DZ/");
    }
    const std::string folder = folder_.value_or(suits_scripts ? default_folder() : "");
    if (folder.empty()) return nullptr;
    const enforce::GamePaths paths{folder, content.dependencies, content.judged, content.include_roots};
    if (loaded_ == nullptr || paths != loaded_paths_) loaded_ = std::make_shared<dayz::ScriptedGame>(paths);
    loaded_paths_ = paths;
    return loaded_;
}

}  // namespace stockade::cli

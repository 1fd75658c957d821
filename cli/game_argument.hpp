// `--game`, as every command spells it.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cli/command.hpp"
#include "cli/content_arguments.hpp"
#include "engines/dayz/scripted_game.hpp"
#include "replay/log.hpp"

namespace stockade::cli {

class GameArgument {
public:
    void declare(Syntax& syntax);

    bool is_given() const { return folder_.has_value(); }
    bool may_be_named() const;
    /// The game with this content's mods over it; null if no game is named. STOCKADE_GAME names one only if the work
    /// `suits_scripts`, so that setting it breaks nothing that they cannot play. Throws InputError.
    std::shared_ptr<dayz::ScriptedGame> load(const ContentPaths& content, bool suits_scripts);
    /// The same for a command's own content. With a game, the header's rules are the game's unless others were asked
    /// for.
    std::shared_ptr<dayz::ScriptedGame> load_for(const LoadedContent& content, const ContentArguments& arguments,
                                                 LogHeader& header, bool needs_the_core = false);

private:
    std::optional<std::string> folder_;
    enforce::GamePaths loaded_paths_;
    std::shared_ptr<dayz::ScriptedGame> loaded_;  ///< for the next log of a suite
};

}  // namespace stockade::cli

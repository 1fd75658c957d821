// From a type's `model` to that model and its `model.cfg`, each read once.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "formats/mod/mod_facts.hpp"
#include "formats/mod/mod_files.hpp"

namespace stockade {

class ModelFinder {
public:
    using Report = std::function<void(const InputError&)>;

    ModelFinder(ModFiles& files, Report unreadable) : files_(files), unreadable_(std::move(unreadable)) {}

    /// `config` is the file that gave the game path. Leaves `where` empty.
    ModelFacts find(std::string_view game_path, const ModFile& config);

private:
    ModelFacts read(const ModFile& file);
    void read_animations(const ModFile& model, ModelFacts& facts);

    ModFiles& files_;
    Report unreadable_;
    std::map<std::string, ModelFacts> known_;
};

}  // namespace stockade

#include "formats/mod/model_finder.hpp"

#include <utility>

#include "base/assert.hpp"
#include "base/paths.hpp"
#include "formats/mod/model.hpp"

namespace stockade {

ModelFacts ModelFinder::find(std::string_view game_path, const ModFile& config) {
    if (game_path.empty()) return {.why_unread = "none named"};
    const std::string path = std::string(game_path) + (extension_of(game_path) == ".p3d" ? "" : ".p3d");
    const std::optional<ModFile> file = config.tree == nullptr ? std::nullopt : files_.find(path, config);
    if (!file) return {.why_unread = is_stock_path(path) ? "the game's own" : "not found"};
    const auto [known, is_new] = known_.try_emplace(file->name());
    if (is_new) known->second = read(*file);
    return known->second;
}

ModelFacts ModelFinder::read(const ModFile& file) {
    ModelFacts facts{.file = file.name(), .why_unread = "unreadable"};
    try {
        const std::string bytes = files_.read(file, model_bytes_max);
        std::optional<Model> model = read_model(bytes, facts.file);
        if (!model) {
            facts.why_unread = is_binarised_model(bytes) ? "binarised, ODOL" : "in the old SP3X or SP3D form";
            return facts;
        }
        facts.why_unread.clear();
        facts.model = std::make_shared<const Model>(std::move(*model));
        read_animations(file, facts);
    } catch (const InputError& error) {
        unreadable_(error);
    }
    return facts;
}

// The game's tools merge every model.cfg from the outermost folder inwards, and then one named after the model.
void ModelFinder::read_animations(const ModFile& model, ModelFacts& facts) {
    STOCKADE_ASSERT(facts.model != nullptr);
    const std::string stem = model.path.substr(0, model.path.rfind('.'));
    std::vector<std::string> candidates = {stem + ".cfg"};
    for (std::string_view folder = model.path; !folder.empty();) {
        folder = folder_of(folder);
        candidates.insert(candidates.begin(), join_path(folder, "model.cfg").value_or(""));
    }
    std::deque<config::ConfigFile> configs;
    config::ClassTree tree;
    std::vector<Diagnostic> ignored_warnings;
    std::string nearest;
    for (const std::string& candidate : candidates) {
        const std::optional<std::string> path = model.tree->find(candidate);
        if (!path) continue;
        nearest = model.tree->name_of(*path);
        tree.add(configs.emplace_back(files_.read_config({model.tree, *path})), false, ignored_warnings);
    }
    if (auto animations = animations_of(tree.link(), file_name_of(stem))) {
        facts.animations = std::make_shared<const std::vector<ModelAnimation>>(std::move(*animations));
    }
    facts.animations_file = nearest;
}

}  // namespace stockade

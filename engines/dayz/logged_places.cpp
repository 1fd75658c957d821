#include "engines/dayz/logged_places.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "engines/dayz/script_queries.hpp"
#include "formats/mod/profile.hpp"

namespace stockade::dayz {
namespace {

using enforce::Node;

/// The file's own name comes first.
std::vector<std::string> names_in(std::string_view path) {
    std::vector<std::string> names;
    const std::string plain = enforce::script_path(path);
    for (const std::string_view name : split(plain, '/')) names.emplace(names.begin(), name);
    return names;
}

bool is_a_modules_folder(const std::string& name) { return name.size() > 2 && is_digit(name[0]) && name[1] == '_'; }

const enforce::Script* script_at(const enforce::Syntax& syntax, std::string_view path) {
    const std::vector<std::string> logged = names_in(path);
    const bool is_the_games =
        logged.size() > 2 && logged.back() == "scripts" && is_a_modules_folder(logged[logged.size() - 2]);
    const auto module = std::ranges::find_if(logged, is_a_modules_folder);
    const enforce::Script* best = nullptr;
    std::ptrdiff_t most = module == logged.end() ? 0 : module - logged.begin();
    for (const enforce::Script& script : syntax.scripts) {
        if (script.is_in_a_mod() == is_the_games) continue;
        const std::vector<std::string> own = names_in(script.file);
        const std::ptrdiff_t same = std::ranges::mismatch(logged, own).in1 - logged.begin();
        if (same > most || (best != nullptr && same == most && script.author > best->author)) {
            best = &script;
            most = same;
        }
    }
    return best;
}

LoggedPlace place_in(const enforce::Syntax& syntax, std::string_view path, std::int32_t line) {
    LoggedPlace place{script_at(syntax, path)};
    if (place.script == nullptr || !place.script->is_in_a_mod()) return place;
    const auto is_on_the_line = [&](const Node& node) { return node.line == line && node.kind != Node::Kind::block; };
    const auto look_into = [&](const Node* declaration, const Node* owner) {
        if (place.has_code || first_node_in(declaration, is_on_the_line) == nullptr) return;
        place.has_code = true;
        if (owner != nullptr) place.class_name = syntax.names[owner->name];
        if (declaration->kind != Node::Kind::function) return;
        place.function = syntax.names[declaration->name];
        place.function_line = declaration->line;
    };
    for (const Node* declaration : place.script->declarations) {
        if (declaration->kind == Node::Kind::class_type) {
            for (const Node* member : declaration->children) look_into(member, declaration);
        } else {
            look_into(declaration, nullptr);
        }
    }
    return place;
}

}  // namespace

LoggedPlace find_logged_place(const enforce::Game& game, std::string_view path, std::int32_t line) {
    LoggedPlace place = place_in(game.syntax, path, line);
    if (place.has_code || place.script == nullptr || !place.script->has_client_side) return place;
    return place_in(game.syntax_of(enforce::Build::client), path, line);
}

}  // namespace stockade::dayz

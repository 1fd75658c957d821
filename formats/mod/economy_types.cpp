#include "formats/mod/economy_types.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "formats/mod/file_tree.hpp"

namespace stockade {
namespace {

/// Either file may be absent, and is then empty.
struct Mission {
    std::filesystem::path main_types;
    std::filesystem::path economy_core;

    bool is_complete() const { return !main_types.empty() && !economy_core.empty(); }
};

bool is_named(const std::filesystem::path& path, std::string_view name) {
    return equals_ignoring_case(path.filename().string(), name);
}

pugi::xml_document read_economy_xml(const std::filesystem::path& file, LoadedContent& content) {
    content.files.push_back(file);
    const std::string text = decode_text(read_file(file), file.string());
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_fragment, pugi::encoding_utf8);
    if (result) return document;
    const std::size_t offset = std::min<std::size_t>(result.offset, text.size());
    const auto line = 1 + std::ranges::count(std::string_view(text).substr(0, offset), '\n');
    throw InputError(pointing_at(
        text, offset,
        {line_of_stream(file.string(), line), "this is not well-formed XML: " + to_lower(result.description()),
         "correct it: the server would not read it either"}));
}

void read_types(const std::filesystem::path& file, LoadedContent& content) {
    const pugi::xml_document document = read_economy_xml(file, content);
    const pugi::xml_node list = document.child("types").empty() ? document.root() : document.child("types");
    if (document.child("types").empty() && list.child("type").empty()) {
        throw InputError({file.string()}, "this is no types.xml: it has no <types> or <type> element",
                         "give the server's db/types.xml, or its mission folder");
    }
    for (const pugi::xml_node type : list.children("type"))
        content.mods.economy.names.insert(to_lower(type.attribute("name").value()));
    content.mods.economy.files.push_back(file.string());
}

using EconomyReader = void(const std::filesystem::path&, LoadedContent&);

void read_or_warn(EconomyReader& read, const std::filesystem::path& file, LoadedContent& content) {
    if (file.empty()) return;
    try {
        read(file, content);
    } catch (const InputError& error) {
        content.warnings.push_back(error.diagnostic());
    }
}

void read_registered_types(const std::filesystem::path& economy_core, LoadedContent& content) {
    const pugi::xml_document document = read_economy_xml(economy_core, content);
    const std::unique_ptr<FileTree> mission = open_folder(economy_core.parent_path());
    for (const pugi::xml_node group : document.child("economycore").children("ce")) {
        for (const pugi::xml_node file : group.children("file")) {
            if (!equals_ignoring_case(file.attribute("type").value(), "types")) continue;
            const std::string path =
                fmt::format("{}/{}", group.attribute("folder").value(), file.attribute("name").value());
            if (const std::optional<std::string> found = mission->find(join_path("", path).value_or(""))) {
                read_or_warn(read_types, mission->holder_of(*found), content);
            } else {
                content.warnings.push_back({{economy_core.string()},
                                            fmt::format("it registers {}, which the mission lacks", path),
                                            "correct the folder or the name"});
            }
        }
    }
}

}  // namespace

void load_economy_file(const std::filesystem::path& file, LoadedContent& content) {
    if (!is_named(file, "cfgeconomycore.xml")) return read_types(file, content);
    const std::unique_ptr<FileTree> mission = open_folder(file.parent_path());
    if (const auto main_types = mission->find("db/types.xml")) read_types(mission->holder_of(*main_types), content);
    read_registered_types(file, content);
}

void load_missions(std::span<const std::filesystem::path> found, LoadedContent& content) {
    std::map<std::filesystem::path, Mission> missions;
    for (const std::filesystem::path& file : found) {
        const std::filesystem::path folder = absolute(file).lexically_normal().parent_path();
        if (is_named(file, "cfgeconomycore.xml")) missions[folder].economy_core = file;
        if (is_named(file, "types.xml") && is_named(folder, "db")) missions[folder.parent_path()].main_types = file;
    }
    // Mods ship pieces of a mission to paste from. Beside a real mission, those are not what the server loads.
    const bool has_complete = std::ranges::any_of(missions, [](const auto& each) { return each.second.is_complete(); });
    for (const auto& [folder, mission] : missions) {
        if (has_complete && !mission.is_complete()) continue;
        const std::size_t warning_count = content.warnings.size();
        read_or_warn(read_types, mission.main_types, content);
        read_or_warn(read_registered_types, mission.economy_core, content);
        if (mission.main_types.empty()) content.warnings.resize(warning_count);  // a sample may register anything
    }
}

}  // namespace stockade

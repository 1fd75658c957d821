#include "replay/admin_log/wording.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"

namespace stockade::admin_log {
namespace {

constexpr std::array<std::string_view, 12> deed_phrases = {
    "placed the kit", "built",          "dismantled", "folded it", "repaired",     "struck to destroy",
    "mounted wire",   "unmounted wire", "raised",     "lowered",   "cut the lock", "packed it"};

std::string numbered(const std::string& name, SiteIndex site) {
    const bool ends_in_digit = !name.empty() && is_digit(name.back());
    return fmt::format("{}{}{}", name, ends_in_digit ? "_" : "", index_of(site) + 1);
}

}  // namespace

std::string name_of(SiteIndex site, const StructureType& type) { return numbered(to_lower(type.spec->name), site); }

std::string name_of(SiteIndex site, const WrittenNames& names) {
    constexpr std::size_t letters_max = 24;
    std::string name = to_lower(names.type());
    std::erase_if(name, [](char letter) { return !is_ascii_letter(letter) && !is_digit(letter); });
    return numbered(name.empty() ? "structure" : name.substr(0, letters_max), site);
}

std::string name_of(const Rival& rival, const Content& content) {
    const StructureType& type = content[rival.type];
    std::string name = rival.site == SiteIndex::none ? "another " + type.spec->name : name_of(rival.site, type);
    return rival.part == PartIndex::none ? name : fmt::format("{} of {}", type.spec_of(rival.part).name, name);
}

std::string list_of(PartSet parts, const StructureType& type) {
    return fmt::format("{}", fmt::join(type.names_of(parts), ", "));
}

std::string deed_of(const Meaning& meaning, const StructureType* type, PartIndex part, const Content& content) {
    std::string deed(deed_phrases[index_of(meaning.deed)]);
    const auto add = [&](std::string_view separator, std::string_view name) {
        if (!name.empty()) (deed += separator) += name;
    };
    add(" ", meaning.flag);
    if (type == nullptr) {
        const WrittenNames& names = *meaning.as_written;
        if (is_done_to_a_part(meaning.deed)) add(" ", names.part.empty() ? names.structure : names.part);
    } else if (part != PartIndex::none) {
        add(" ", type->spec_of(part).name);
    }
    add(" with ", meaning.tool != ToolIndex::none ? content[meaning.tool].name : meaning.written_tool);
    return deed;
}

std::string span_of(std::optional<Time> first, Time last) {
    if (!first) return "before " + format_time(last);
    return fmt::format("between {} and {}", format_time(*first), format_time(last));
}

std::string summary_of(const ScriptError& error) {
    std::string text = error.message.empty() ? "an error" : error.message;
    if (error.function.empty()) return text;
    return fmt::format("{} in {}{}{}", text, error.class_name, error.class_name.empty() ? "" : ".", error.function);
}

std::int32_t in_millimetres(float metres) {
    return static_cast<std::int32_t>(std::lround(static_cast<double>(metres) * 10)) * 100;
}

}  // namespace stockade::admin_log

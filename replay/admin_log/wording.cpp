#include "replay/admin_log/wording.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace stockade::admin_log {
namespace {

constexpr std::array<std::string_view, 12> deed_phrases = {
    "placed the kit", "built",          "dismantled", "folded it", "repaired",     "struck to destroy",
    "mounted wire",   "unmounted wire", "raised",     "lowered",   "cut the lock", "packed it"};

std::string numbered(const std::string& name, SiteIndex site) {
    STOCKADE_ASSERT(site != SiteIndex::none);
    const bool ends_in_digit = !name.empty() && is_digit(name.back());
    return fmt::format("{}{}{}", name, ends_in_digit ? "_" : "", index_of(site) + 1);
}

}  // namespace

std::string name_of(SiteIndex site, const StructureType& type) { return numbered(to_lower(type.spec->name), site); }

std::string name_of(SiteIndex site, std::string_view written_type) {
    constexpr std::size_t letters_max = 24;
    std::string name = to_lower(written_type);
    std::erase_if(name, [](char letter) { return !is_ascii_letter(letter) && !is_digit(letter); });
    return numbered(name.empty() ? "structure" : name.substr(0, letters_max), site);
}

std::string name_of(const Alternative& alternative, const Content& content) {
    const StructureType& type = content[alternative.type];
    std::string name =
        alternative.site == SiteIndex::none ? "another " + type.spec->name : name_of(alternative.site, type);
    return alternative.part == PartIndex::none ? name
                                               : fmt::format("{} of {}", type.spec_of(alternative.part).name, name);
}

std::string list_of(PartSet parts, const StructureType& type) {
    return fmt::format("{}", fmt::join(type.names_of(parts), ", "));
}

std::string deed_of(const Meaning& meaning, const StructureType* type, PartIndex part, const Content& content,
                    const Redactor& redactor) {
    STOCKADE_ASSERT(type != nullptr || meaning.as_written);
    std::string deed(deed_phrases[index_of(meaning.deed)]);
    const auto add = [&](std::string_view separator, std::string_view name) {
        if (!name.empty()) (deed += separator) += name;
    };
    const auto add_quoted = [&](std::string_view name, std::string_view if_hidden) {
        if (!name.empty()) add(" ", redactor.quote(name).empty() ? if_hidden : name);
    };
    add_quoted(meaning.flag, "a flag");
    if (type == nullptr) {
        const WrittenNames& names = *meaning.as_written;
        if (is_done_to_a_part(meaning.deed)) add_quoted(names.part.empty() ? names.structure : names.part, "something");
    } else if (part != PartIndex::none) {
        add(" ", type->spec_of(part).name);
    }
    std::string_view tool = redactor.quote(meaning.written_tool);
    if (meaning.tool != ToolIndex::none) tool = content[meaning.tool].name;
    if (content.names().tools.find(meaning.written_tool)) tool = meaning.written_tool;
    add(" with ", tool);
    return deed;
}

std::string span_of(std::optional<Time> first, Time last) {
    if (!first) return "before " + format_time(last);
    return fmt::format("between {} and {}", format_time(*first), format_time(last));
}

std::string summary_of(const ScriptError& error) {
    if (error.is_failed_load) {
        return fmt::format("a saved {} failed to load: {}", error.class_name.empty() ? "structure" : error.class_name,
                           error.message);
    }
    std::string text = error.message.empty() ? "an error" : error.message;
    if (error.function.empty()) return text;
    return fmt::format("{} in {}{}{}", text, error.class_name, error.class_name.empty() ? "" : ".", error.function);
}

std::int32_t in_millimetres(float metres) {
    return static_cast<std::int32_t>(std::lround(static_cast<double>(metres) * 10)) * 100;
}

}  // namespace stockade::admin_log

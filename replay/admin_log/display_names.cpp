#include "replay/admin_log/display_names.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace stockade::admin_log {
namespace {

constexpr std::pair<std::string_view, std::string_view> stock_class_names[] = {
    {"Fence", "Забор"},
    {"Gate", "Ворота"},
    {"Watchtower", "Сторожевая башня"},
    {"TerritoryFlag", "Flag Pole"},
    {"TerritoryFlag", "Флагшток"},
    {"TerritoryFlag", "StaticFlagPole"},  // one that an admin has put on the map
    {"ShelterSite", "Площадка для укрытия"},
    {"FenceKit", "Набор для разметки места для забора"},
    {"WatchtowerKit", "Набор для установки сторожевой башни"},
    {"TerritoryFlagKit", "Flag Pole Kit"},
    {"TerritoryFlagKit", "Набор для флагштока"},
    {"ShelterKit", "Набор для разметки укрытия"},
    {"Shovel", "Лопата"},
    {"Pickaxe", "Кирка"},
    {"Hatchet", "Топорик"},
    {"Hammer", "Молоток"},
    {"Pliers", "Плоскогубцы"},
    {"SledgeHammer", "Кувалда"},
    {"FirefighterAxe", "Топор пожарного"},
    {"WoodAxe", "Splitting Axe"},
};

/// One spelling for a class, its English name and its key: "FenceKit", "Fence Kit" and "#STR_CfgVehicles_FenceKit0".
std::string plain_name(std::string_view name) {
    std::string plain = to_lower(name);
    if (plain.starts_with("#str_") || plain.starts_with("$str_")) plain.erase(0, plain.find('_') + 1);
    if (plain.starts_with("cfgvehicles_")) {
        plain.erase(0, plain.find('_') + 1);
        // The game's keys end in 0 for a name, and in 1 for a description.
        if (plain.ends_with('0')) plain.pop_back();
    }
    std::erase_if(plain, [](char letter) { return letter == ' ' || letter == '_'; });
    return plain;
}

}  // namespace

DisplayName::DisplayName(std::string_view text, const Stringtable& strings)
    : plain_(plain_name(text)), strings_(strings) {}

bool DisplayName::is_title(std::string_view title) const {
    const auto matches = [&](std::string_view text) { return plain_name(text) == plain_; };
    return !plain_.empty() && (matches(title) || std::ranges::any_of(strings_.translations_of(title), matches));
}

bool DisplayName::is_class(std::string_view name) const {
    const auto matches = [&](const auto& stock) { return stock.first == name && is_title(stock.second); };
    return is_title(name) || std::ranges::any_of(stock_class_names, matches) ||
           is_title("$STR_CfgVehicles_" + std::string(name) + "0") || is_title("$STR_" + std::string(name));
}

}  // namespace stockade::admin_log

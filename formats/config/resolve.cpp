#include "formats/config/resolve.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "formats/config/numbers.hpp"
#include "formats/config/values.hpp"

namespace stockade::config {
namespace {

constexpr std::string_view slot_class_prefix = "Slot_";

// Inheritance lets a short file describe a vast amount, since every child has a copy of all that its parent has.
constexpr std::size_t resolved_entries_max = 2'000'000;

Family family_of(const Entry& type) {
    std::vector<std::string_view> names = lineage_of(type);
    if (const Entry* given = type.find("stockadeFamily")) names = {given->text()};
    for (const std::string_view name : names) {
        for (std::size_t family = 0; family < family_names.size(); ++family) {
            if (equals_ignoring_case(name, family_names[family])) return id_at<Family>(family);
        }
    }
    return Family::plain;
}

double number_in(const Node& node) { return evaluate_number(node.text).value_or(0); }

HealthLevels levels_of(const Entry& health) {
    const std::vector<const Node*> rows = health.elements("healthLevels");
    HealthLevels levels = default_health_levels;
    if (rows.size() != levels.size()) return levels;
    for (std::size_t level = 0; level < levels.size(); ++level) {
        const double top = number_in(rows[level]->children.empty() ? *rows[level] : rows[level]->children.front());
        levels[level] = static_cast<std::int32_t>(std::lround(std::clamp(top, 0.0, 1.0) * 1000));
    }
    return levels;
}

std::vector<ModelPoint> corners_of(const Entry& part) {
    std::vector<ModelPoint> corners;
    for (const Node* row : part.elements("stockadeCorners")) {
        ModelPoint& corner = corners.emplace_back();
        for (std::size_t axis = 0; axis < std::min(corner.size(), row->children.size()); ++axis) {
            const auto limit = static_cast<double>(number_max);
            corner[axis] = static_cast<std::int32_t>(std::clamp(number_in(row->children[axis]), -limit, limit));
        }
    }
    if (corners.size() != 2) corners.clear();
    return corners;
}

class Resolver {
public:
    Resolver(const Entry& root, std::vector<Diagnostic>& warnings) : root_(root), numbers_(warnings) {}

    Resolved resolve() {
        for (const Entry* slot : root_.at({"CfgSlots"}).classes()) declare_slot(*slot);
        for (const Entry* entry : root_.at({"CfgVehicles"}).classes()) {
            if (entry->at({"Construction"}).is_class()) add_structure(*entry);
            add_if_tool(*entry);
        }
        for (const Entry* entry : root_.at({"CfgWeapons"}).classes()) add_if_tool(*entry);
        return std::move(result_);
    }

private:
    void count(std::size_t entries, const Entry& owner) {
        entries_ += entries;
        if (entries_ <= resolved_entries_max) return;
        owner.place().fail(
            fmt::format("with inheritance applied, the structures pass the limit of {} entries", resolved_entries_max),
            "load fewer mods at once");
    }

    // A long text is copied for each type that inherits it, so it weighs as several entries.
    std::string text(const Entry& owner, std::string_view name) { return weighed(text_of(owner, name), owner); }
    std::string name_of(const Entry& entry) { return weighed(std::string(entry.name()), entry); }
    std::string weighed(std::string text, const Entry& owner) {
        count(1 + text.size() / 64, owner);
        return text;
    }

    std::vector<std::string> texts(const Entry& owner, std::string_view name) {
        std::vector<std::string> found = texts_of(owner, name);
        for (const std::string& each : found) count(1 + each.size() / 64, owner);
        return found;
    }

    void declare_slot(const Entry& slot) {
        const Entry* given = slot.find("name");
        std::string_view name = given == nullptr ? std::string_view() : given->text();
        if (name.empty() && equals_ignoring_case(slot.name().substr(0, slot_class_prefix.size()), slot_class_prefix)) {
            name = slot.name().substr(slot_class_prefix.size());
        }
        if (!name.empty() && slots_.insert_or_assign(name, &slot).second) {
            result_.spec.declared_slots.emplace_back(name);
        }
    }

    Health health_of(const Entry& health) {
        const double points = std::clamp(numbers_.real(health, "hitpoints"), 0.0, static_cast<double>(number_max));
        // Rounded down, but 0.29 must not lose a thousandth to its binary form.
        const double thousandths = points * hit_point;
        return static_cast<Health>(thousandths + thousandths * 1e-15);
    }

    void add_if_tool(const Entry& entry) {
        if (entry.find("build_action_type") == nullptr && entry.find("dismantle_action_type") == nullptr) return;
        if (!tool_names_.insert(entry.name()).second) return;
        ToolSpec tool{name_of(entry), numbers_.mask(entry, "build_action_type"),
                      numbers_.mask(entry, "dismantle_action_type")};
        const Health health = health_of(entry.at({"DamageSystem", "GlobalHealth", "Health"}));
        if (health > 0) tool.health = health;
        const std::vector<std::string> lacked = texts(root_.at({"StockadeTools"}), tool.name);
        for (std::size_t use = 0; use < tool_use::names.size(); ++use) {
            if (std::ranges::count(lacked, tool_use::names[use]) > 0) tool.lacks |= 1U << use;
        }
        result_.spec.tools.push_back(std::move(tool));
    }

    void add_structure(const Entry& entry) {
        StructureSpec type{name_of(entry), family_of(entry), text(entry, "stockadeKit")};
        if (type.kit.empty()) type.kit = type.name + "Kit";
        type.where = entry.place().location();
        if (text(entry, "stockadeRevision") == "1") type.revision = 1;
        ResolvedType resolved{.entry = &entry, .is_judged = entry.is_judged()};
        resolved.is_abstract = entry.find("scope") != nullptr && evaluate_number(text(entry, "scope")) == 0;
        for (const char* key : {"Construction", "attachments", "DamageSystem", "GUIInventoryAttachmentsProps"}) {
            const Entry* member = entry.find(key);
            resolved.is_judged = resolved.is_judged || (member != nullptr && member->is_judged());
        }
        add_parts(type, resolved);
        add_slots(type, resolved);
        for (const Entry* group : entry.at({"GUIInventoryAttachmentsProps"}).classes()) {
            type.groups.push_back({name_of(*group), texts(*group, "attachmentSlots")});
        }
        for (const Entry* zone : entry.at({"DamageSystem", "DamageZones"}).classes()) {
            const Entry& health = zone->at({"Health"});
            ZoneSpec spec{name_of(*zone), health_of(health), texts(*zone, "componentNames"), levels_of(health),
                          zone->place().location()};
            if (spec.health > 0) type.zones.push_back(std::move(spec));
        }
        result_.spec.structures.push_back(std::move(type));
        result_.types.push_back(std::move(resolved));
    }

    void add_parts(StructureSpec& type, ResolvedType& resolved) {
        std::unordered_set<std::string_view> names;
        for (const Entry* main_part : resolved.entry->at({"Construction"}).classes()) {
            count(1, *main_part);
            for (const Entry* part : main_part->classes()) {
                count(1, *part);
                if (!names.insert(part->name()).second) continue;
                if (names.size() > parts_max) {
                    part->place().fail(fmt::format("{} has more parts than the limit of {}", type.name, parts_max),
                                       "split it into several types; the game keeps only 93 parts of each");
                }
                type.parts.push_back(read_part(*main_part, *part));
                resolved.parts.push_back(part);
            }
        }
    }

    PartSpec read_part(const Entry& main_part, const Entry& entry) {
        PartSpec part{.name = name_of(entry),
                      .main_part = name_of(main_part),
                      .display_name = text(entry, "name"),
                      .id = numbers_.whole(entry, "id"),
                      .is_base = numbers_.flag(entry, "is_base"),
                      .is_gate = numbers_.flag(entry, "is_gate"),
                      .show_on_init = numbers_.flag(entry, "show_on_init"),
                      .required = texts(entry, "required_parts"),
                      .conflicted = texts(entry, "conflicted_parts"),
                      .build_tools = numbers_.mask(entry, "build_action_type"),
                      .dismantle_tools = numbers_.mask(entry, "dismantle_action_type"),
                      .material_type = numbers_.whole(entry, "material_type"),
                      .collision_points = texts(entry, "collision_data"),
                      .collision_corners = corners_of(entry),
                      .platform_support = text(entry, "platform_support"),
                      .where = entry.place().location()};
        for (const Entry* material : entry.at({"Materials"}).classes()) {
            part.materials.push_back({text(*material, "type"), text(*material, "slot_name"),
                                      numbers_.whole(*material, "quantity"), numbers_.flag(*material, "lockable"),
                                      material->place().location()});
        }
        return part;
    }

    void add_slots(StructureSpec& type, ResolvedType& resolved) {
        NameMap<std::string_view> items;
        for (const PartSpec& part : type.parts) {
            for (const MaterialSpec& material : part.materials) {
                if (!material.item.empty()) items.emplace(material.slot, material.item);
            }
        }
        // The game lists the items that can be mounted; a slot's name does as well.
        const std::vector<std::string> mountable_names = texts(*resolved.entry, "mountables");
        const NameSet mountables(mountable_names.begin(), mountable_names.end());
        const std::vector<std::string> hybrid_names = texts(*resolved.entry, "hybridAttachments");
        const NameSet hybrids(hybrid_names.begin(), hybrid_names.end());
        const std::vector<std::string> names = texts(*resolved.entry, "attachments");
        NameSet seen;
        for (const std::string& name : names) {
            if (!seen.insert(name).second) continue;
            SlotSpec slot{name};
            if (const Entry* declared = resolved.slots.emplace_back(declaration_of(name, *resolved.entry))) {
                slot.item = text(*declared, "stockadeItem");
                slot.stack_max = numbers_.whole(*declared, "stackMax");
                resolved.is_judged = resolved.is_judged || declared->is_judged();
            }
            if (items.contains(name)) slot.item = items.at(name);
            if (slot.item.empty()) slot.item = name;
            slot.mountable = mountables.contains(name) || mountables.contains(slot.item);
            slot.is_hybrid = hybrids.contains(name);
            describe_item(slot);
            type.slots.push_back(std::move(slot));
        }
    }

    // A mod's config has the last word.
    void describe_item(SlotSpec& slot) {
        const Entry& stock = root_.at({"StockadeItems", slot.item});
        const Entry& own = root_.at({"CfgVehicles", slot.item});
        slot.item_has_quantity = !numbers_.flag(stock, "isWhole") || numbers_.real(own, "varQuantityMax") > 0;
        const Health health = health_of(own.at({"DamageSystem", "GlobalHealth", "Health"}));
        slot.item_health = health > 0 ? health : health_of(stock);
    }

    const Entry* declaration_of(const std::string& slot, const Entry& type) const {
        if (const Entry* own = type.at({"StockadeSlots"}).find(slot)) return own;
        const auto found = slots_.find(slot);
        return found == slots_.end() ? nullptr : found->second;
    }

    const Entry& root_;
    NumberReader numbers_;
    NameMap<const Entry*> slots_;
    NameSet tool_names_;
    std::size_t entries_ = 0;
    Resolved result_;
};

}  // namespace

Resolved resolve(const Entry& root, std::vector<Diagnostic>& warnings) { return Resolver(root, warnings).resolve(); }

std::vector<std::string_view> lineage_of(const Entry& entry) {
    std::vector<std::string_view> names = {entry.name()};
    for (const Entry* child = &entry; child != nullptr && !child->parent_name().empty(); child = child->parent()) {
        names.push_back(child->parent_name());
    }
    return names;
}

}  // namespace stockade::config

#include "formats/config/writer.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/config/lexer.hpp"
#include "formats/config/name_map.hpp"
#include "formats/config/resolve.hpp"

namespace stockade {
namespace {

bool is_class_name(std::string_view name) { return !name.empty() && std::ranges::all_of(name, config::is_name_byte); }

std::string in_quotes(std::string_view text) {
    std::string written = "\"";
    for (const char byte : text) {
        if (byte == '\n' || byte == '\r') {
            written += R"(" \n ")";
        } else {
            written.append(byte == '"' ? 2 : 1, byte);
        }
    }
    return written + '"';
}

class ConfigWriter {
public:
    std::string write(const ContentSpec& content) {
        write_slots(content);
        write_items_and_uses(content);
        open("CfgVehicles");
        for (const StructureSpec& type : content.structures) write_structure(type);
        close();
        // A section of their own, since a structure can be a tool as well.
        open("CfgWeapons");
        for (const ToolSpec& tool : content.tools) write_tool(tool);
        close();
        return std::move(text_);
    }

private:
    void line(const std::string& text) { text_.append(4 * depth_, ' ').append(text).push_back('\n'); }

    void open(std::string_view name) {
        if (!is_class_name(name)) {
            throw InputError({}, fmt::format("\"{}\" cannot be written as the name of a class", name),
                             "keep this content in its log");
        }
        line(fmt::format("class {} {{", name));
        ++depth_;
    }

    void close(std::size_t classes = 1) {
        for (; classes > 0; --classes) {
            --depth_;
            line("};");
        }
    }

    void text(std::string_view key, std::string_view value) {
        if (!value.empty()) line(fmt::format("{} = {};", key, in_quotes(value)));
    }

    void number(std::string_view key, std::int64_t value) {
        if (value != 0) line(fmt::format("{} = {};", key, value));
    }

    void flag(std::string_view key, bool value) { number(key, value ? 1 : 0); }

    template <class Range, class Spell>
    void list(std::string_view key, const Range& values, Spell spell) {
        std::string joined;
        for (const auto& value : values) joined += (joined.empty() ? "" : ", ") + spell(value);
        if (!joined.empty()) line(fmt::format("{}[] = {{{}}};", key, joined));
    }

    void write_slots(const ContentSpec& content) {
        config::NameMap<const SlotSpec*> first_uses;
        for (const StructureSpec& type : content.structures) {
            for (const SlotSpec& slot : type.slots) first_uses.emplace(slot.name, &slot);
        }
        open("CfgSlots");
        for (const std::string& name : content.declared_slots) {
            const SlotSpec& slot = declared_[name] = first_uses.contains(name) ? *first_uses[name] : SlotSpec{name};
            open(is_class_name(name) ? "Slot_" + name : fmt::format("Slot{}", declared_.size()));
            text("name", name);
            write_slot(slot);
            close();
        }
        close();
    }

    void write_slot(const SlotSpec& slot) {
        text("stockadeItem", slot.item);
        number("stackMax", slot.stack_max);
    }

    void write_items_and_uses(const ContentSpec& content) {
        config::NameSet written;
        open("StockadeItems");
        for (const StructureSpec& type : content.structures) {
            for (const SlotSpec& slot : type.slots) {
                const bool is_known = slot.item_health > 0 || !slot.item_has_quantity;
                if (!is_known || !is_class_name(slot.item) || !written.insert(slot.item).second) continue;
                line(fmt::format("class {} {{ hitpoints = {}; isWhole = {:d}; }};", slot.item,
                                 format_thousandths(slot.item_health), !slot.item_has_quantity));
            }
        }
        close();
        open("StockadeTools");
        for (const ToolSpec& tool : content.tools) {
            std::vector<std::string> lacked;
            for (std::size_t use = 0; use < tool_use::names.size(); ++use) {
                if ((tool.lacks >> use & 1U) != 0) lacked.emplace_back(tool_use::names[use]);
            }
            list(tool.name, lacked, in_quotes);
        }
        close();
    }

    void write_tool(const ToolSpec& tool) {
        open(tool.name);
        line(fmt::format("build_action_type = {};", tool.builds));
        number("dismantle_action_type", tool.dismantles);
        line(fmt::format("class DamageSystem {{ class GlobalHealth {{ class Health {{ hitpoints = {}; }}; }}; }};",
                         format_thousandths(tool.health)));
        close();
    }

    void write_structure(const StructureSpec& type) {
        open(type.name);
        text("stockadeFamily", config::family_names.at(index_of(type.family)));
        text("stockadeKit", type.kit);
        if (type.revision != rules_revision) number("stockadeRevision", type.revision);
        write_slots_of(type);
        open("GUIInventoryAttachmentsProps");
        for (const SlotGroupSpec& group : type.groups) {
            open(group.name);
            list("attachmentSlots", group.slots, in_quotes);
            close();
        }
        close();
        open("Construction");
        for (auto part = type.parts.begin(); part != type.parts.end();) {
            const std::string& main_part = part->main_part;
            open(main_part);
            for (; part != type.parts.end() && part->main_part == main_part; ++part) write_part(*part);
            close();
        }
        close();
        open("DamageSystem");
        open("DamageZones");
        for (const ZoneSpec& zone : type.zones) write_zone(zone);
        close(3);
    }

    void write_slots_of(const StructureSpec& type) {
        list("attachments", type.slots, [](const SlotSpec& slot) { return in_quotes(slot.name); });
        std::vector<std::string> mountables;
        std::vector<std::string> hybrids;
        std::vector<const SlotSpec*> unlike_declared;
        for (const SlotSpec& slot : type.slots) {
            if (slot.mountable) mountables.push_back(slot.name);
            if (slot.is_hybrid) hybrids.push_back(slot.name);
            const auto found = declared_.find(slot.name);
            const SlotSpec usual = found == declared_.end() ? SlotSpec{slot.name, slot.name} : found->second;
            const bool differs = usual.item != slot.item || usual.stack_max != slot.stack_max;
            if (differs && is_class_name(slot.name)) unlike_declared.push_back(&slot);
        }
        list("mountables", mountables, in_quotes);
        list("hybridAttachments", hybrids, in_quotes);
        if (unlike_declared.empty()) return;
        open("StockadeSlots");
        for (const SlotSpec* slot : unlike_declared) {
            open(slot->name);
            write_slot(*slot);
            close();
        }
        close();
    }

    void write_part(const PartSpec& part) {
        open(part.name);
        text("name", part.display_name);
        number("id", part.id);
        flag("is_base", part.is_base);
        flag("is_gate", part.is_gate);
        flag("show_on_init", part.show_on_init);
        list("required_parts", part.required, in_quotes);
        list("conflicted_parts", part.conflicted, in_quotes);
        number("build_action_type", part.build_tools);
        number("dismantle_action_type", part.dismantle_tools);
        number("material_type", part.material_type);
        list("collision_data", part.collision_points, in_quotes);
        list("stockadeCorners", part.collision_corners,
             [](const ModelPoint& point) { return fmt::format("{{{}, {}, {}}}", point[0], point[1], point[2]); });
        text("platform_support", part.platform_support);
        open("Materials");
        for (std::size_t index = 0; index < part.materials.size(); ++index) {
            const MaterialSpec& material = part.materials[index];
            line(fmt::format("class Material{} {{ type = {}; slot_name = {}; quantity = {}; lockable = {:d}; }};",
                             index + 1, in_quotes(material.item), in_quotes(material.slot), material.quantity,
                             material.lockable));
        }
        close(2);
    }

    void write_zone(const ZoneSpec& zone) {
        open(zone.name);
        list("componentNames", zone.components, in_quotes);
        open("Health");
        line(fmt::format("hitpoints = {};", format_thousandths(zone.health)));
        if (zone.levels != default_health_levels) {
            list("healthLevels", zone.levels, [](std::int32_t top) { return "{" + format_thousandths(top) + ", {}}"; });
        }
        close(2);
    }

    std::string text_;
    std::size_t depth_ = 0;
    config::NameMap<SlotSpec> declared_;
};

}  // namespace

std::string write_config(const ContentSpec& content) { return ConfigWriter().write(content); }

void for_each_location(ContentSpec& content, const std::function<void(SourceLocation&)>& visit) {
    for (TileSpec& tile : content.tiles) visit(tile.where);
    for (StructureSpec& type : content.structures) {
        visit(type.where);
        for (ZoneSpec& zone : type.zones) visit(zone.where);
        for (PartSpec& part : type.parts) {
            visit(part.where);
            for (MaterialSpec& material : part.materials) visit(material.where);
        }
    }
}

ContentSpec without_locations(ContentSpec content) {
    for_each_location(content, [](SourceLocation& where) { where = {}; });
    return content;
}

}  // namespace stockade

#include "formats/lua/tile_table.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/lua/evaluate.hpp"
#include "formats/lua/numerals.hpp"

namespace stockade {
namespace lua {
namespace {

constexpr std::string_view occupancy_key = "OCCUPANCY";
constexpr std::string_view connectivity_key = "CONNECTIVITY";
constexpr std::string_view offset_key = "ASSET_OFFSET_FROM_CENTER";
constexpr std::string_view rotation_key = "STARTING_ROTATION";
constexpr std::string_view health_key = "HEALTH";

/// Keys in the wrong case count, so that they get an error and not silence.
bool is_tile(const Value& value) {
    const Table* table = value.table();
    if (!table) return false;
    const auto has = [&](std::string_view key) {
        const std::string lower = to_lower(key);
        return table->find(key) || table->find(lower) || table->find(key.front() + lower.substr(1));
    };
    return has(occupancy_key) || has(connectivity_key) || has(offset_key);
}

class TileReader {
public:
    explicit TileReader(const Source& source) : source_(source) {}

    TileTable read(const Module& module) {
        if (const Table* returned = module.returned.table()) {
            search(*returned, true);
        } else if (const Field* usual = module.variables.find("ObjectTypeConfigurations");
                   usual && usual->value.table()) {
            search(*usual->value.table(), true);
        } else {
            for (const Field& variable : module.variables.fields()) {
                if (variable.value.table() && !is_tile(variable.value)) search(*variable.value.table(), false);
            }
        }
        if (!result_.tiles.empty()) return std::move(result_);
        if (const Unknown* problem = module.returned.as<Unknown>()) {
            require_known(module.returned, problem->at, "what the file returns");
        }
        throw InputError(
            {source_.file}, "the file defines no tile types",
            "write each like ObjectTypeConfigurations.Wall = { OCCUPANCY = 0x20, CONNECTIVITY = 0xFF8000 }");
    }

private:
    /// Reads the tiles in `root`, and in the tables within it.
    void search(const Table& root, bool root_holds_tiles) {
        std::vector<const Table*> pending = {&root};
        for (std::size_t next = 0; next < pending.size(); ++next) {
            if (!searched_.insert(pending[next]).second) continue;
            const std::vector<Field>& fields = pending[next]->fields();
            const bool holds_tiles =
                (next == 0 && root_holds_tiles) || std::ranges::any_of(fields, is_tile, &Field::value);
            for (const Field& field : fields) {
                if (holds_tiles) require_known(field.value, field.at, "this tile type");
                if (is_tile(field.value)) {
                    add_tile(field);
                } else if (field.value.table()) {
                    pending.push_back(field.value.table());
                }
            }
        }
    }

    void require_known(const Value& value, Position used_at, std::string_view what) const {
        const Unknown* problem = value.as<Unknown>();
        if (!problem) return;
        const bool is_elsewhere = problem->at.line != used_at.line;
        source_.fail(is_elsewhere ? used_at : problem->at,
                     fmt::format("{} cannot be evaluated: {}{}", what, *problem->cause,
                                 is_elsewhere ? fmt::format(" (line {})", problem->at.line) : ""),
                     "write the value in this file, as a constant or with bit32, math and Vector3");
    }

    void add_tile(const Field& entry) {
        tile_ = {.name = name_of_tile(entry), .where = {source_.file, entry.at.line}};
        const Table& table = *entry.value.table();
        if (searched_.insert(&table).second) {
            for (const Field& field : table.fields()) require_known(field.key, field.at, "this key");
        }
        tile_.occupancy = mask(entry, occupancy_key);
        tile_.connectivity = mask(entry, connectivity_key);
        if (const Field* field = optional_field(table, offset_key)) {
            const auto offset = value_of<Vector>(*field, "a Vector3");
            for (std::size_t axis = 0; axis < offset.size(); ++axis) {
                tile_.asset_offset[axis] = static_cast<std::int32_t>(scaled(*field, offset[axis], 1000, -1e6, 1e6));
            }
        }
        if (const Field* field = optional_field(table, rotation_key)) {
            tile_.starting_rotation = static_cast<std::int32_t>(
                scaled(*field, value_of<double>(*field, "a number of degrees"), 1, -1e6, 1e6));
        }
        if (const Field* field = optional_field(table, health_key)) {
            tile_.health = scaled(*field, value_of<double>(*field, "a number"), hit_point, 0.001, number_max);
        }
        result_.tiles.push_back(tile_);
    }

    std::string name_of_tile(const Field& entry) {
        require_known(entry.key, entry.at, "the name of this tile type");
        const Text* name = entry.key.as<Text>();
        if (!name || (*name)->empty() || (*name)->size() > key_bytes_max) {
            source_.fail(entry.at, fmt::format("this tile type needs a name of 1 to {} bytes", key_bytes_max),
                         "write Name = { ... }");
        }
        if (!lower_names_.insert(to_lower(**name)).second) {
            source_.fail(entry.at, fmt::format("a second tile type is named \"{}\", letter case aside", **name),
                         "rename one of them");
        }
        if (lower_names_.size() > tile_types_max) {
            source_.fail(entry.at, fmt::format("there are more than {} tile types, the limit", tile_types_max),
                         "keep only those that the game uses");
        }
        return **name;
    }

    /// A field of `table` that is probably `key`, misspelt.
    static const Field* misspelling_of(const Table& table, std::string_view key) {
        // Every alias of one huge table would otherwise be searched in full.
        constexpr std::size_t fields_searched_max = 64;
        const std::vector<std::string> wanted = {std::string(key)};
        for (const Field& field :
             std::span(table.fields()).first(std::min(table.fields().size(), fields_searched_max))) {
            const Text* name = field.key.as<Text>();
            if (name && **name != key && (*name)->size() <= key_bytes_max && closest_name(**name, wanted))
                return &field;
        }
        return nullptr;
    }

    const Field* optional_field(const Table& table, std::string_view key) {
        constexpr std::size_t warnings_max = 20;
        const Field* field = table.find(key);
        const Field* near = field || result_.warnings.size() == warnings_max ? nullptr : misspelling_of(table, key);
        if (near) {
            result_.warnings.push_back(
                source_.diagnostic(near->at, fmt::format("{}: {} is not read", tile_.name, **near->key.as<Text>()),
                                   fmt::format("if you mean {}, write that", key)));
        }
        return field;
    }

    std::uint64_t mask(const Field& entry, std::string_view key) const {
        const Field* field = entry.value.table()->find(key);
        if (!field) {
            const Field* near = misspelling_of(*entry.value.table(), key);
            source_.fail(near ? near->at : entry.at, fmt::format("{} has no {}", tile_.name, key),
                         near ? fmt::format("write {} for {}", key, **near->key.as<Text>())
                              : fmt::format("add {} = its mask", key));
        }
        const auto number = value_of<double>(*field, "a number");
        const auto bits = exact_whole(number);
        if (!bits || *bits < 0) refuse(*field, fmt::format("{}", number), "a whole number from 0 to 2^53");
        return static_cast<std::uint64_t>(*bits);
    }

    template <class Kind>
    Kind value_of(const Field& field, std::string_view wanted) const {
        require_known(field.value, field.at, subject(field));
        if (!field.value.as<Kind>()) refuse(field, kind_of(field.value), wanted);
        return *field.value.as<Kind>();
    }

    std::int64_t scaled(const Field& field, double number, double scale, double least, double most) const {
        const bool in_range = number >= least && number <= most;
        if (!in_range) refuse(field, fmt::format("{}", number), fmt::format("a number from {} to {}", least, most));
        return std::llround(number * scale);
    }

    [[noreturn]] void refuse(const Field& field, std::string_view found, std::string_view wanted) const {
        source_.fail(field.at, fmt::format("{} is {}", subject(field), found), fmt::format("make it {}", wanted));
    }

    std::string subject(const Field& field) const { return fmt::format("{}: {}", tile_.name, **field.key.as<Text>()); }

    const Source& source_;
    std::set<const Table*> searched_;
    std::set<std::string> lower_names_;
    TileSpec tile_;  ///< the one being read
    TileTable result_;
};

std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const bool is_plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
        literal += is_plain ? std::string(1, letter) : fmt::format("\\{:03}", static_cast<unsigned char>(letter));
    }
    return literal + "\"";
}

}  // namespace
}  // namespace lua

TileTable read_tile_table(std::string_view text, const std::string& file) {
    const lua::Source source{file, text};
    lua::Heap heap(source);
    return lua::TileReader(source).read(lua::evaluate(source, heap));
}

bool looks_like_tile_table(std::string_view text) {
    for (const std::string_view key : {lua::occupancy_key, lua::connectivity_key}) {
        for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
            // `local OCCUPANCY = config.OCCUPANCY` and `MAX_OCCUPANCY = 4` are other scripts' business.
            const std::string_view before = text.substr(0, at);
            const std::size_t after = std::min(text.find_first_not_of(" \t\"']", at + key.size()), text.size());
            const bool is_assigned = text.substr(after, 1) == "=" && text.substr(after, 2) != "==";
            if (is_assigned && !before.ends_with('_') && !before.ends_with("local ")) return true;
        }
    }
    return false;
}

std::string write_tile_table(const std::vector<TileSpec>& tiles) {
    std::string text = "return {\n";
    for (const TileSpec& tile : tiles) {
        text += fmt::format("\t[{}] = {{\n", lua::string_literal(tile.name));
        text += fmt::format("\t\t{} = 0x{:X},\n", lua::occupancy_key, tile.occupancy);
        text += fmt::format("\t\t{} = 0x{:X},\n", lua::connectivity_key, tile.connectivity);
        text += fmt::format("\t\t{} = Vector3.new({}, {}, {}),\n", lua::offset_key,
                            format_thousandths(tile.asset_offset[0]), format_thousandths(tile.asset_offset[1]),
                            format_thousandths(tile.asset_offset[2]));
        text += fmt::format("\t\t{} = {},\n", lua::rotation_key, tile.starting_rotation);
        text += fmt::format("\t\t{} = {},\n\t}},\n", lua::health_key, format_thousandths(tile.health));
    }
    return text + "}\n";
}

}  // namespace stockade

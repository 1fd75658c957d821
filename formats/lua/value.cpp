#include "formats/lua/value.hpp"

#include <utility>

#include <fmt/core.h>

namespace stockade::lua {
namespace {

/// Equal for equal keys. Empty for a key that cannot be looked up again.
std::string identity_of(const Value& key) {
    if (const Text* text = key.as<Text>()) return (*text)->size() > key_bytes_max ? "" : "\"" + **text;
    if (const double* number = key.as<double>()) return fmt::format("{}", *number);
    if (const bool* flag = key.as<bool>()) return *flag ? "true" : "false";
    return "";
}

}  // namespace

Value text_value(std::string text) { return {std::make_shared<const std::string>(std::move(text))}; }

Value unknown(Position at, std::string cause) {
    return {Unknown{std::make_shared<const std::string>(std::move(cause)), at}};
}

std::string_view kind_of(const Value& value) {
    constexpr std::array<std::string_view, std::variant_size_v<decltype(value.data)>> kinds = {
        "nil", "a boolean", "a number", "a string", "a Vector3", "a table", "a function", "a function", "unknown"};
    return kinds[value.data.index()];
}

const Field* Table::find_own(const std::string& identity) const {
    const auto position = positions_.find(identity);
    if (position == positions_.end() || fields_[position->second].value.is_nil()) return nullptr;
    return &fields_[position->second];
}

const Field* Table::find(const Value& key) const {
    const std::string identity = identity_of(key);
    const Table* table = this;
    for (int depth = 0; table != nullptr && depth < nesting_max; ++depth) {
        if (const Field* field = table->find_own(identity)) return field;
        const Field* base =
            table->metatable_ ? table->metatable_->find_own(identity_of(text_value("__index"))) : nullptr;
        table = base ? base->value.table() : nullptr;
    }
    return nullptr;
}

Table& Heap::new_table(Position at) {
    count_entry(at);
    return tables_.emplace_back();
}

void Heap::set(Table& table, Field field) {
    if (const std::string identity = identity_of(field.key); !identity.empty()) {
        const auto [position, is_new] = table.positions_.emplace(identity, table.fields_.size());
        if (!is_new) {
            table.fields_[position->second] = std::move(field);
            return;
        }
    }
    count_entry(field.at);
    table.fields_.push_back(std::move(field));
}

void Heap::count_entry(Position at) {
    if (++entries_ <= entries_max) return;
    source_.fail(at, fmt::format("the file makes more than {} tables, fields and variables, the limit", entries_max),
                 "keep the tile types in a file of their own");
}

}  // namespace stockade::lua
